"""The server's one gate, and the cookie by which it knows a browser."""

import threading
from functools import cache
from pathlib import Path

from tablee.campaign.gate import Gate
from tablee.campaign.upkeep.caretaker import look_after
from tablee.paths import database

BROWSER_COOKIE = "tablee_browser"

_opening = threading.Lock()


@cache
def _gate_at(path: Path) -> Gate:
    opened = Gate(path)
    look_after(opened)
    return opened


def gate() -> Gate:
    with _opening:
        return _gate_at(database())
