"""Commands about seats and the links that lead to them."""

import unicodedata

from rules.character import Status
from rules.phrase import say
from rules.refusal import Refusal, gone, not_allowed
from tablee.campaign.work import Command, Work
from tablee.records.campaign import Seat
from tablee.records.ids import hashed, new_token
from tablee.records.state import Kind

MOST_SEATS = 40


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _seat(work: Work, id_: str) -> Seat:
    if id_ not in work.state.seats or work.state.seats[id_].removed:
        raise gone()
    return work.state.seats[id_]


class SitDown(Command):
    """The command's own seat joins the table. A name never leads to someone else's seat."""

    browser: str | None

    def run(self, work: Work) -> None:
        others = [seat for seat in work.state.seats.values() if not seat.removed]
        if any(_folded(seat.name) == _folded(work.seat.name) for seat in others):
            message = (
                "{name} is already at this table. Pick another name, or ask the GM for a link to your seat."
            )
            raise Refusal("name_taken", message, name=work.seat.name)
        if len(others) >= MOST_SEATS:
            raise Refusal("table_full", "This table is full: it has {limit} seats.", limit=MOST_SEATS)
        work.put(Kind.SEATS, work.seat.id, work.seat)
        if self.browser:
            work.seated.append((self.browser, work.seat.id))
        work.announce("sit_down", say("seat.opens" if work.seat.is_gm else "seat.joins", name=work.seat.name))


class UseSeatLink(Command):
    browser: str
    link_hash: str

    def run(self, work: Work) -> None:
        seat = _seat(work, work.seat.id)
        if seat.link_hash != self.link_hash:
            raise Refusal("bad_link", "This link is wrong or no longer valid. Ask your GM for a new one.")
        work.seated.append((self.browser, seat.id))
        if not seat.link_lasts:
            work.put(Kind.SEATS, seat.id, seat.but(link_hash=None))


class IssueSeatLink(Command):
    """It replaces the seat's last link. A player's works once; the GM's is for keeps."""

    seat: str
    token: str

    def run(self, work: Work) -> None:
        seat = _seat(work, self.seat)
        lasts = seat.is_gm or work.state.campaign.demo
        work.put(Kind.SEATS, seat.id, seat.but(link_hash=hashed(self.token), link_lasts=lasts))


class ReplaceInvitation(Command):
    def run(self, work: Work) -> None:
        campaign = work.state.campaign
        work.put(Kind.CAMPAIGNS, campaign.id, campaign.but(invitation=new_token()))
        work.announce("replace_invitation", say("seat.invitation_replaced"), secret=True)


class RemoveSeat(Command):
    seat: str

    def run(self, work: Work) -> None:
        seat = _seat(work, self.seat)
        if seat.id == work.seat.id:
            raise not_allowed()
        work.put(Kind.SEATS, seat.id, seat.but(removed=True, link_hash=None))
        for character in work.state.characters.values():
            if character.player == seat.id and character.status is Status.DRAFT:
                work.put(Kind.CHARACTERS, character.id, None)
        work.announce("remove_seat", say("seat.removed", name=seat.name))
