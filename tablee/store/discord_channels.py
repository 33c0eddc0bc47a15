"""Each campaign's Discord channel. It is no record, so it reaches no view, journal entry or export."""

from datetime import datetime
from enum import StrEnum

from pydantic import Field

from rules.core.model import Model
from tablee.store.database import Database


class Subject(StrEnum):
    ROLLS = "rolls"
    HANDOUTS = "handouts"
    RECAP = "recap"


class Channel(Model):
    campaign_id: str
    address: str = Field(repr=False)
    """The webhook's, with which anyone can post."""
    language: str
    utc_offset: int
    """In minutes, for the date of a recap."""
    subjects: tuple[Subject, ...] = tuple(Subject)
    refusal: str = ""
    """Why Discord stopped the posts, if it did."""
    recap_until: datetime
    """Evenings that ended before this get no recap by themselves."""


def channel_of(database: Database, campaign: str) -> Channel | None:
    rows = database.select("discord_channels", "WHERE campaign_id = ?", campaign)
    return Channel.model_validate(rows[0]) if rows else None


def campaigns_posting(database: Database, subject: Subject) -> list[str]:
    live = "campaign_id IN (SELECT id FROM campaigns WHERE deleted_at IS NULL)"
    where = f"WHERE list_contains(subjects, ?) AND refusal = '' AND {live}"
    return [row["campaign_id"] for row in database.select("discord_channels", where, str(subject))]


def set_channel(database: Database, campaign: str, channel: Channel | None) -> None:
    with database.transaction() as transaction:
        transaction.execute("DELETE FROM discord_channels WHERE campaign_id = ?", campaign)
        transaction.insert("discord_channels", [channel.model_dump(mode="json")] if channel else [])
