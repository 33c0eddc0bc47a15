"""Opening the file, migrating it, backing it up, and moving rows in and out as JSON."""

import json
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from rules.core.refusal import Refusal
from tablee.records.ids import new_id
from tablee.store.backups import Reason, log_of, new_backup
from tablee.store.damage import Damaged, backup_failed, check_log, check_not_missing, damage_in

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))

Row = Mapping[str, Any]

CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    # The live file is not compressed with zstd, so that reading one entry decompresses no others.
    "storage_compatibility_version": "v1.0.0",
    # Statements touch a few rows: more threads only add overhead.
    "threads": 1,
    # DuckDB's own checkpoint follows a commit, and on a full disk would make a saved change look refused.
    "checkpoint_threshold": "1TB",
    # Backups compress short strings too. By default DuckDB needs them to average 4 kB.
    "zstd_min_string_length": 1,
    # An import or a backup writes each group of rows as soon as it is full.
    "write_buffer_row_group_count": 1,
}

BACKUP_FORMAT = "v1.2.0"
"""The oldest format with zstd, so that older versions of DuckDB can open backups."""

LARGEST_CACHE = 128 * 10**6
"""While a whole journal is read or written, DuckDB's cache is halved whenever it passes this many bytes."""

LONGEST_LOG = 16 * 2**20
"""Past this many bytes, the write-ahead log is folded into the file before the next write."""

_CHECKED_AT_ONCE = 32_768

_COLUMNS = """
    SELECT table_name, string_agg(format('"{}" {}', column_name, data_type) ORDER BY column_index)
    FROM duckdb_columns() WHERE NOT internal GROUP BY table_name
"""


class Transaction:
    def __init__(self, cursor: duckdb.DuckDBPyConnection, shapes: Mapping[str, str]) -> None:
        self._cursor = cursor
        self._shapes = shapes

    def execute(self, sql: str, *parameters: object) -> None:
        self._cursor.execute(sql, parameters)

    def rows(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self._cursor.execute(sql, parameters).fetchall()

    def release_cache(self) -> None:
        release_cache(self._cursor)

    def insert(self, table: str, rows: Sequence[Row]) -> None:
        if rows:
            source = f"SELECT unnest(?::JSON::{self._shapes[table]}[]) AS one"
            self.execute(f"INSERT INTO {table} SELECT one.* FROM ({source})", json.dumps(rows))


def _connect(path: Path, *, read_only: bool = False) -> duckdb.DuckDBPyConnection:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return duckdb.connect(path, read_only, CONFIG)
    except (OSError, duckdb.Error) as error:
        # On Windows the message says "already open" and mentions no lock.
        if re.search(r"(?i)\block\b|already open", str(error).replace(str(path), "")):
            message = (
                "{path} is in use by another copy of Tablée. Stop that one, or give another data folder."
            )
            raise Refusal("database_in_use", message, path=str(path)) from error
        raise damage_in(error) or _unusable(path, error) from error


def _unusable(path: Path, error: Exception) -> Refusal:
    message = "{path} cannot be opened (`tablee restore` lists its backups): {cause}"
    return Refusal("database_unusable", message, path=str(path), cause=str(error))


def not_saved() -> Refusal:
    message = "This could not be saved, and nothing has changed. The server's disk may be full."
    return Refusal("not_saved", message)


@contextmanager
def _write_refusals() -> Iterator[None]:
    try:
        yield
    except (OSError, duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise not_saved() from error
    except (duckdb.DataError, duckdb.IntegrityError, duckdb.InvalidInputException) as error:
        raise Refusal("not_storable", "This holds a value that cannot be saved.") from error


def version_of(path: Path) -> int:
    """The schema version, or 0 for a new database. It never modifies the file, even after a crash."""
    if not path.exists():
        return 0
    with _connect(path, read_only=True) as connection:
        try:
            ((version,),) = connection.sql("SELECT coalesce(max(version), 0) FROM schema_version").fetchall()
        except duckdb.CatalogException:
            return 0
        except duckdb.Error as error:
            raise damage_in(error) or _unusable(path, error) from error
    if version > len(MIGRATIONS):
        raise Refusal(
            "database_newer", "{path} was written by a newer Tablée. Upgrade first.", path=str(path)
        )
    return int(version)


def migration(version: int) -> str:
    """The SQL that takes a database to this version from the one before."""
    return f"""
        CREATE TABLE IF NOT EXISTS schema_version (version INTEGER NOT NULL);
        {MIGRATIONS[version - 1].read_text(encoding="utf-8")};
        INSERT INTO schema_version VALUES ({version})
    """


def quoted(path: Path) -> str:
    """The path as an SQL literal, for statements that accept no parameters."""
    return "'{}'".format(str(path).replace("'", "''"))


def release_cache(cursor: duckdb.DuckDBPyConnection) -> None:
    """Shrinks DuckDB's cache. A permanent memory limit would make it refuse very large entries."""
    ((used,),) = cursor.execute("SELECT sum(memory_usage_bytes) FROM duckdb_memory()").fetchall()
    if used > LARGEST_CACHE:
        with suppress(duckdb.OutOfMemoryException):
            cursor.execute(f"SET memory_limit = '{LARGEST_CACHE // 2}B'; RESET memory_limit")


def read_every_table(cursor: duckdb.DuckDBPyConnection) -> None:
    """Detects corruption, since DuckDB verifies a block only when it reads it."""
    for (table,) in cursor.execute("SHOW TABLES").fetchall():
        ((size,),) = cursor.execute(f'SELECT coalesce(max(rowid) + 1, 0) FROM "{table}"').fetchall()
        for first in range(0, size, _CHECKED_AT_ONCE):
            part = f'SELECT max(hash(one)) FROM "{table}" AS one WHERE rowid >= ? AND rowid < ?'
            cursor.execute(part, (first, first + _CHECKED_AT_ONCE)).fetchall()
            if first:
                release_cache(cursor)


def copy_database(cursor: duckdb.DuckDBPyConnection, target: Path, storage_format: str) -> None:
    """Copies the cursor's database, as it is at one instant, into a new file."""
    ((source,),) = cursor.sql("SELECT current_database()").fetchall()
    copy = f"copy_{new_id()}"
    cursor.execute(f"ATTACH {quoted(target)} AS {copy} (STORAGE_VERSION '{storage_format}')")
    try:
        cursor.execute(f'COPY FROM DATABASE "{source}" TO {copy}; CHECKPOINT {copy}')
    finally:
        cursor.execute(f"DETACH {copy}")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.backup_failure: Refusal | None = None
        """Why the last backup failed, until one succeeds."""
        self.writes = 0
        """How many times `transaction` has committed."""
        check_not_missing(path)
        version = version_of(path)
        check_log(path)
        self._connection = _connect(path)
        self._broken = False
        self._reopening = threading.Lock()
        self._writing = threading.Lock()
        self._shapes: dict[str, str] = {}
        try:
            if version:
                self._check_blocks()
            self._migrate(version)
        except Refusal:
            self.close()
            raise
        self._shapes |= {
            table: f"STRUCT({shape})" for table, shape in self._connection.sql(_COLUMNS).fetchall()
        }

    def close(self) -> None:
        self._connection.close()

    @property
    def tables(self) -> list[str]:
        """The tables whose rows belong to a campaign."""
        return [table for table in self._shapes if table != "schema_version"]

    def _check_blocks(self) -> None:
        # Closing would otherwise fold the log into a damaged file.
        self._connection.execute("PRAGMA disable_checkpoint_on_shutdown")
        try:
            with self._connection.cursor() as cursor:
                read_every_table(cursor)
                # Only a write reads the index, so make one and never commit it.
                cursor.begin()
                cursor.execute("INSERT INTO browsers SELECT * REPLACE (seat || '?' AS seat) FROM browsers")
        except duckdb.Error as error:
            raise damage_in(error) or _unusable(self.path, error) from error
        self._connection.execute("PRAGMA enable_checkpoint_on_shutdown")

    def _migrate(self, current: int) -> None:
        if 0 < current < len(MIGRATIONS):
            self.back_up(Reason.MIGRATION)
        for version in range(current + 1, len(MIGRATIONS) + 1):
            with self.transaction() as transaction:
                transaction.execute(migration(version))

    @contextmanager
    def _cursor(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """One connection shared by threads gives wrong reads, so each call has a cursor of its own."""
        with self._reopening:
            # After a failed checkpoint, DuckDB refuses everything until the file is opened again.
            if self._broken:
                self._connection.close()
                self._connection, self._broken = _connect(self.path), False
            connection = self._connection
        try:
            with connection.cursor() as cursor:
                yield cursor
        except duckdb.Error as error:
            self._broken |= isinstance(error, duckdb.FatalException) and connection is self._connection
            if damage := damage_in(error):
                raise damage from error
            raise

    def select(self, source: str, clauses: str = "", *parameters: object) -> list[dict[str, Any]]:
        with self._cursor() as cursor:
            cursor.execute(f"SELECT to_json(one) FROM (SELECT * FROM {source} {clauses}) AS one", parameters)
            return [json.loads(row) for (row,) in cursor.fetchall()]

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with self._writing, _write_refusals(), self._cursor() as cursor:
            if (log := log_of(self.path)).exists() and log.stat().st_size > LONGEST_LOG:
                # This fails while a backup or an import is running. The next write tries again.
                with suppress(duckdb.TransactionException):
                    cursor.execute("CHECKPOINT")
            # Closing the cursor rolls back whatever was not committed.
            cursor.begin()
            yield Transaction(cursor, self._shapes)
            cursor.commit()
            self.writes += 1

    @contextmanager
    def attached(self, other: Path) -> Iterator[str]:
        """Yields the name under which queries can read another database."""
        name = f"other_{new_id()}"
        with self._cursor() as cursor:
            cursor.execute(f"ATTACH {quoted(other)} AS {name} (READ_ONLY)")
            try:
                yield name
            finally:
                cursor.execute(f"DETACH {name}")

    @contextmanager
    def long_transaction(self) -> Iterator[Transaction]:
        """Does not block other writes, so it may only read, or add rows that nothing else touches."""
        with _write_refusals(), self._cursor() as cursor:
            cursor.begin()
            yield Transaction(cursor, self._shapes)
            with self._writing:
                cursor.commit()
            release_cache(cursor)

    def back_up(self, reason: Reason) -> Path:
        """Copies a consistent snapshot, without blocking play."""
        try:
            with new_backup(self.path, reason) as (draft, backup), self._cursor() as cursor:
                copy_database(cursor, draft, BACKUP_FORMAT)
                release_cache(cursor)
        except (OSError, duckdb.Error, Damaged) as error:
            self.backup_failure = backup_failed(error, self.path)
            raise self.backup_failure from error
        self.backup_failure = None
        return backup
