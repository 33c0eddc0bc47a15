"""Opening the file, migrating it, and moving rows in and out as JSON."""

import json
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from rules.refusal import Refusal

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))

Row = Mapping[str, Any]

_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    # A curious GM's notebook may hold an older DuckDB.
    "storage_compatibility_version": "v1.0.0",
    # Statements touch a few rows: more threads only add hand-overs.
    "threads": 1,
}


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

    def insert(self, table: str, rows: Sequence[Row]) -> None:
        if rows:
            source = f"SELECT unnest(?::JSON::{self._shapes[table]}[]) AS one"
            self.execute(f"INSERT INTO {table} SELECT one.* FROM ({source})", json.dumps(rows))


class Database:
    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = duckdb.connect(path, config=_CONFIG)
        except (OSError, duckdb.Error) as error:
            if "lock" in str(error).replace(str(path), "").lower().split():
                message = (
                    "{path} is in use by another copy of Tablée. Stop that one, or give another data folder."
                )
                raise Refusal("database_in_use", message, path=str(path)) from error
            message = "{path} cannot be opened: {cause}"
            raise Refusal("database_unusable", message, path=str(path), cause=str(error)) from error
        self._writing = threading.Lock()
        self._shapes: dict[str, str] = {}
        self._migrate(path)
        self._shapes |= {
            table: f"STRUCT({shape})" for table, shape in self._connection.sql(_COLUMNS).fetchall()
        }

    def close(self) -> None:
        self._connection.close()

    def _migrate(self, path: Path) -> None:
        self._connection.execute("CREATE TABLE IF NOT EXISTS schema_version (version INTEGER NOT NULL)")
        (current,) = self.select("(SELECT coalesce(max(version), 0) AS version FROM schema_version)")
        if current["version"] > len(MIGRATIONS):
            self.close()
            raise Refusal(
                "database_newer", "{path} was written by a newer Tablée. Upgrade first.", path=str(path)
            )
        for version, script in list(enumerate(MIGRATIONS, start=1))[current["version"] :]:
            with self.transaction() as transaction:
                transaction.execute(script.read_text(encoding="utf-8"))
                transaction.execute("INSERT INTO schema_version VALUES (?)", version)

    def select(self, source: str, clauses: str = "", *parameters: object) -> list[dict[str, Any]]:
        # One connection shared by threads gives wrong reads, so each call has a cursor of its own.
        with self._connection.cursor() as cursor:
            sql = f"SELECT to_json(one) FROM (SELECT * FROM {source} {clauses}) AS one"
            return [json.loads(row) for (row,) in cursor.execute(sql, parameters).fetchall()]

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        try:
            # Closing the cursor rolls back whatever was not committed.
            with self._writing, self._connection.cursor() as cursor:
                cursor.begin()
                yield Transaction(cursor, self._shapes)
                cursor.commit()
        except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
            message = "This could not be saved, and nothing has changed. The server's disk may be full."
            raise Refusal("not_saved", message) from error
