import os

import pytest

from tests.browser.harness import CHROMIUM, Person, Server, chromium


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need `chromium` on the PATH.")
    with chromium() as launched:
        yield launched


@pytest.fixture
def server(browser, tmp_path):
    """Not yet started."""
    server = Server(tmp_path)
    yield server
    server.kill()
    assert not server.complaints()


@pytest.fixture
def person(browser, server, tmp_path):
    """Each leaves a screenshot in the test's folder."""
    people = []

    def arrive(*device, **options):
        people.append(Person(browser, server, *device, **options))
        return people[-1]

    yield arrive
    for n, one in enumerate(people):
        for page in one.context.pages:
            page.screenshot(path=tmp_path / f"{n}.png")
        one.context.close()
