"""Listing and erasing whole campaigns."""

from datetime import datetime

from rules.core.model import Model
from tablee.store.database import Database

# A demo's script ends by starting a fight and passing turns. Anything later is real play.
_UNTOUCHED_DEMOS = """(
    WITH entries AS (
        SELECT campaign_id, number, "at", command, parent FROM journal
        WHERE campaign_id IN (SELECT id FROM campaigns WHERE demo AND created_at < $1)
    ), staged AS (
        SELECT campaign_id, min(number) AS number, min("at") AS "at" FROM entries
        WHERE command = 'start_fight' GROUP BY campaign_id
    )
    SELECT campaign_id AS id FROM staged
    EXCEPT SELECT campaign_id FROM entries JOIN staged USING (campaign_id)
        WHERE entries.number > staged.number AND command NOT IN ('add_device', 'move_seat') AND (
            entries."at" > staged."at" + INTERVAL 1 MINUTE
            OR parent IS NULL AND command <> 'end_turn'
        )
    EXCEPT SELECT campaign_id FROM pending
    EXCEPT SELECT campaign_id FROM browsers WHERE used_at >= $1
)"""


class CampaignRow(Model):
    id: str
    name: str
    system: str
    demo: bool
    created_at: datetime
    deleted_at: datetime | None


def campaigns(database: Database) -> list[CampaignRow]:
    """The oldest first."""
    rows = database.select(f"(SELECT {', '.join(CampaignRow.model_fields)} FROM campaigns)", "ORDER BY id")
    return [CampaignRow.model_validate(row) for row in rows]


def untouched_demos(database: Database, since: datetime) -> list[str]:
    """The demos that nobody has ever played in, and that were neither created nor opened after `since`."""
    return [row["id"] for row in database.select(_UNTOUCHED_DEMOS, "", since)]


def erase(database: Database, campaign: str) -> None:
    """Permanently deletes all the campaign's rows."""
    with database.transaction() as transaction:
        for table in database.tables:
            transaction.execute(f"DELETE FROM {table} WHERE campaign_id = ?", campaign)


def erase_unfinished(database: Database) -> None:
    """Cleans up interrupted imports. They write the campaign's row last, after its other rows."""
    orphans = """(
        SELECT campaign_id FROM journal UNION SELECT campaign_id FROM pictures WHERE part = 0
        EXCEPT SELECT id FROM campaigns
    )"""
    for row in database.select(orphans):
        erase(database, row["campaign_id"])
