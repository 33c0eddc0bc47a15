"""Which values of a tab are kept, for whom and for how long. Sessions are stand-ins."""

import pytest

from tablee.ui.session import kept_tabs
from tablee.ui.session.kept_tabs import LIFETIME, MOST_BYTES_A_TAB, KeptTabs
from tablee.ui.session.selection import Section, Selection


@pytest.fixture
def tabs():
    return KeptTabs()


@pytest.fixture
def visit(tabs, monkeypatch):
    class Session:
        def __init__(self):
            self.is_connected, self.items = Session.next

    def visit(browser, screen, values, *, has_seat=True, stays=False):
        Session.next = stays, values.items
        tabs.keep(browser, screen, has_seat=has_seat)

    monkeypatch.setattr(kept_tabs, "SessionValues", Session)
    return visit


def test_choices_come_back_to_their_browser_without_secrets_or_command_ids(tabs, visit):
    chosen = {"note": "Dear diary", "extra": -2, "picked": ["a"], "selection": Selection("x", Section.SHEET)}
    others = {"host-key": "k", "typed-key": "k", "ticket-roll": ("id", ""), "saves": [print]}
    visit("Anne", "screen", chosen | others | {"pasted": "x" * MOST_BYTES_A_TAB})
    assert not tabs.knows("Ben")
    assert tabs.take("Ben", "screen") == {}
    assert tabs.take("Anne", "screen") == chosen


def test_a_duplicated_tab_shares_nothing_with_the_first(tabs, visit):
    visit("Anne", "screen", {"picked": ["a"]}, stays=True)
    tabs.take("Anne", "screen")["picked"].append("b")
    assert tabs.take("Anne", "screen") == {"picked": ["a"]}


def test_visitors_with_no_seat_cannot_push_a_players_text_out(tabs, visit, monkeypatch):
    monkeypatch.setattr(kept_tabs, "MOST_BYTES", 10_000)
    visit("Anne", "screen", {"note": "Dear diary"})
    for n in range(50):
        visit(f"stranger {n}", "screen", {"name": "x" * 1000}, has_seat=False)
    assert not tabs.knows("stranger 0")
    assert tabs.take("Anne", "screen") == {"note": "Dear diary"}


def test_a_tab_is_forgotten_a_day_after_it_has_gone(tabs, visit, monkeypatch):
    visit("Anne", "screen", {})
    visit("Ben", "screen", {}, stays=True)
    later = kept_tabs.monotonic() + LIFETIME + 1
    monkeypatch.setattr(kept_tabs, "monotonic", lambda: later)
    visit("Chloé", "screen", {})
    assert (tabs.knows("Anne"), tabs.knows("Ben")) == (False, True)
