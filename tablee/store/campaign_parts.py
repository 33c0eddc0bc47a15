"""Splits one campaign's rows into Parquet files, so that a copy sends only what changed, and joins them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from glob import escape
from pathlib import Path
from typing import NamedTuple

import duckdb

from rules.core.refusal import Refusal
from tablee.store.campaigns import Store
from tablee.store.damage import Damaged, database_damaged
from tablee.store.database import CONFIG, Database, Transaction, migration, not_saved, quoted, release_cache

ENTRIES_IN_A_PART = 500
PICTURES = "pictures"
_ROWS_AT_ONCE = 32_768


class _Split(NamedTuple):
    group: str = "''"
    """The SQL expression that the rows of one part share."""
    mutable: str = "to_json(one)"
    """An SQL expression that differs whenever the row does."""
    compared: str = "true"
    """The SQL condition of the rows that are enough to tell whether a part has changed."""


# Any other table is one part. These only grow, and are too large to read whole at each copy.
_SPLITS = {
    "journal": _Split(f"number // {ENTRIES_IN_A_PART}", 'concat(id, "at", undone)'),
    "rolls": _Split('"at"::DATE', "entry"),
    PICTURES: _Split("id", "id", "part = 0"),
}
_POSITIONS = 'SELECT number, md5(concat(id, "at"))[:12] FROM journal WHERE campaign_id = ?'


class Position(NamedTuple):
    """A journal entry. Journals only grow, so two that share an entry share all that came before it."""

    number: int
    digest: str


class CampaignRows:
    """One campaign, in a consistent snapshot of the database. A part is named `table/group`."""

    def __init__(self, transaction: Transaction, tables: Sequence[str], campaign: str) -> None:
        self._transaction, self._tables, self._campaign = transaction, tables, campaign

    def position(self) -> Position | None:
        """The last entry, or None if the campaign is not in this database."""
        if not self._transaction.rows("SELECT 1 FROM campaigns WHERE id = ?", self._campaign):
            return None
        last = f"{_POSITIONS} ORDER BY number DESC LIMIT 1"
        return Position(*self._transaction.rows(last, self._campaign)[0])

    def name(self) -> str:
        query = "SELECT coalesce(max(name), '') FROM campaigns WHERE id = ?"
        return str(self._transaction.rows(query, self._campaign)[0][0])

    def among(self, positions: Collection[Position]) -> set[Position]:
        """Those that are in this journal."""
        numbers = [one.number for one in positions]
        found = self._transaction.rows(f"{_POSITIONS} AND number IN ?", self._campaign, numbers)
        return {Position(*row) for row in found} & set(positions)

    def fingerprints(self) -> dict[str, str]:
        """For each part, a text that changes when its rows do."""
        queries = (
            f"SELECT concat('{table}/', {split.group}),"
            f" sum((md5_number({split.mutable}) >> 64)::UBIGINT)::TEXT"
            f" FROM {table} AS one WHERE campaign_id = $1 AND {split.compared}"
            " GROUP BY ALL HAVING count(*) > 0"
            for table in self._tables
            for split in [_SPLITS.get(table, _Split())]
        )
        found = self._transaction.rows(" UNION ALL ".join(queries), self._campaign)
        # In the order of the journal, which its queries are faster for.
        return dict(sorted(found, key=lambda row: (len(row[0]), row[0])))

    def write(self, part: str, file: Path) -> None:
        table, _, group = part.partition("/")
        rows = f"FROM {table} WHERE campaign_id = ? AND {_SPLITS.get(table, _Split()).group} = ?"
        copy = f"COPY ({rows}) TO {quoted(file)} (FORMAT parquet, COMPRESSION zstd)"
        self._transaction.execute(copy, self._campaign, group)
        self._transaction.release_cache()


@contextmanager
def campaign_rows(database: Database, campaign: str) -> Iterator[CampaignRows]:
    with database.long_transaction() as transaction:
        yield CampaignRows(transaction, database.tables, campaign)


def join_parts(campaign: str, version: int, parts: Mapping[str, Path], target: Path) -> None:
    """Makes a database of one campaign, from parts of that schema version. Raises `Damaged` if it is bad."""
    try:
        with duckdb.connect(target, config=CONFIG) as connection:
            for number in range(1, version + 1):
                connection.execute(migration(number))
            connection.begin()
            for (table,) in connection.execute("SHOW TABLES").fetchall():
                for file in (file for part, file in parts.items() if part.startswith(f"{table}/")):
                    rows = "FROM read_parquet(?, hive_partitioning = false) WHERE campaign_id = ?"
                    connection.execute(f"INSERT INTO {table} BY NAME {rows}", (escape(str(file)), campaign))
                    release_cache(connection)
            connection.commit()
        with closing(Store(target)) as store:
            if campaign not in store.load(campaign).campaigns:
                raise database_damaged()
    except (duckdb.OperationalError, duckdb.FatalException) as error:
        raise not_saved() from error
    except (duckdb.Error, ValueError) as error:
        if isinstance(error, Refusal) and not isinstance(error, Damaged):
            raise
        raise database_damaged() from error


def replace_campaign(database: Database, campaign: str, source: Path) -> None:
    """Takes the campaign from a database that `join_parts` made, in one transaction."""
    with database.attached(source) as name, database.long_transaction() as transaction:
        for table in database.tables:
            transaction.execute(f"DELETE FROM {table} WHERE campaign_id = ?", campaign)
            ((size,),) = transaction.rows(f"SELECT coalesce(max(rowid) + 1, 0) FROM {name}.{table}")
            for first in range(0, size, _ROWS_AT_ONCE):
                rows = f"FROM {name}.{table} WHERE rowid >= ? AND rowid < ?"
                transaction.execute(f"INSERT INTO {table} BY NAME {rows}", first, first + _ROWS_AT_ONCE)
                transaction.release_cache()
