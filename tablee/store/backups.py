"""The folder of backups: how they are named, when one is due, and which are kept."""

import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from tablee.records.ids import now

T = TypeVar("T")

INTERVAL = timedelta(hours=1)
KEPT_BY_PERIOD = {"%Y-%m-%d %H": 6, "%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 12}
"""For each period, how many keep their last automatic backup. Periods without one do not count."""
KEPT_BEFORE_TIDYING = 7

STAMP = "%Y-%m-%d-%H%M%S"
_UNFINISHED = "unfinished-"


class Reason(StrEnum):
    AUTOMATIC = "automatic"
    MANUAL = "manual"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"
    TIDYING = "before-tidying"
    DAMAGED = "damaged"
    """The files that a restore replaced, byte for byte."""


class Backup(NamedTuple):
    at: datetime
    reason: Reason
    path: Path


def log_of(database: Path) -> Path:
    """DuckDB's write-ahead log, which holds the latest changes."""
    return database.with_name(f"{database.name}.wal")


def folder_of(database: Path) -> Path:
    return database.with_name("backups")


def backups_of(database: Path) -> list[Backup]:
    """Newest first, except that those dated in the future by a wrong clock come last.

    Files that someone has renamed are left out, so they are never deleted.
    """
    name = re.compile(rf"{re.escape(database.stem)}-(\d{{4}}-\d\d-\d\d-\d{{6}})-({'|'.join(Reason)})\.duckdb")
    found, latest = [], _latest_valid_time()
    for path in folder_of(database).glob("*.duckdb"):
        if parts := name.fullmatch(path.name):
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(parts[1], STAMP), Reason(parts[2]), path))
    return sorted(found, key=lambda one: (one.at <= latest, one), reverse=True)


def _latest_valid_time() -> datetime:
    """Allows a minute's margin: backups made within one second are named after the following seconds."""
    return now() + timedelta(minutes=1)


def _with_reason(database: Path, reason: Reason) -> list[Backup]:
    """Leaves out backups dated in the future, which must neither delay a backup nor rotate one out."""
    return [one for one in backups_of(database) if one.reason is reason and one.at <= _latest_valid_time()]


def last_backup(database: Path, reason: Reason) -> datetime:
    return next((one.at for one in _with_reason(database, reason)), datetime.min)


@contextmanager
def new_backup(database: Path, reason: Reason) -> Iterator[tuple[Path, Path]]:
    """Yields a temporary path to write to, and the final path that it is moved to on success."""
    folder = folder_of(database)
    folder.mkdir(exist_ok=True)
    stamps = (now() + timedelta(seconds=n) for n in count())
    paths = (folder / f"{database.stem}-{stamp:{STAMP}}-{reason}.duckdb" for stamp in stamps)
    backup = next(path for path in paths if not path.exists())
    with TemporaryDirectory(prefix=_UNFINISHED, dir=folder) as drafts:
        draft = Path(drafts, backup.name)
        yield draft, backup
        for file in Path(drafts).iterdir():
            file.replace(folder / file.name)


def discard_unfinished(database: Path) -> None:
    """Deletes the partial backups left by a crash."""
    for drafts in folder_of(database).glob(f"{_UNFINISHED}*/"):
        shutil.rmtree(drafts)


def is_due(database: Path) -> bool:
    """True if the last automatic backup is old enough and the database has been written to since."""
    last = last_backup(database, Reason.AUTOMATIC)
    written = max(file.stat().st_mtime for file in (database, log_of(database)) if file.exists())
    return now() - last >= INTERVAL and written > last.replace(tzinfo=UTC).timestamp()


def last_of_each_period(newest_first: Sequence[T], at: Callable[[T], datetime]) -> set[T]:
    kept: set[T] = set()
    for period, how_many in KEPT_BY_PERIOD.items():
        last_of_each = {at(one).strftime(period): one for one in reversed(newest_first)}
        kept.update(list(last_of_each.values())[-how_many:])
    return kept


def rotate(database: Path) -> None:
    automatic = _with_reason(database, Reason.AUTOMATIC)
    kept = last_of_each_period(automatic, lambda one: one.at)
    for backup in (*set(automatic) - kept, *_with_reason(database, Reason.TIDYING)[KEPT_BEFORE_TIDYING:]):
        backup.path.unlink()
