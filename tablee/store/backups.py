"""The folder of backups: how they are named, when one is due, and which are kept."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tablee.records.ids import now

INTERVAL = timedelta(hours=1)
KEPT = {"%Y-%m-%d %H": 6, "%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 12}
"""How many hours, days, weeks and months keep their last automatic backup. Those without one do not count."""

_STAMP = "%Y-%m-%d-%H%M%S"
_UNFINISHED = "unfinished-"


class Reason(StrEnum):
    AUTOMATIC = "automatic"
    MANUAL = "manual"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"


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
    """The newest first. A file that someone has renamed is theirs, and is left out."""
    name = re.compile(rf"{re.escape(database.stem)}-(\d{{4}}-\d\d-\d\d-\d{{6}})-({'|'.join(Reason)})\.duckdb")
    found = ((name.fullmatch(path.name), path) for path in folder_of(database).glob("*.duckdb"))
    return sorted(
        (
            Backup(datetime.strptime(parts[1], _STAMP), Reason(parts[2]), path)
            for parts, path in found
            if parts
        ),
        reverse=True,
    )


@contextmanager
def new_backup(database: Path, reason: Reason) -> Iterator[tuple[Path, Path]]:
    """Where to write it, and the name that it gets once it is whole."""
    folder = folder_of(database)
    folder.mkdir(exist_ok=True)
    stamps = (now() + timedelta(seconds=n) for n in count())
    paths = (folder / f"{database.stem}-{stamp:{_STAMP}}-{reason}.duckdb" for stamp in stamps)
    backup = next(path for path in paths if not path.exists())
    with TemporaryDirectory(prefix=_UNFINISHED, dir=folder) as drafts:
        draft = Path(drafts, backup.name)
        yield draft, backup
        for file in Path(drafts).iterdir():
            file.replace(folder / file.name)


def discard_unfinished(database: Path) -> None:
    """Those that a crash cut short."""
    for drafts in folder_of(database).glob(f"{_UNFINISHED}*/"):
        shutil.rmtree(drafts)


def is_due(database: Path) -> bool:
    """Something has been written since the last automatic backup, which is old enough."""
    last = next((one.at for one in backups_of(database) if one.reason is Reason.AUTOMATIC), datetime.min)
    written = max(file.stat().st_mtime for file in (database, log_of(database)) if file.exists())
    return now() - last >= INTERVAL and written > last.replace(tzinfo=UTC).timestamp()


def rotate(database: Path) -> None:
    automatic = [one for one in backups_of(database) if one.reason is Reason.AUTOMATIC]
    kept: set[Backup] = set()
    for period, how_many in KEPT.items():
        last_of_each = {one.at.strftime(period): one for one in reversed(automatic)}
        kept.update(list(last_of_each.values())[-how_many:])
    for backup in set(automatic) - kept:
        backup.path.unlink()
