"""A campaign's pictures. They are no records, so that memory, undo and the journal hold only their ids."""

from base64 import b64decode
from collections.abc import Callable
from datetime import datetime

from rules.world.picture import Picture
from tablee.store.database import Database

_DETAILS = "(SELECT * EXCLUDE (content) FROM pictures)"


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
        rows = self._database.select(_DETAILS, "WHERE campaign_id = ? ORDER BY added_at, id", self.campaign)
        return [StoredPicture.model_validate(row, extra="ignore") for row in rows]

    def find(self, id_: str) -> StoredPicture | None:
        rows = self._database.select(_DETAILS, "WHERE campaign_id = ? AND id = ?", self.campaign, id_)
        return StoredPicture.model_validate(rows[0], extra="ignore") if rows else None

    def content(self, id_: str) -> bytes | None:
        query = "(SELECT to_base64(content) AS content FROM pictures WHERE campaign_id = ? AND id = ?)"
        rows = self._database.select(query, "", self.campaign, id_)
        return b64decode(rows[0]["content"]) if rows else None

    def add(self, picture: StoredPicture, content: bytes, check: Callable[[], None]) -> None:
        """`check` may refuse. No other write comes between it and the insertion."""
        with self._database.transaction() as transaction:
            check()
            transaction.execute(
                "INSERT INTO pictures VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                self.campaign,
                *dict(picture).values(),
                content,
            )
