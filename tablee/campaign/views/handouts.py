"""The notes that are open in front of each seat."""

from tablee.campaign.views.notes import may_read
from tablee.records.campaign import Handout, Seat
from tablee.records.state import State


def open_handouts(state: State, seat: Seat) -> dict[str, Handout]:
    return {
        one.id: one.handout
        for one in (state.seats.values() if seat.is_gm else [seat])
        if one.handout
        and not one.removed
        and (note := state.notes.get(one.handout.note))
        and may_read(one, note)
    }
