"""What a browser can do before it has a seat: create a campaign or follow a link."""

import secrets
from typing import NamedTuple

from pydantic import ValidationError

from rules.core.phrase import Text
from rules.core.refusal import Refusal, bad_link, gone
from rules.games.content import declared_content, game_content
from rules.games.registry import GAMES
from rules.world.hexes import FIRST_MAP, Map
from rules.world.world import Party
from tablee.campaign.commands.bin import RestoreCampaign
from tablee.campaign.commands.seats import CreateCampaign, JoinCampaign, LetBackIn, UseSeatLink
from tablee.campaign.gate import Gate
from tablee.records.campaign import Campaign, Seat
from tablee.records.ids import hashed, new_id, new_token, now
from tablee.records.state import SINGLETON_ID, State
from tablee.store.campaigns import SeatKey

INVITATION = "join"
SEAT_LINK = "seat"
DISPLAY = "display"
"""The query parameters that carry each kind of link's token."""


class SeatSummary(NamedTuple):
    """What the lobby may show about a campaign and one of its seats."""

    key: SeatKey
    campaign: str
    system: str
    seat: str = ""
    is_gm: bool = False
    demo: bool = False
    link_lasts: bool = False
    """Whether the link that was opened is reusable."""
    game_name: Text = ""


class Lobby:
    """`browser` is the token of a browser's cookie, or `None` for a script."""

    def __init__(self, gate: Gate, browser: str | None) -> None:
        self._gate = gate
        self._browser = hashed(browser) if browser else None

    @property
    def browser_hash(self) -> str:
        return self._browser or ""

    def seats(self) -> list[SeatSummary]:
        """This browser's seats, most recently used first. Display seats open only by their link."""
        return [self._summary(key) for key in self._seat_keys() if not self._seat(key).is_display]

    def deleted(self) -> list[SeatSummary]:
        """The deleted campaigns of which this browser is a GM."""
        return [self._summary(key) for key in self._seat_keys(deleted=True) if self._seat(key).is_gm]

    def bring_back(self, key: SeatKey) -> None:
        if key not in (summary.key for summary in self.deleted()):
            raise gone()
        self._gate.admit(key.campaign, self._seat(key), RestoreCampaign())

    def holding(self, seat: str) -> SeatKey | None:
        return next((key for key in self._seat_keys() if key.seat == seat), None)

    def switch_to(self, key: SeatKey) -> None:
        if self._browser is None or key not in self._seat_keys():
            raise bad_link()
        self._gate.store.sit(self._browser, key)

    def create_campaign(
        self, name: str, system: str, gm_name: str, *, demo: bool = False, source: str = ""
    ) -> SeatKey:
        """`system` is a game or a template. With `source`, the campaign plays that game file instead."""
        content = declared_content(source) if source else game_content(system)
        try:
            seat = Seat(id=new_id(), name=gm_name, is_gm=True)
            campaign = Campaign(
                id=new_id(),
                name=name,
                system=content.system,
                settings=content.settings,
                bestiary=content.foes,
                invitation=new_token(),
                demo=demo,
                created_at=now(),
            )
        except ValidationError as error:
            raise Refusal.of(error) from error
        state = State(
            campaigns={campaign.id: campaign},
            parties={SINGLETON_ID: Party(stores=GAMES[content.system].stores())},
            maps={FIRST_MAP: Map()},
            random_tables=content.random_tables,
        )
        self._gate.admit(
            state, seat, CreateCampaign(browser=self._browser, map_seed=secrets.randbelow(10**9))
        )
        return SeatKey(campaign.id, seat.id)

    def invitation(self, token: str) -> SeatSummary:
        if (campaign := self._gate.store.invited_to(token)) is None or self._is_deleted(campaign):
            raise bad_link()
        return self._campaign_summary(SeatKey(campaign, ""))

    def names_at(self, token: str) -> dict[str, str]:
        """The people at the table of this invitation, by seat. The order does not single the GM out."""
        seats = self._state(self.invitation(token).key.campaign).seats.values()
        return {
            one.id: one.name for one in sorted(seats, key=lambda one: one.name.casefold()) if one.is_person
        }

    def take_gm_seat(self, key: SeatKey) -> None:
        """For the host alone: the caller checks that."""
        seat = self._gate.snapshot(key.campaign).seat(key.seat)
        if not seat.is_gm:
            raise gone()
        if self.holding(key.seat):
            self.switch_to(key)
        else:
            self._gate.admit(key.campaign, seat, LetBackIn(seat=seat.id, browser=self.browser_hash))

    def join(self, token: str, name: str) -> SeatKey:
        campaign = self.invitation(token).key.campaign
        try:
            seat = Seat(id=new_id(), name=name)
        except ValidationError as error:
            raise Refusal.of(error) from error
        self._gate.admit(campaign, seat, JoinCampaign(browser=self._browser))
        return SeatKey(campaign, seat.id)

    def seat_link(self, token: str) -> SeatSummary:
        """Describes the seat behind a link, without consuming a single-use link."""
        if (key := self._gate.store.linked_seat(hashed(token))) is None or self._is_deleted(key.campaign):
            raise bad_link()
        seat = self._seat(key)
        summary = self._summary(key)._replace(link_lasts=seat.link_lasts and seat.link_hash == hashed(token))
        is_gm_here = any(one.is_gm and one.key.campaign == key.campaign for one in self.seats())
        if is_gm_here and not summary.link_lasts and key not in self._seat_keys():
            message = "This link works, and is still unused. It is for {name}, on their own device."
            raise Refusal("link_for_another", message, name=seat.name)
        return summary

    def take_seat(self, token: str) -> SeatKey:
        key = self.seat_link(token).key
        command = UseSeatLink(browser=self.browser_hash, link_hash=hashed(token))
        self._gate.admit(key.campaign, self._seat(key), command)
        return key

    def _seat_keys(self, *, deleted: bool = False) -> list[SeatKey]:
        keys = self._gate.store.seats_of(self.browser_hash)
        return [
            key for key in keys if not self._seat(key).removed and self._is_deleted(key.campaign) == deleted
        ]

    def _is_deleted(self, campaign: str) -> bool:
        return self._state(campaign).campaign.deleted_at is not None

    def _seat(self, key: SeatKey) -> Seat:
        return self._state(key.campaign).seats[key.seat]

    def _state(self, campaign: str) -> State:
        return self._gate.snapshot(campaign).state

    def _summary(self, key: SeatKey) -> SeatSummary:
        seat = self._seat(key)
        return self._campaign_summary(key)._replace(seat=seat.name, is_gm=seat.is_gm)

    def _campaign_summary(self, key: SeatKey) -> SeatSummary:
        campaign = self._state(key.campaign).campaign
        game_name = GAMES[campaign.system].name(campaign.settings)
        return SeatSummary(key, campaign.name, campaign.system, demo=campaign.demo, game_name=game_name)
