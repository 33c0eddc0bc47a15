"""Notes on people, places and quests, as one seat may read them."""

from tablee.records.campaign import Seat
from tablee.records.notes import Lore
from tablee.records.state import State


def may_read(seat: Seat, note: Lore) -> bool:
    return seat.is_gm or note.shown_to_all or note.author == seat.id or note.shown_to.get(seat.id, False)


def note_views(state: State, seat: Seat) -> dict[str, Lore]:
    return {
        id_: note if seat.is_gm else note.but(secret="", shown_to={})
        for id_, note in state.notes.items()
        if may_read(seat, note)
    }
