import os

import pytest

from tests.browser.harness import CHROMIUM, Person, Server, chromium


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need `chromium` on the PATH.")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def shared_server(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    server.kill()


@pytest.fixture
def server(shared_server):
    """Running, with fair dice. Tests share it as tables would, each with its own campaigns and browsers."""
    shared_server.load()
    shared_server.log.write_text("")
    yield shared_server.start()
    assert not shared_server.complaints()


@pytest.fixture
def person(browser, server, tmp_path, request):
    """If the test fails, each leaves a screenshot in its folder."""
    people, failed_before = [], request.session.testsfailed

    def arrive(*device, **options):
        people.append(Person(browser, server, *device, **options))
        return people[-1]

    yield arrive
    for n, one in enumerate(people):
        for page in one.context.pages if request.session.testsfailed > failed_before else ():
            page.screenshot(path=tmp_path / f"{n}.png")
        one.context.close()
