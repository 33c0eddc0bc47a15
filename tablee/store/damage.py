"""Recognising a damaged database or write-ahead log, and naming the cause of a storage failure."""

import re
from pathlib import Path

from rules.core.refusal import Refusal
from tablee.store.backups import backups_of, log_of

_CORRUPT = re.compile(
    r"Corrupt (database|WAL) file|not a valid DuckDB|Could not read enough bytes|Serialization Error"
    # DuckDB takes a file named like JSON or CSV for a table of a database in memory.
    r"|in-memory database in read-only mode"
)
_NO_ROOM = re.compile(r"(?i)no space left|not enough space|file too large|quota exceeded")
_FORBIDDEN = re.compile(r"(?i)permission denied|access is denied|read-only file system")

# After its header, a log is a series of records: 8 bytes of length, 8 of checksum, then the content.
_LOG_HEADER = bytes.fromhex("640062650002ffff")
_COMMIT_RECORD = bytes.fromhex("0500000000000000e7fe7d722fed3d5e640064ffff")


class Damaged(Refusal):
    """The database or its log is corrupt or missing. No file has been modified."""


def database_damaged() -> Damaged:
    return Damaged("database_damaged", "The database is damaged: part of its file is not as it was saved.")


def log_damaged() -> Damaged:
    return Damaged("log_damaged", "The write-ahead log, which holds the latest changes, is damaged.")


def damage_in(error: Exception) -> Damaged | None:
    """The damage that a DuckDB error reports, if any."""
    if _NO_ROOM.search(str(error)):
        return None
    if "replaying WAL" in str(error):
        return log_damaged()
    return database_damaged() if _CORRUPT.search(str(error)) else None


def check_not_missing(database: Path) -> None:
    """Otherwise DuckDB would start empty and delete the log, and empty backups would replace good ones."""
    if database.exists():
        return
    if log_of(database).exists():
        raise Damaged("log_alone", "The database is missing, although its write-ahead log is there.")
    if backups_of(database):
        raise Damaged("database_missing", "The database is missing, although it has backups.")


def check_log(database: Path) -> None:
    """DuckDB checks each record's content, but silently treats a corrupt length as the end of the log.

    A last record truncated by a crash is not damage, since no commit follows it.
    """
    log = log_of(database).read_bytes() if log_of(database).exists() else b""
    if not _LOG_HEADER.startswith(log[: len(_LOG_HEADER)]):
        raise log_damaged()
    start = len(_LOG_HEADER)
    while (end := start + 16 + int.from_bytes(log[start : start + 8], "little")) <= len(log):
        start = end
    if _COMMIT_RECORD[8:] in log[start:] or log[start:].endswith(_COMMIT_RECORD[16:]):
        raise log_damaged()


def backup_failed(error: Exception, database: Path) -> Refusal:
    """GMs see this message, so it leaves out the data folder's path."""
    if isinstance(error, Damaged):
        return Refusal("backup_damaged", "No backup could be made, because the database is damaged.")
    if _NO_ROOM.search(str(error)):
        return Refusal("backup_no_room", "No backup could be made, because the disk is full.")
    if _FORBIDDEN.search(str(error)):
        return Refusal("backup_forbidden", "No backup could be made: Tablée may not write in its folder.")
    cause = str(error).replace(str(database.parent), "…")
    return Refusal("not_backed_up", "No backup could be made: {cause}", cause=cause)
