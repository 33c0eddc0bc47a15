"""The records that a journal remembers as deleted, or as undone away."""

from collections.abc import Sequence
from datetime import datetime

from rules.model import Frozen
from rules.phrase import Name
from tablee.records.state import Kind
from tablee.store.database import Database

_DELETIONS = """(
    SELECT change->>'kind' AS kind, change->>'id' AS id, entry, number, "at",
        coalesce(change->'before'->'name', change->'before'->'title') AS name
    FROM (
        SELECT id AS entry, number, "at", unnest(changes->'$[*]') AS change FROM journal
        WHERE campaign_id = ? AND (undoable OR command = 'undo') AND NOT undone
            AND contains(changes, '"remove"')
    )
    WHERE (change->>'step') = 'remove' AND json_array_length(change, 'path') = 0 AND (change->>'kind') IN ?
        AND (change->'before'->>'role') IS DISTINCT FROM 'foe'
    QUALIFY number = max(number) OVER (PARTITION BY kind, id)
)"""


class Deletion(Frozen):
    kind: Kind
    id: str
    name: Name
    entry: str
    at: datetime


def deletions(database: Database, campaign: str, kinds: Sequence[Kind]) -> list[Deletion]:
    """The last of each record, the newest first. Foes are left out: the end of each fight removes its own."""
    rows = database.select(_DELETIONS, "ORDER BY number DESC, id", campaign, list(map(str, kinds)))
    return [Deletion.model_validate(row, extra="ignore") for row in rows]
