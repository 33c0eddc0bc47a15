"""A campaign's pictures. They are no records, so that memory, undo and the journal hold only their ids."""

from base64 import b64encode
from collections.abc import Callable, Collection
from datetime import datetime

from rules.world.picture import PICTURE_ID, Picture
from tablee.records.state import RecordKind
from tablee.store.database import Database

PART_BYTES = 256
"""DuckDB holds 122,880 rows in memory to checkpoint or copy them, so a picture is many small rows."""

_DETAILS = "(SELECT * EXCLUDE (part, content) FROM pictures WHERE part = 0)"
# To slice one blob in SQL would copy all of it for each row.
_ADD = """
    INSERT INTO pictures SELECT ?, ?, ?, ?, ?, ?, ?, number - 1, from_base64(text)
    FROM unnest(string_split(?, ',')) WITH ORDINALITY AS parts(text, number)
"""
_RECORDS = " UNION ALL ".join(
    f"SELECT to_json(one)::TEXT AS text FROM {kind} AS one WHERE campaign_id = $1" for kind in RecordKind
)
_ENTRIES = """
    SELECT concat(changes, facts) AS text FROM journal
    WHERE campaign_id = $1 AND NOT undone AND (undoable OR contains(changes, '"remove"'))
        AND contains(text, 'picture-')
"""


class StoredPicture(Picture):
    size: int
    """In bytes."""
    player: str
    """The seat that added it, or empty if that was a GM."""
    added_at: datetime


class Pictures:
    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self.campaign = campaign

    def all(self) -> list[StoredPicture]:
        """The oldest first."""
        rows = self._database.select(_DETAILS, "WHERE campaign_id = ? ORDER BY added_at, id", self.campaign)
        return [StoredPicture.model_validate(row, extra="ignore") for row in rows]

    def find(self, id_: str) -> StoredPicture | None:
        rows = self._database.select(_DETAILS, "WHERE campaign_id = ? AND id = ?", self.campaign, id_)
        return StoredPicture.model_validate(rows[0], extra="ignore") if rows else None

    def content(self, id_: str) -> bytes | None:
        query = "SELECT content FROM pictures WHERE campaign_id = ? AND id = ? ORDER BY part"
        with self._database.long_transaction() as transaction:
            return b"".join(part for (part,) in transaction.rows(query, self.campaign, id_)) or None

    def add(self, picture: StoredPicture, content: bytes, check: Callable[[], None] = lambda: None) -> None:
        """`check` may refuse. No other write comes between it and the insertion."""
        parts = (b64encode(content[at : at + PART_BYTES]) for at in range(0, len(content), PART_BYTES))
        text = b",".join(parts).decode()
        with self._database.transaction() as transaction:
            check()
            transaction.release_cache()
            transaction.execute(_ADD, self.campaign, *dict(picture).values(), text)

    def erase(self, ids: Collection[str]) -> None:
        with self._database.transaction() as transaction:
            query = "DELETE FROM pictures WHERE campaign_id = ? AND id IN ?"
            transaction.execute(query, self.campaign, list(ids))

    def in_records(self) -> set[str]:
        """The ids that any record holds, in any field."""
        return self._ids_in(_RECORDS)

    def in_journal(self) -> set[str]:
        """The ids that an undo or the bin could bring back."""
        return self._ids_in(_ENTRIES)

    def _ids_in(self, texts: str) -> set[str]:
        query = f"(SELECT DISTINCT unnest(regexp_extract_all(text, $2)) AS id FROM ({texts}))"
        return {row["id"] for row in self._database.select(query, "", self.campaign, PICTURE_ID.pattern)}


def campaigns_with_pictures(database: Database) -> list[str]:
    query = f"(SELECT DISTINCT campaign_id FROM {_DETAILS} WHERE campaign_id IN (SELECT id FROM campaigns))"
    return [row["campaign_id"] for row in database.select(query)]
