"""The UI's only access to a campaign: one seat's views, and a way to submit its commands."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError

from rules.core.model import without
from rules.core.phrase import Phrase
from rules.core.refusal import Refusal, not_allowed
from rules.engine.action import Action
from rules.random_tables.table import RandomTable
from rules.world.world import World
from tablee.campaign.commands.actions import Play, may_start
from tablee.campaign.commands.bin import edited_tables_in_bin, still_deleted
from tablee.campaign.commands.consent import objection_to
from tablee.campaign.commands.unit_of_work import Command
from tablee.campaign.gate import Gate
from tablee.campaign.views.campaign import CampaignView, view_of
from tablee.campaign.views.journal import EntryView
from tablee.campaign.views.journal_reader import JournalReader
from tablee.campaign.views.maps import MapView, SeatMaps, seat_maps
from tablee.campaign.views.odds import OddsView, first_check, odds_view
from tablee.campaign.views.questions import QuestionView
from tablee.campaign.views.search import Search
from tablee.forecast.pool import FORECASTER, Estimate, Sizing
from tablee.store.campaigns import SeatKey
from tablee.store.deletions import Deletion
from tablee.store.pictures import StoredPicture

T = TypeVar("T")


def signed_out() -> Refusal:
    return Refusal(
        "signed_out", "Your seat has moved to another device. To play here, ask the GM for a link."
    )


class SeatClient:
    """Views show the snapshot taken at creation. Commands run against the current state."""

    def __init__(self, gate: Gate, key: SeatKey, screen: str = "") -> None:
        self.key = key
        self._gate = gate
        self._screen = screen
        self._snapshot = gate.snapshot(key.campaign)
        self._seat = self._snapshot.seat(key.seat)

    @cached_property
    def view(self) -> CampaignView:
        snapshot = self._snapshot
        return view_of(snapshot.state, self._seat, snapshot.recent, snapshot.version_for(self._seat))

    def select(self, read: Callable[[CampaignView], T]) -> T:
        """A panel that reads the view through this is redrawn only when the result changes."""
        return read(self.view)

    @property
    def is_current(self) -> bool:
        return self._gate.snapshot(self.key.campaign) is self._snapshot

    @cached_property
    def maps_view(self) -> SeatMaps:
        return seat_maps(self._snapshot.state, is_gm=self._seat.is_gm)

    @cached_property
    def players_maps(self) -> SeatMaps:
        """The maps as the players know them, which a GM may export."""
        return seat_maps(self._snapshot.state, is_gm=False)

    @cached_property
    def map(self) -> MapView:
        """The map that the party is on."""
        return self.maps_view.map_view(self.maps_view.party_map)

    @cached_property
    def journal_reader(self) -> JournalReader:
        return JournalReader(
            self._gate.store.journal(self.key.campaign),
            self._snapshot.state,
            self._snapshot.recent,
            self._seat,
        )

    def journal(self, limit: int, search: Search | None = None) -> list[EntryView]:
        """The newest first."""
        return list(islice(self.journal_reader.entries(search or Search()), limit))

    def odds(self, action: Action) -> OddsView | None:
        """The odds of the action's first roll. Raises any refusal that would come before that roll."""
        state, seat = self._snapshot.state, self._seat
        if not (seat.is_gm or may_start(seat, state, action)):
            raise not_allowed()
        return self._odds(lambda: action)

    def objection(self, action: Action) -> Phrase | None:
        """Why the GM would be asked to allow this action first."""
        return objection_to(self._seat, self._snapshot.state, action)

    def called_odds(self, question: QuestionView, options: Mapping[str, Any]) -> OddsView | None:
        """The odds of a roll that waits for this seat, with the current sheet and the roller's options."""
        return self._odds(lambda: self._snapshot.state.pending[question.pending].with_options(options))

    def _odds(self, action: Callable[[], Action]) -> OddsView | None:
        try:
            check = first_check(self._snapshot.state, action())
        except ValidationError as error:
            raise Refusal.of(error) from error
        return odds_view(check, is_gm=self._seat.is_gm) if check else None

    def forecast(self, change: Action | None = None, absent: tuple[str, ...] = ()) -> Estimate:
        return FORECASTER.estimate(*self._fight_without(absent), change)

    def sizing(self, foe: str, absent: tuple[str, ...] = ()) -> Sizing:
        return FORECASTER.sizing(*self._fight_without(absent), foe)

    def _fight_without(self, absent: tuple[str, ...]) -> tuple[str, World]:
        if not self._seat.is_gm:
            raise not_allowed()
        state = self._snapshot.state
        return state.game.id, state.world._replace(characters=without(state.world.characters, *absent))

    def bin(self) -> list[Deletion]:
        """The newest first. Only a GM has one."""
        return still_deleted(self._gate.store, self._snapshot.state) if self._seat.is_gm else []

    def edited_tables_in_bin(self) -> Mapping[str, RandomTable]:
        return edited_tables_in_bin(self._gate.store, self._snapshot.state) if self._seat.is_gm else {}

    def pictures(self) -> tuple[list[StoredPicture], list[StoredPicture]]:
        """Those that some record uses, and the others. Only a GM gets any."""
        pictures = self._gate.store.pictures(self.key.campaign)
        stored, used = (pictures.all(), pictures.in_records()) if self._seat.is_gm else ([], set())
        return [one for one in stored if one.id in used], [one for one in stored if one.id not in used]

    def backup_failure(self) -> Refusal | None:
        """Why the last backup failed. Always None for a player."""
        return self._gate.store.database.backup_failure if self._seat.is_gm else None

    def do(self, request: Command | Action, command_id: str = "") -> None:
        if self._gate.snapshot(self.key.campaign).seat(self.key.seat).sign_outs != self._seat.sign_outs:
            raise signed_out()
        command = Play(action=request) if isinstance(request, Action) else request
        self._gate.submit(self.key, command, command_id, self._screen)
