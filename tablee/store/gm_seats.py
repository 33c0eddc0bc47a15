"""The GMs' seats of every campaign, for the host."""

from typing import NamedTuple

from tablee.store.campaigns import SeatKey
from tablee.store.database import Database

_GM_SEATS = """(
    SELECT campaigns.id AS campaign_id, campaigns.name AS campaign, demo, seats.id, seats.name
    FROM campaigns JOIN seats ON seats.campaign_id = campaigns.id
    WHERE is_gm AND NOT removed AND deleted_at IS NULL
)"""


class GmSeat(NamedTuple):
    key: SeatKey
    campaign: str
    name: str


def gm_seats(database: Database) -> list[GmSeat]:
    """The newest campaigns first, and demos last."""
    rows = database.select(_GM_SEATS, "ORDER BY demo, campaign_id DESC, id")
    return [GmSeat(SeatKey(row["campaign_id"], row["id"]), row["campaign"], row["name"]) for row in rows]
