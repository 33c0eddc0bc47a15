"""What was typed and chosen in each tab, kept in memory for when it reloads or its phone wakes up.

Streamlit gives a reloaded tab a new session, and drops one that has been away for two minutes.
"""

import threading
from copy import deepcopy
from dataclasses import dataclass
from datetime import date
from enum import Enum
from fractions import Fraction
from time import monotonic
from typing import Any, NamedTuple

from rules.core.model import Model
from tablee.ui.streamlit_fixes.session_values import SessionValues

LIFETIME = 24 * 3600
"""Seconds for which a tab that has gone is kept."""
MOST_BYTES = 32 * 2**20
MOST_BYTES_A_TAB = 2**20
_BYTES_AN_ENTRY = 150

_SECRETS = {"host-key", "typed-key", "restore-code"}
_OF_ONE_CONNECTION = {"screen", "tab-offer", "seat-question", "link-followed", "width", "early-tap-waiting"}
_NOT_KEPT = {*_SECRETS, *_OF_ONE_CONNECTION, "entries-drawn", "file-ready"}
_PREFIXES_NOT_KEPT = (
    # A duplicate of a tab would send the first one's command ids, which the gate drops as repeats.
    "ticket-",
    # An open menu or confirmation would cover the page.
    *("menu", "asking-"),
)


class _Copy(NamedTuple):
    values: dict[str, Any]
    size: int


@dataclass
class _Tab:
    source: SessionValues | _Copy
    """A session is copied only once it has gone, which frees its views and costs a redraw nothing."""
    has_seat: bool
    seen: float


class KeptTabs:
    """A tab is found by its browser and by the id of its last screen, so no other browser can claim it."""

    def __init__(self) -> None:
        self._tabs: dict[tuple[str, str], _Tab] = {}
        self._lock = threading.Lock()

    def keep(self, browser: str, screen: str, *, has_seat: bool) -> None:
        """Follows the running session from now on."""
        with self._lock:
            if (browser, screen) not in self._tabs:
                self._tidy()
            self._tabs[browser, screen] = _Tab(SessionValues(), has_seat, monotonic())

    def knows(self, browser: str) -> bool:
        with self._lock:
            return any(owner == browser for owner, _ in self._tabs)

    def take(self, browser: str, screen: str) -> dict[str, Any]:
        """A tab that is still connected stays, since this may be a duplicate of it."""
        with self._lock:
            if (tab := self._tabs.get((browser, screen))) is None:
                return {}
            source = tab.source
            if isinstance(source, _Copy) or not source.is_connected:
                del self._tabs[browser, screen]
        return (source if isinstance(source, _Copy) else _copy(source)).values

    def _tidy(self) -> None:
        """Seats come first, so that visitors with none cannot push a player's text out."""
        room, now = MOST_BYTES, monotonic()
        for tab in self._tabs.values():
            if isinstance(tab.source, SessionValues) and not tab.source.is_connected:
                tab.source, tab.seen = _copy(tab.source), now
        for key, tab in sorted(self._tabs.items(), key=lambda one: (not one[1].has_seat, -one[1].seen)):
            if isinstance(tab.source, _Copy):
                room -= tab.source.size
                if room < 0 or now - tab.seen > LIFETIME:
                    del self._tabs[key]


def _copy(session: SessionValues) -> _Copy:
    """The smallest values first, for as long as there is room."""
    wanted = {
        key: value
        for key, value in session.items()
        if key not in _NOT_KEPT and not key.startswith(_PREFIXES_NOT_KEPT) and _is_data(value)
    }
    values, total = {}, 0
    for size, key in sorted((len(repr(item)) + _BYTES_AN_ENTRY, item[0]) for item in wanted.items()):
        if total + size <= MOST_BYTES_A_TAB:
            values[key], total = deepcopy(wanted[key]), total + size
    return _Copy(values, total)


def _is_data(value: Any) -> bool:
    """Callbacks, files and running jobs belong to their session."""
    if value is None or isinstance(value, str | int | float | Fraction | Enum | date | Model):
        return True
    if type(value) is dict:
        return all(map(_is_data, value.items()))
    return isinstance(value, tuple | list | set | frozenset) and all(map(_is_data, value))


KEPT_TABS = KeptTabs()
