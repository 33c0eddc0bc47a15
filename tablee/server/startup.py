"""Opens the server's single gate, or reports the database damage that prevents it."""

import os
import secrets
import sys
import threading
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rules.core.refusal import Refusal
from tablee.campaign.gate import Gate
from tablee.paths import database
from tablee.records.ids import hashed
from tablee.server.background_jobs import start_background_jobs, start_copies
from tablee.server.copies.address import place_for
from tablee.server.copies.copier import Copier
from tablee.server.discord.relay import relay_of
from tablee.server.settings import BACKUPS
from tablee.store.backups import Backup, log_of
from tablee.store.damage import Damaged
from tablee.store.restoring import damage_report, last_good_backup, restore

BROWSER_COOKIE = "tablee_browser"
COPIES_WAIT, POSTS_WAIT = 7.0, 1.0
"""At a stop, in seconds. Docker kills a server that takes ten to stop."""


class Damage(NamedTuple):
    cause: Damaged
    last_good: Backup | None
    code: str
    """Printed in the server's terminal and nowhere else, so that only the host can restore on screen."""
    files: list[tuple[int, int]]
    """The size and modification time of each file. The database is checked again when these change."""


_opening = threading.RLock()
_damage: dict[Path, Damage] = {}
_gates: dict[Path, Gate] = {}
_copiers: dict[Path, Copier] = {}


@cache
def _gate_at(path: Path) -> Gate:
    address = os.environ.get(BACKUPS, "").strip()
    place = place_for(path, address) if address else None
    opened = _gates[path] = Gate(path)
    start_background_jobs(opened)
    if place:
        _copiers[path] = Copier(opened, place)
        start_copies(_copiers[path])
    return opened


def copier() -> Copier | None:
    """None unless the host has chosen a place for copies."""
    return _copiers.get(database())


def shut_down() -> None:
    """Sends the last copies and Discord posts, without holding up the stop for long."""
    if (found := copier()) and not found.flush(COPIES_WAIT):
        print("Not every campaign could be copied elsewhere. Keep the data folder.", file=sys.stderr)
    if opened := _gates.get(database()):
        relay_of(opened).flush(POSTS_WAIT)


def gate() -> Gate:
    """Raises `Damaged` while the database is damaged."""
    path = database()
    with _opening:
        if path in _damage and _damage[path].files == _files(path):
            raise _damage[path].cause.with_traceback(None)
        _damage.pop(path, None)
        try:
            return _gate_at(path)
        except Damaged as cause:
            _damage[path] = _report(cause, path)
            raise


def damage() -> Damage | None:
    """Tries to open the gate, and returns the damage if that fails."""
    with _opening:
        try:
            gate()
        except Damaged:
            return _damage[database()]
    return None


def restore_last_good(code: str) -> None:
    with _opening:
        found = damage()
        if found and found.last_good:
            if not secrets.compare_digest(hashed(code.strip().lower()), hashed(found.code)):
                raise Refusal("wrong_restore_code", "That is not the code that the server printed.")
            restore(found.last_good.path, database())


def _files(path: Path) -> list[tuple[int, int]]:
    found = (file.stat() for file in (path, log_of(path)) if file.exists())
    return [(one.st_size, one.st_mtime_ns) for one in found]


def _report(cause: Damaged, path: Path) -> Damage:
    found = Damage(cause, last_good_backup(path), secrets.token_hex(6), _files(path))
    lines = damage_report(cause, path, found.last_good)
    if found.last_good:
        lines.append(f"Or open the app, and give it this restore code: {found.code}")
    print(*lines, sep="\n", file=sys.stderr, flush=True)
    return found
