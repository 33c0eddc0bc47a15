"""SQL queries on one campaign's journal, which may be too long to load whole."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from tablee.records.campaign import Seat
from tablee.records.journal import Entry, Evening, Luck
from tablee.records.state import RecordKind
from tablee.store.database import Database
from tablee.store.deletions import Deletion, deletions

BREAK_HOURS = 4
"""A longer gap between two entries starts a new evening."""

_FIRST_BATCH, _LARGEST_BATCH = 25, 2000
_FIRST_SPAN = 2000

# One entry's changes can hold a whole map, and only undo needs them.
_WITHOUT_CHANGES = "(SELECT * EXCLUDE (changes) FROM journal)"
_VISIBLE = """
    campaign_id = $1 AND ($2 OR contains(facts, '"secret":false') AND (
        NOT secret OR seat = $3 OR $3 <> '' AND contains(facts, concat('"reader":"', $3, '"'))
    ))
"""
_JSON_NOISE = r'"(?:key|tag|id|mark|role|reader)":"[^"]*"|"chance":[\d.]+|"\w+":(?:true|false|null)?'
_ACCENT = r"[\x{300}-\x{36f}]*"

_EVENINGS = f"""(
    SELECT min("at") AS start, max("at") AS "end", bool_or(has_dice) AS has_dice
    FROM (
        SELECT *, count_if(silence > INTERVAL {BREAK_HOURS} HOUR) OVER (ORDER BY "at") AS evening
        FROM (
            SELECT "at", has_dice, "at" - lag("at", 1, "at") OVER (ORDER BY "at") AS silence
            FROM journal WHERE {_VISIBLE}
        )
    )
    GROUP BY evening
)"""

_LUCK = """(
    SELECT player, count(*) AS rolls, count_if(success) AS successes,
        sum(chance) AS expected, sum(chance * (1 - chance)) AS variance
    FROM rolls
    WHERE campaign_id = $1 AND success IS NOT NULL AND chance > 0 AND chance < 1
        AND "at" BETWEEN $3 AND $4
        AND ($2 OR NOT secret AND NOT chance_hidden)
        AND entry NOT IN (SELECT id FROM journal WHERE campaign_id = $1 AND undone)
    GROUP BY player
)"""

_FIELDS = """
    SELECT number, unnest(
        from_json(changes, '[{"kind": "VARCHAR", "id": "VARCHAR", "path": ["VARCHAR"]}]'), recursive := true
    ) FROM journal WHERE campaign_id = $1
"""
_IN_FORCE = "undoable AND NOT undone AND number > list_min($2) AND NOT list_contains($2, number)"
_OVERWRITING = f"""
    SELECT max(later.number)
    FROM ({_FIELDS} AND {_IN_FORCE}) AS later
    JOIN ({_FIELDS} AND list_contains($2, number)) AS own USING (kind, id)
    WHERE later.number > own.number AND later.path[:len(own.path)] = own.path[:len(later.path)]
"""


class SearchFilter(NamedTuple):
    """A prefilter for searches. An entry passes if it matches any one of the fields."""

    names: Sequence[str] = ()
    """Text keys, ids, or the names of events and fields."""
    seats: Sequence[str] = ()
    """The ids of the seats that may have written the entry."""
    word: str = ""
    """A lower-case, unaccented word to find in the entry's names, numbers and free text."""


class Journal:
    """Entries are returned without their changes, newest first."""

    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign

    def latest(self, limit: int) -> list[Entry]:
        return self._entries("campaign_id = ? ORDER BY number DESC LIMIT ?", limit)

    def before(
        self, number: int, reader: Seat, filters: Sequence[SearchFilter] = (), evening: Evening | None = None
    ) -> Iterator[Entry]:
        """The entries older than `number` that pass the filters and that the reader may see some of."""
        conditions = [_VISIBLE, "number >= $4 AND number < $5", '"at" BETWEEN $6 AND $7']
        values: list[object] = [*_bounds(evening)]
        for search_filter in filters:
            conditions.append(_condition(search_filter, values))
        # DuckDB would scan the whole journal to find the newest, so query growing spans from the end.
        span, batch = _FIRST_SPAN, _FIRST_BATCH
        while number > 1:
            where = f"{' AND '.join(conditions)} ORDER BY number DESC LIMIT {batch}"
            found = self._entries(where, reader.is_gm, reader.id, number - span, number, *values)
            yield from found
            if len(found) == batch:
                number, batch = found[-1].number, min(2 * batch, _LARGEST_BATCH)
            else:
                number, span = number - span, 4 * span

    def evenings(self, reader: Seat) -> list[Evening]:
        """Uses only entries that the reader may see, so players see no evening for the GM's preparation."""
        rows = self._database.select(
            _EVENINGS, "ORDER BY start DESC", self._campaign, reader.is_gm, reader.id
        )
        return [Evening.model_validate(row) for row in rows]

    def luck(self, reader: Seat, evening: Evening | None) -> list[Luck]:
        rows = self._database.select(
            _LUCK, "ORDER BY player", self._campaign, reader.is_gm, *_bounds(evening)
        )
        return [Luck.model_validate(row) for row in rows]

    def deletions(self, kinds: Sequence[RecordKind]) -> list[Deletion]:
        return deletions(self._database, self._campaign, kinds)

    def last_of(self, commands: Sequence[str]) -> Entry | None:
        """The last entry made by one of these commands and not undone."""
        last = "SELECT max(number) FROM journal WHERE campaign_id = $1 AND NOT undone AND command IN $2"
        return self._numbered(last, list(commands))

    def with_follow_ups(self, entry: Entry) -> list[Entry]:
        where = "campaign_id = $1 AND number >= $2 AND $3 IN (id, parent) AND NOT undone ORDER BY number DESC"
        return self._entries(where, entry.number, entry.id)

    def overwriting(self, numbers: Sequence[int]) -> Entry | None:
        """The newest later entry, not undone, that changed the same field as these or an overlapping one."""
        return self._numbered(_OVERWRITING, list(numbers))

    def naming(self, id_: str, numbers: Sequence[int]) -> Entry | None:
        """The last other entry since the first of these, not undone, whose changes mention the record."""
        last = f"SELECT max(number) FROM journal WHERE campaign_id = $1 AND {_IN_FORCE} AND changes <> '[]'"
        return self._numbered(f"{last} AND contains(changes, $3)", list(numbers), id_)

    def _numbered(self, query: str, *parameters: object) -> Entry | None:
        return next(iter(self._entries(f"campaign_id = $1 AND number = ({query})", *parameters)), None)

    def _entries(self, where: str, *parameters: object) -> list[Entry]:
        rows = self._database.select(_WITHOUT_CHANGES, f"WHERE {where}", self._campaign, *parameters)
        return [Entry.model_validate(row, extra="ignore") for row in rows]


def _bounds(evening: Evening | None) -> tuple[datetime, datetime]:
    return (evening.start, evening.end) if evening else (datetime.min, datetime.max)


def _condition(search_filter: SearchFilter, values: list[object]) -> str:
    """An SQL condition that may give false positives only. Its parameters are appended to `values`."""

    def placeholder(value: object) -> str:
        values.append(value)
        return f"${5 + len(values)}"

    tests = [f"seat IN {placeholder(list(search_filter.seats))}"] if search_filter.seats else []
    if search_filter.names:
        names = '"(?:{})"'.format("|".join(map(re.escape, search_filter.names)))
        tests.append(f"regexp_matches(facts, {placeholder(names)})")
    written = "false"
    if search_filter.word:
        word, rest = (
            placeholder(_spellings(search_filter.word)),
            f"regexp_replace(facts, '{_JSON_NOISE}', '', 'g')",
        )
        written = (
            f"CASE WHEN regexp_matches(facts, {word}) THEN regexp_matches({rest}, {word}) ELSE false END"
        )
    return f"CASE WHEN {' OR '.join(tests) or 'false'} THEN true ELSE {written} END"


def _spellings(word: str) -> str:
    """A regex in which any non-ASCII letter may match one letter of the word, or two as œ does."""
    pattern = "(?i)"
    for previous, letter in pairwise(f" {word}"):
        pattern += rf"(?:{re.escape(letter)}{_ACCENT}|[^\x00-\x7f])"
        pattern += "?" if previous + letter in ("oe", "ae", "ss") else ""
    return pattern
