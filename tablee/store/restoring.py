"""Finding a good backup and restoring it."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from glob import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from rules.core.refusal import Refusal, file_newer
from tablee.store.backups import Backup, Reason, backups_of, log_of, new_backup
from tablee.store.campaign_list import campaigns
from tablee.store.campaigns import Store
from tablee.store.damage import Damaged, check_log, damage_in
from tablee.store.database import CONFIG, Database, copy_database, quoted, read_every_table, version_of


def last_good_backup(database: Path) -> Backup | None:
    """The newest fully readable backup, other than those that a restore set aside."""
    for backup in backups_of(database):
        if backup.reason not in (Reason.RESTORE, Reason.DAMAGED):
            with suppress(Refusal, OSError, duckdb.Error), _opened(backup.path) as connection:
                read_every_table(connection)
                return backup
    return None


def damage_report(damage: Damaged, database: Path, backup: Backup | None) -> list[str]:
    """For the host's terminal: the cause, and what to do."""
    found = [str(damage), f"The files in {database.parent} are left as they were."]
    if backup is None:
        return [
            *found,
            "No good backup was found there. If you have one elsewhere, run: tablee restore FILE",
            "To start with no campaigns, move that folder away.",
        ]
    return [
        *found,
        f"The last good backup is {backup.path.name}, of {backup.at:%Y-%m-%d at %H:%M} UTC.",
        "To go back to it, keeping the damaged files, run:",
        f'  tablee restore --last-good --data "{database.parent}"',
    ]


def restore(backup: Path, database: Path) -> Path | None:
    """Returns the path of a backup of the replaced database, if there was one. `backup` is not modified."""
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="restoring-", dir=database.parent) as folder:
            candidate = Path(folder, database.name)
            _rebuild(backup, candidate)
            replaced = _set_aside(database) if files_of(database) else None
            # A leftover log would be replayed on the restored file.
            for log in set(files_of(database)) - {database}:
                log.unlink()
            candidate.replace(database)
    except (OSError, duckdb.Error) as error:
        raise Refusal("not_restored", "Nothing was restored: {cause}", cause=str(error)) from error
    return replaced


def files_of(database: Path) -> list[Path]:
    """A crash during a checkpoint can leave more than one log."""
    logs = database.parent.glob(f"{escape(log_of(database).name)}*")
    return [file for file in (database, *logs) if file.exists()]


@contextmanager
def _opened(backup: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection that has the backup attached read-only, and can write to other files."""
    backup.stat()
    check_log(backup)
    if not version_of(backup):
        raise _not_a_backup(backup)
    with duckdb.connect(config=CONFIG) as connection:
        connection.execute(f"ATTACH {quoted(backup)} AS backup (READ_ONLY); USE backup")
        yield connection


def _not_a_backup(backup: Path) -> Refusal:
    return Refusal("not_a_backup", "{path} is not a backup from Tablée, or it is damaged.", path=str(backup))


def _rebuild(backup: Path, candidate: Path) -> None:
    """Copies the backup into a new database, then migrates it and loads each campaign as a check."""
    try:
        with _opened(backup) as connection:
            copy_database(connection, candidate, CONFIG["storage_compatibility_version"])
        with closing(Store(candidate)) as store:
            for campaign in campaigns(store.database):
                store.load(campaign.id)
    except duckdb.Error as error:
        if damage_in(error) or isinstance(error, duckdb.ProgrammingError):
            raise _not_a_backup(backup) from error
        raise
    except ValueError as error:
        if not isinstance(error, Refusal) or isinstance(error, Damaged):
            raise _not_a_backup(backup) from error
        if error.code == "database_newer":
            raise file_newer() from error
        raise
    if log_of(candidate).exists():
        raise OSError("the disk may be full")


def _set_aside(database: Path) -> Path:
    try:
        with closing(Database(database)) as current:
            return current.back_up(Reason.RESTORE)
    except Refusal as refusal:
        if refusal.code == "database_in_use":
            message = "Tablée is running on {path}. Stop it, restore, and start it again."
            raise Refusal("stop_to_restore", message, path=str(database)) from refusal
        reason = Reason.DAMAGED if isinstance(refusal, Damaged) else Reason.RESTORE
    # The database is damaged or from a newer version, so copy its files byte for byte.
    with new_backup(database, reason) as (draft, backup):
        for file in files_of(database):
            shutil.copyfile(file, draft.with_name(draft.name + file.name.removeprefix(database.name)))
    return backup if backup.exists() else log_of(backup)
