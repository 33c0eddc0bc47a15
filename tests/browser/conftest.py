import os
from collections import defaultdict

import pytest

from tests.browser.harness import CHROMIUM, Person, Server, chromium


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Browser tests need `chromium` or `chromium-headless-shell` on the PATH.")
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


@pytest.fixture(scope="session")
def spare_people():
    """By their device and options."""
    return defaultdict(list)


@pytest.fixture
def person(browser, server, spare_people, tmp_path, request):
    """If the test fails, each leaves a screenshot in its folder."""
    people, failed_before = [], request.session.testsfailed

    def arrive(*device, **options):
        spare = spare_people[repr((device, options))]
        one = spare.pop() if spare else Person(browser, server, *device, **options)
        people.append((one, spare))
        return one

    yield arrive
    for n, (one, spare) in enumerate(people):
        if request.session.testsfailed == failed_before:
            spare.append(one.forget_everything())
            continue
        for page in one.context.pages:
            page.screenshot(path=tmp_path / f"{n}.png")
        one.context.close()
