"""Copying a database without opening it, so that it is never locked, migrated or written to."""

import shutil
from contextlib import suppress
from pathlib import Path

from rules.core.refusal import Refusal
from tablee.store.restoring import files_of

_ATTEMPTS = 20


def _stamps(files: list[Path]) -> dict[Path, tuple[int, int]]:
    return {file: (file.stat().st_mtime_ns, file.stat().st_size) for file in files}


def copy_files(database: Path, folder: Path) -> Path:
    """Copies it and its logs as a crash would leave them, even while a server writes. Returns the copy."""
    copied = None
    for _ in range(_ATTEMPTS):
        # A checkpoint deletes the log.
        with suppress(FileNotFoundError):
            # Play writes to the log only, so the large file is seldom copied twice.
            if (stamp := _stamps([database])) != copied:
                shutil.copyfile(database, folder / database.name)
                copied = stamp
            for stale in files_of(folder / database.name)[1:]:
                stale.unlink()
            logs = _stamps(files_of(database)[1:])
            for log in logs:
                shutil.copyfile(log, folder / log.name)
            if _stamps(files_of(database)) == stamp | logs:
                return folder / database.name
    raise Refusal("database_busy", "{path} kept changing while it was read. Try again.", path=str(database))
