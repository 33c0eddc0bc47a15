"""Validates and stores a campaign that was read from an untrusted file."""

import time
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

from pydantic_core import from_json

from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.core.typed_text import NAME_LIMIT
from rules.games.content import game_content
from rules.games.registry import GAMES
from tablee.campaign.commands.unit_of_work import Command, UnitOfWork
from tablee.campaign.gate import Gate
from tablee.records.ids import hashed, new_token, now
from tablee.records.journal import ChangeKind, Entry
from tablee.records.state import SINGLETON_ID, RecordKind, State
from tablee.store.campaigns import SeatKey, roll_rows
from tablee.store.database import Row
from tablee.store.journal_lines import StoredBatch, writing_journal
from tablee.store.pictures import Pictures

_NEVER_JOURNALLED = {
    RecordKind.CAMPAIGNS: {"id", "system", "invitation", "demo", "created_at", "deleted_at"},
    RecordKind.SEATS: {"id", "link_hash", "link_lasts", "return_link_hash", "sign_outs"},
}


def damaged() -> Refusal:
    return Refusal("not_a_campaign", "This is not a campaign file from Tablée, or it is damaged or altered.")


class RecordImport(Command):
    def run(self, uow: UnitOfWork) -> None:
        uow.announce("arrive", msg("keeping.imported"), secret=True)


def add_imported_campaign(
    gate: Gate,
    state: State,
    store_pictures: Callable[[Pictures], None],
    journal: Iterable[Sequence[bytes]],
    gm: str,
    names_taken: Collection[str],
) -> str:
    """Returns the token of a single-use link to the seat `gm`.

    The campaign and its seats must already have new ids. `journal` yields batches of file lines.
    """
    if not is_consistent(state, gm):
        raise damaged()
    token = new_token()
    name = _unused_name(state.campaign.name, names_taken)
    campaign = state.campaign.but(
        name=name, invitation=new_token(), demo=False, deleted_at=None, created_at=now()
    )
    seats = {
        seat.id: seat.but(
            link_hash=hashed(token) if seat.id == gm else None,
            link_lasts=False,
            return_link_hash=None,
            removed=seat.removed or seat.is_display,
        )
        for seat in state.seats.values()
    }
    state = state.with_records(RecordKind.CAMPAIGNS, {campaign.id: campaign}).with_records(
        RecordKind.SEATS, seats
    )
    try:
        store_pictures(gate.store.pictures(campaign.id))
        _store_journal(gate, state, journal)
        gate.store.save(State(), state)
        gate.submit(SeatKey(campaign.id, gm), RecordImport())
    except Exception:
        # If the disk is full, the leftovers are removed at the next start.
        with suppress(Refusal):
            gate.erase(campaign.id)
        raise
    return token


def _unused_name(name: str, taken: Collection[str]) -> str:
    endings = (f" ({n})" if n > 1 else "" for n in count(1))
    names = (name[: NAME_LIMIT - len(ending)].rstrip() + ending for ending in endings)
    return next(one for one in names if one not in taken)


def is_consistent(state: State, gm: str) -> bool:
    if (
        len(state.campaigns) != 1
        or set(state.parties) != {SINGLETON_ID}
        or state.campaign.system not in GAMES
    ):
        return False
    world, system = state.world, state.campaign.system
    named = state.campaigns, state.seats, state.characters, state.pending
    fighters = [*world.fight.places, *filter(None, [world.fight.marker.active])] if world.fight else []
    return (
        all(record.id == id_ for records in named for id_, record in records.items())
        and type(world.settings) is type(game_content(system).settings)
        and all(character.sheet.tag.startswith(f"{system}.") for character in state.characters.values())
        and all(one in state.characters for one in fighters)
        and (world.party.position is None or world.party.position in state.hexes)
        and all(action.seat in state.seats for action in state.pending.values())
        and any(seat.id == gm and seat.is_gm and seat.is_person for seat in state.seats.values())
    )


def _store_journal(gate: Gate, state: State, journal: Iterable[Sequence[bytes]]) -> None:
    """Stores each batch while the previous one is validated. Nothing is kept unless all are valid."""
    stored = 0
    with writing_journal(gate.store.database, state.campaign.id) as writer, ThreadPoolExecutor(1) as pool:
        storing = (pool.submit(writer.add, lines) for lines in journal)
        batch, storing_rolls = next(storing, None), []
        while batch:
            following = next(storing, None)
            added, batch = batch.result(), following
            storing_rolls.append(pool.submit(writer.add_rolls, _check_entries(added, stored + 1, state)))
            stored += len(added.entries)
        for rolls in storing_rolls:
            rolls.result()
        pending = [
            {"id": action.id, "parent": action.parent, "number": number}
            for number, action in enumerate(state.pending.values(), start=stored + 1)
        ]
        # Undo walks an entry's follow-ups, so they must not form a cycle.
        if not writer.follow_ups_are_in_order(pending):
            raise damaged()


def _check_entries(added: StoredBatch, first_number: int, state: State) -> list[Row]:
    """Returns the rows to add to the table of rolls."""
    if any(
        _is_protected(RecordKind(kind), field) or step not in set(ChangeKind)
        for kind, step, field in added.changed
    ):
        raise damaged()
    rolls: list[Row] = []
    for number, text in enumerate(added.entries, start=first_number):
        # Twice as fast as `model_validate_json` on unions as nested as these.
        entry = Entry.model_validate(from_json(text))
        if entry.number != number or entry.seat not in state.seats:
            raise damaged()
        rolls += roll_rows(state, entry)
        if number % 32 == 0:
            # Release the GIL, or DuckDB and other campaigns wait 5 ms each time they need it.
            time.sleep(0)
    return rolls


def _is_protected(kind: RecordKind, field: str | None) -> bool:
    """Undoing a change to such a field could write to another campaign or install a seat link."""
    return kind in _NEVER_JOURNALLED and (field is None or field in _NEVER_JOURNALLED[kind])
