"""Taking in a campaign that comes from elsewhere, and cannot be trusted."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from rules.games import GAMES
from rules.phrase import say
from rules.refusal import Refusal
from tablee.campaign.gate import Gate
from tablee.campaign.shelf import shelf
from tablee.campaign.work import Command, Work
from tablee.records.campaign import Pending
from tablee.records.ids import hashed, new_token, now
from tablee.records.journal import Change, Entry
from tablee.records.state import ONLY, Kind, State
from tablee.store.campaigns import SeatKey

BATCH = 200
"""Entries written at a time, so that the other tables play on meanwhile."""

_NEVER_JOURNALLED = {
    Kind.CAMPAIGNS: {"id", "system", "invitation", "demo", "created_at", "deleted_at"},
    Kind.SEATS: {"id", "link_hash", "link_lasts"},
}


def damaged() -> Refusal:
    return Refusal("not_a_campaign", "This is not a campaign file from Tablée, or it is damaged or altered.")


class Arrive(Command):
    def run(self, work: Work) -> None:
        work.announce("arrive", say("keeping.imported"), secret=True)


def take_in(gate: Gate, state: State, journal: Iterable[Entry], gm: str) -> str:
    """Its campaign and seats must have new ids. Returns the token of a link that gives `gm`'s seat once."""
    if not _holds_together(state, gm):
        raise damaged()
    token = new_token()
    campaign = state.campaign.but(invitation=new_token(), demo=False, deleted_at=None, created_at=now())
    seats = {
        seat.id: seat.but(
            link_hash=hashed(token) if seat.id == gm else None,
            link_lasts=False,
            removed=seat.removed or seat.is_display,
        )
        for seat in state.seats.values()
    }
    state = state.with_records(Kind.CAMPAIGNS, {campaign.id: campaign}).with_records(Kind.SEATS, seats)
    entries = _checked(journal, state)
    try:
        while batch := list(islice(entries, BATCH)):
            gate.store.save(state, state, batch)
        gate.store.save(State(), state)
        gate.submit(SeatKey(campaign.id, gm), Arrive())
    except Exception:
        # On a full disk, what is left goes at the next start.
        with suppress(Refusal):
            gate.erase(campaign.id)
        raise
    return token


def _holds_together(state: State, gm: str) -> bool:
    if len(state.campaigns) != 1 or set(state.parties) != {ONLY} or state.campaign.system not in GAMES:
        return False
    world, system = state.world, state.campaign.system
    named = state.campaigns, state.seats, state.characters, state.pending
    fighters = [*world.fight.places, *filter(None, [world.fight.marker.active])] if world.fight else []
    return (
        all(record.id == id_ for records in named for id_, record in records.items())
        and type(world.settings) is type(shelf(system).settings)
        and all(one.sheet.tag.startswith(f"{system}.") for one in state.characters.values())
        and all(one in state.characters for one in fighters)
        and (world.party.position is None or world.party.position in state.hexes)
        and all(one.seat in state.seats for one in state.pending.values())
        and any(one.id == gm and one.is_gm and one.is_person for one in state.seats.values())
    )


def _checked(journal: Iterable[Entry], state: State) -> Iterator[Entry]:
    seen: set[str] = set()

    def check_descent(one: Entry | Pending) -> None:
        """Undo follows an entry's follow-ups, which must not lead back to it."""
        if one.parent is not None and (one.parent not in seen or one.id in seen):
            raise damaged()
        seen.add(one.id)

    for number, entry in enumerate(journal, start=1):
        if entry.number != number or entry.seat not in state.seats or any(map(_is_forged, entry.changes)):
            raise damaged()
        check_descent(entry)
        yield entry
    for pending in state.pending.values():
        check_descent(pending)


def _is_forged(change: Change) -> bool:
    """Undoing it could write in another campaign, or plant a link."""
    fields = _NEVER_JOURNALLED.get(change.kind)
    return fields is not None and (not change.path or change.path[0] in fields)
