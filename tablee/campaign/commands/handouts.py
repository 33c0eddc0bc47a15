"""Handouts: notes that the GM opens on other people's screens.

Which note is open is kept on the seat, outside the journal, so that closing one never blocks an undo.
Call these functions after the command's last journal entry.
"""

from collections.abc import Callable

from tablee.campaign.commands.unit_of_work import Command, OpenToAll, UnitOfWork, existing
from tablee.campaign.views.notes import may_read
from tablee.records.campaign import Handout, Seat
from tablee.records.notes import SHARED_SCREEN
from tablee.records.state import RecordKind


def open_handout(uow: UnitOfWork, id_: str, reader: str | None = None) -> None:
    """For one reader, or for all who may read the note. It replaces the handout that they had open."""
    note = existing(uow.state.notes, id_)
    for seat in uow.state.seats.values():
        is_chosen = reader in (None, SHARED_SCREEN if seat.is_display else seat.id)
        if is_chosen and not (seat.is_gm or seat.removed) and may_read(seat, note):
            uow.put(RecordKind.SEATS, seat.id, seat.but(handout=Handout(note=id_, showing=uow.command_id)))


def close_handout(uow: UnitOfWork, id_: str, closes_for: Callable[[Seat], bool] = lambda _: True) -> None:
    for seat in uow.state.seats.values():
        if seat.handout and seat.handout.note == id_ and closes_for(seat):
            uow.put(RecordKind.SEATS, seat.id, seat.but(handout=None))


class ShowAgain(Command):
    id: str

    def run(self, uow: UnitOfWork) -> None:
        open_handout(uow, self.id)


class PutAway(Command):
    """Closes a handout on every screen. Its readers keep it."""

    id: str

    def run(self, uow: UnitOfWork) -> None:
        close_handout(uow, self.id)


class CloseHandout(OpenToAll):
    """Closes one's own, unless the GM has shown something since."""

    showing: str

    def run(self, uow: UnitOfWork) -> None:
        if (handout := uow.seat.handout) and handout.showing == self.showing:
            uow.put(RecordKind.SEATS, uow.seat.id, uow.seat.but(handout=None))
