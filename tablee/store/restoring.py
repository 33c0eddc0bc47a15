"""Putting a backup in the database's place."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from rules.refusal import Refusal, file_newer
from tablee.store.backups import Reason, log_of, new_backup
from tablee.store.campaigns import Store
from tablee.store.database import Database, version_of
from tablee.store.whole import campaigns


def restore(backup: Path, database: Path) -> Path | None:
    """Returns the backup of what it replaces, if there was anything. It only reads `backup`."""
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="restoring-", dir=database.parent) as folder:
            candidate = Path(folder, database.name)
            _copy(backup, candidate)
            _check(candidate, str(backup))
            replaced = _keep(database) if database.exists() else None
            # A log left there would be replayed on the wrong file.
            log_of(database).unlink(missing_ok=True)
            candidate.replace(database)
    except OSError as error:
        raise Refusal("not_restored", "Nothing was restored: {cause}", cause=str(error)) from error
    return replaced


def _copy(source: Path, target: Path) -> None:
    shutil.copyfile(source, target)
    if log_of(source).exists():
        shutil.copyfile(log_of(source), log_of(target))


def _check(candidate: Path, name: str) -> None:
    """Migrates the copy and reads all of it, since DuckDB only checks the blocks that it reads."""
    damaged = Refusal("not_a_backup", "{path} is not a backup from Tablée, or it is damaged.", path=name)
    try:
        if not version_of(candidate):
            raise damaged
        with closing(Store(candidate)) as store:
            for table in store.database.tables:
                store.database.select(f"(SELECT max(hash(one)) FROM {table} AS one)")
            for campaign in campaigns(store.database):
                store.load(campaign.id)
    except (ValueError, duckdb.Error) as error:
        if isinstance(error, Refusal) and error.code == "database_newer":
            raise file_newer() from error
        if isinstance(error, Refusal) and error.code in ("not_saved", "not_backed_up"):
            raise
        raise damaged from error
    if log_of(candidate).exists():
        raise OSError("the disk may be full")


def _keep(database: Path) -> Path:
    try:
        with closing(Database(database)) as current:
            return current.back_up(Reason.RESTORE)
    except Refusal as refusal:
        if refusal.code == "database_in_use":
            message = "Tablée is running on {path}. Stop it, restore, and start it again."
            raise Refusal("stop_to_restore", message, path=str(database)) from refusal
    # It is damaged, or newer: its bytes are kept as they are.
    with new_backup(database, Reason.RESTORE) as (draft, backup):
        _copy(database, draft)
    return backup
