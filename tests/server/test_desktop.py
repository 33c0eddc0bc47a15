import sys

import pytest

from tablee.server.desktop import has_desktop


@pytest.mark.parametrize(
    ("system", "variables", "opens"),
    [
        ("darwin", "", True),
        ("win32", "", True),
        ("linux", "DISPLAY", True),
        ("linux", "WAYLAND_DISPLAY", True),
        ("linux", "", False),
        ("linux", "DISPLAY SSH_CONNECTION", False),
        ("darwin", "SSH_CONNECTION", False),
        ("win32", "CI", False),
        ("linux", "BROWSER", True),
    ],
)
def test_a_browser_opens_only_where_someone_would_see_it(monkeypatch, system, variables, opens):
    with monkeypatch.context() as machine:
        machine.setattr("os.environ", dict.fromkeys(variables.split(), "1"))
        machine.setattr(sys, "platform", system)
        assert has_desktop() is opens
