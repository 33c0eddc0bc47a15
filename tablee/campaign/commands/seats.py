"""Commands that manage seats and their links."""

import unicodedata

from rules.actions.maps import DrawRegion
from rules.core.phrase import msg
from rules.core.refusal import Refusal, bad_link, gone, not_allowed
from rules.core.typed_text import ProperName
from rules.world.character import Status
from tablee.campaign.commands.pending_actions import start
from tablee.campaign.commands.unit_of_work import Command, OpenToAll, UnitOfWork, existing
from tablee.records.campaign import Pending, Seat
from tablee.records.ids import hashed, new_id, new_token
from tablee.records.state import RecordKind, State
from tablee.store.campaigns import SeatKey

MOST_SEATS = 40


def _normalised(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _is_name_taken(uow: UnitOfWork, seat: Seat) -> bool:
    others = (one for one in uow.state.seats.values() if one.is_person and one.id != seat.id)
    return any(_normalised(one.name) == _normalised(seat.name) for one in others)


def _check_name(uow: UnitOfWork, seat: Seat) -> None:
    """A duplicate name is refused: typing someone's name must never give their seat."""
    if _is_name_taken(uow, seat):
        message = (
            "{name} is already at this table. Pick another name, "
            "or choose “I already have a seat” on the invitation."
        )
        raise Refusal("name_taken", message, name=seat.name)


def _add(uow: UnitOfWork, seat: Seat) -> None:
    _check_name(uow, seat)
    if sum(one.is_person for one in uow.state.seats.values()) >= MOST_SEATS:
        raise Refusal("table_full", "This table is full: it has {limit} seats.", limit=MOST_SEATS)
    uow.put(RecordKind.SEATS, seat.id, seat)


def _demoted(uow: UnitOfWork, seat: Seat, successor: Seat) -> Seat:
    """Returns the seat as a player's, and transfers its pending actions to another GM."""
    for pending in uow.state.pending.values():
        if pending.seat == seat.id:
            uow.put(RecordKind.PENDING, pending.id, pending.but(seat=successor.id))
    return _without_links(seat).but(is_gm=False, gm_until=uow.last_number)


def _without_links(seat: Seat) -> Seat:
    return seat.but(link_hash=None, link_lasts=False, return_link_hash=None)


def _signed_out(seat: Seat) -> Seat:
    """Saving this signs out every browser, except one that the same command signs in."""
    return seat.but(sign_outs=seat.sign_outs + 1)


def _other_gm(uow: UnitOfWork, seat: Seat) -> Seat:
    others = (one for one in uow.state.seats.values() if one.is_gm and one.id != seat.id)
    if (other := next(others, None)) is None:
        raise Refusal("last_gm", "A table needs a GM. Make someone else a GM first.")
    return other


def _remove(uow: UnitOfWork, seat: Seat) -> None:
    if seat.is_gm:
        seat = _demoted(uow, seat, _other_gm(uow, seat))
    uow.put(RecordKind.SEATS, seat.id, _signed_out(_without_links(seat)).but(removed=True))
    for character in uow.state.characters.values():
        if character.player == seat.id and character.status is Status.DRAFT:
            uow.put(RecordKind.CHARACTERS, character.id, None)


class JoinCampaign(Command):
    """Adds the submitting seat to the campaign."""

    browser: str | None

    def run(self, uow: UnitOfWork) -> None:
        _add(uow, uow.seat)
        if self.browser:
            uow.seated.append((self.browser, uow.seat.id))
        uow.announce("sit_down", msg("seat.opens" if uow.seat.is_gm else "seat.joins", name=uow.seat.name))


class CreateCampaign(JoinCampaign):
    """Adds the first GM and generates the first map, in one commit."""

    map_seed: int

    def run(self, uow: UnitOfWork) -> None:
        super().run(uow)
        start(uow, Pending(id=new_id(), seat=uow.seat.id, action=DrawRegion(seed=self.map_seed)))


class UseSeatLink(Command):
    """A GM-issued link moves the seat to this browser. Any other link adds this browser to the seat."""

    browser: str
    link_hash: str

    def run(self, uow: UnitOfWork) -> None:
        seat, campaign = existing(uow.state.seats, uow.seat.id), uow.state.campaign
        if seat.removed:
            raise gone()
        is_new_browser = SeatKey(campaign.id, seat.id) not in uow.store.seats_of(self.browser)
        if self.link_hash == seat.return_link_hash:
            uow.put(RecordKind.SEATS, seat.id, _signed_out(seat).but(return_link_hash=None))
            uow.announce("move_seat", msg("seat.moved", name=seat.name))
        elif self.link_hash != seat.link_hash:
            raise bad_link()
        elif not seat.link_lasts:
            uow.put(RecordKind.SEATS, seat.id, seat.but(link_hash=None))
        elif is_new_browser and seat.is_person and not campaign.demo:
            uow.announce("add_device", msg("seat.device_added", name=seat.name), secret=True)
        uow.seated.append((self.browser, seat.id))


class LetBackIn(Command):
    """Adds a browser to a seat. Its other devices stay, so that a GM's mistake locks nobody out."""

    seat: str
    browser: str

    def run(self, uow: UnitOfWork) -> None:
        seat = uow.person(self.seat)
        uow.seated.append((self.browser, seat.id))
        uow.announce("add_device", msg("returning.back", name=seat.name))


class IssueSeatLink(Command):
    """A link for one's own seat is reusable, and one for another's is single-use. Each replaces the last."""

    seat: str
    token: str

    def allowed(self, seat: Seat, state: State) -> bool:
        return self.seat == seat.id

    def run(self, uow: UnitOfWork) -> None:
        seat = uow.person(self.seat)
        if seat.id == uow.seat.id:
            seat = seat.but(link_hash=hashed(self.token), link_lasts=True)
        else:
            seat = seat.but(return_link_hash=hashed(self.token))
        uow.put(RecordKind.SEATS, seat.id, seat)


class SignOutOtherDevices(OpenToAll):
    """Also revokes the seat's links, since a lost device may hold one."""

    browser: str

    def run(self, uow: UnitOfWork) -> None:
        uow.put(RecordKind.SEATS, uow.seat.id, _signed_out(_without_links(uow.seat)))
        uow.seated.append((self.browser, uow.seat.id))
        uow.announce("sign_out", msg("seat.signed_out", name=uow.seat.name), secret=True)


class RenameSeat(Command):
    seat: str
    name: ProperName

    def allowed(self, seat: Seat, state: State) -> bool:
        return self.seat == seat.id

    def run(self, uow: UnitOfWork) -> None:
        seat = uow.person(self.seat)
        if self.name != seat.name:
            _check_name(uow, renamed := seat.but(name=self.name))
            uow.put(RecordKind.SEATS, seat.id, renamed)
            uow.announce("rename_seat", msg("seat.renamed", old=seat.name, name=self.name))


class ReplaceInvitation(Command):
    def run(self, uow: UnitOfWork) -> None:
        uow.update_campaign(invitation=new_token())
        uow.announce("replace_invitation", msg("seat.invitation_replaced"), secret=True)


class RemoveSeat(Command):
    """A GM cannot remove their own seat, so one GM always remains."""

    seat: str

    def run(self, uow: UnitOfWork) -> None:
        seat = uow.person(self.seat)
        if seat.id == uow.seat.id:
            raise not_allowed()
        _remove(uow, seat)
        uow.announce("remove_seat", msg("seat.removed", name=seat.name))


class LeaveTable(OpenToAll):
    """A GM can restore the seat later. The last GM cannot leave."""

    def run(self, uow: UnitOfWork) -> None:
        _remove(uow, uow.seat)
        uow.announce("leave_table", msg("seat.left", name=uow.seat.name))


class RestoreSeat(Command):
    """Restores a removed seat as a player, with its unclaimed heroes. Only the new link opens it."""

    seat: str
    token: str

    def run(self, uow: UnitOfWork) -> None:
        seat = uow.state.seats.get(self.seat)
        if seat is None or not seat.removed or seat.is_display:
            raise gone()
        if _is_name_taken(uow, seat):
            message = "Another {name} has sat down since. Remove that seat first."
            raise Refusal("namesake_seated", message, name=seat.name)
        _add(uow, seat.but(removed=False))
        IssueSeatLink(seat=seat.id, token=self.token).run(uow)
        uow.announce("restore_seat", msg("seat.restored", name=seat.name))


class AppointGm(Command):
    """Revokes the seat's links, which were issued for a player's rights."""

    seat: str

    def run(self, uow: UnitOfWork) -> None:
        if not (seat := uow.person(self.seat)).is_gm:
            uow.put(RecordKind.SEATS, seat.id, _without_links(seat).but(is_gm=True))
            uow.announce("appoint_gm", msg("seat.appointed", name=seat.name))


class StepDown(Command):
    seat: str

    def run(self, uow: UnitOfWork) -> None:
        if not (seat := uow.person(self.seat)).is_gm:
            return
        uow.put(RecordKind.SEATS, seat.id, _demoted(uow, seat, _other_gm(uow, seat)))
        uow.announce("step_down", msg("seat.stepped_down", name=seat.name))


class CloseDisplay(Command):
    def run(self, uow: UnitOfWork) -> None:
        for seat in uow.state.seats.values():
            if seat.is_display and not seat.removed:
                uow.put(RecordKind.SEATS, seat.id, seat.but(removed=True, link_hash=None))


class OpenDisplay(Command):
    """Creates a new display seat each time, which cuts off screens that use the previous link."""

    name: ProperName
    token: str

    def run(self, uow: UnitOfWork) -> None:
        CloseDisplay().run(uow)
        link_hash = hashed(self.token)
        seat = Seat(id=new_id(), name=self.name, is_display=True, link_hash=link_hash, link_lasts=True)
        uow.put(RecordKind.SEATS, seat.id, seat)
