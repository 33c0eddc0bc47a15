"""How many heroes, maps, notes and random tables one campaign may hold."""

from rules.actions.maps import check_number_of_maps
from rules.core.refusal import Refusal
from rules.random_tables.table import MOST_TABLES
from tablee.records.notes import ALL_TEXTS_LIMIT, MOST_NOTES
from tablee.records.state import State

MOST_HEROES = 60


def check_record_limits(before: State, after: State) -> None:
    """Refuses a change that grows past a limit. A campaign that is already over one can still be played."""
    if _heroes(after) > max(MOST_HEROES, _heroes(before)):
        raise Refusal("too_many_heroes", "A campaign holds at most {limit} characters.", limit=MOST_HEROES)
    if len(after.notes) > max(MOST_NOTES, len(before.notes)):
        raise Refusal("too_many_notes", "A campaign holds at most {limit} notes.", limit=MOST_NOTES)
    if after.notes is not before.notes and _written(after) > max(ALL_TEXTS_LIMIT, _written(before)):
        message = "A campaign's notes hold at most {limit} characters in all."
        raise Refusal("notes_full", message, limit=ALL_TEXTS_LIMIT)
    if len(after.random_tables) > max(MOST_TABLES, len(before.random_tables)):
        raise Refusal("too_many_tables", "A campaign holds at most {limit} tables.", limit=MOST_TABLES)
    if len(after.maps) > len(before.maps):
        check_number_of_maps(after.world)


def _written(state: State) -> int:
    return sum(len(note.text) + len(note.secret) for note in state.notes.values())


def _heroes(state: State) -> int:
    return sum(character.is_hero for character in state.characters.values())
