"""The whole state of a campaign at one instant, apart from its journal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from rules.core.model import Model
from rules.engine.game import AnyGame
from rules.games.registry import GAMES
from rules.random_tables.table import RandomTable
from rules.world.character import Character
from rules.world.hexes import Hex, Map
from rules.world.turn_order import Fight
from rules.world.world import Party, World
from tablee.records.campaign import Campaign, Pending, Seat
from tablee.records.notes import CampaignNote
from tablee.records.sketch import Sketch

SINGLETON_ID = "only"
"""The id of a campaign's one party, of its one fight, and of that fight's sketch."""


class RecordKind(StrEnum):
    """A kind of record: the name of a field of `State`, and of a table in the database."""

    CAMPAIGNS = "campaigns"
    SEATS = "seats"
    CHARACTERS = "characters"
    PARTIES = "parties"
    FIGHTS = "fights"
    HEXES = "hexes"
    MAPS = "maps"
    NOTES = "notes"
    RANDOM_TABLES = "random_tables"
    SKETCHES = "sketches"
    PENDING = "pending"

    @property
    def model(self) -> type[Model]:
        return _MODELS[self]


_MODELS: dict[RecordKind, type[Model]] = {
    RecordKind.CAMPAIGNS: Campaign,
    RecordKind.SEATS: Seat,
    RecordKind.CHARACTERS: Character,
    RecordKind.PARTIES: Party,
    RecordKind.FIGHTS: Fight,
    RecordKind.HEXES: Hex,
    RecordKind.MAPS: Map,
    RecordKind.NOTES: CampaignNote,
    RecordKind.RANDOM_TABLES: RandomTable,
    RecordKind.SKETCHES: Sketch,
    RecordKind.PENDING: Pending,
}


@dataclass(frozen=True)
class State:
    campaigns: Mapping[str, Campaign] = field(default_factory=dict)
    seats: Mapping[str, Seat] = field(default_factory=dict)
    characters: Mapping[str, Character] = field(default_factory=dict)
    parties: Mapping[str, Party] = field(default_factory=dict)
    fights: Mapping[str, Fight] = field(default_factory=dict)
    hexes: Mapping[str, Hex] = field(default_factory=dict)
    maps: Mapping[str, Map] = field(default_factory=dict)
    notes: Mapping[str, CampaignNote] = field(default_factory=dict)
    random_tables: Mapping[str, RandomTable] = field(default_factory=dict)
    sketches: Mapping[str, Sketch] = field(default_factory=dict)
    pending: Mapping[str, Pending] = field(default_factory=dict)

    @cached_property
    def character_views(self) -> dict[str, Any]:
        """A cache by seat id. Most rolls change no record, and so leave the same state."""
        return {}

    @cached_property
    def note_views(self) -> dict[str, Any]:
        """Likewise."""
        return {}

    @property
    def campaign(self) -> Campaign:
        (campaign,) = self.campaigns.values()
        return campaign

    @property
    def game(self) -> AnyGame:
        return GAMES[self.campaign.system]

    @property
    def world(self) -> World:
        settings, party, fight = (
            self.campaign.settings,
            self.parties[SINGLETON_ID],
            self.fights.get(SINGLETON_ID),
        )
        return World(settings, party, self.characters, self.hexes, fight, self.maps, self.random_tables)

    def player_of(self, character: Character) -> Seat | None:
        seat = self.seats.get(character.player or "")
        return None if seat is None or seat.removed else seat

    def of(self, kind: RecordKind) -> Mapping[str, Model]:
        records: Mapping[str, Model] = getattr(self, kind)
        return records

    def with_world(self, world: World) -> "State":
        fights = {SINGLETON_ID: world.fight} if world.fight else {}
        maps: dict[str, Any] = {"hexes": world.hexes, "maps": world.maps}
        state = replace(
            self, parties={SINGLETON_ID: world.party}, characters=world.characters, fights=fights, **maps
        )
        if world.settings is self.campaign.settings:
            return state
        return replace(state, campaigns={self.campaign.id: self.campaign.but(settings=world.settings)})

    def with_records(self, kind: RecordKind, changed: Mapping[str, Model | None]) -> "State":
        """None removes a record. Records are sorted by id, so a restored one regains its position."""
        merged = {**self.of(kind), **changed}
        records: Any = {id_: merged[id_] for id_ in sorted(merged) if merged[id_] is not None}
        return replace(self, **{kind.value: records})

    def changed_since(self, before: "State") -> Iterator[tuple[RecordKind, str, Model | None, Model | None]]:
        for kind in RecordKind:
            old, new = before.of(kind), self.of(kind)
            if old is not new:
                yield from ((kind, id_, old[id_], None) for id_ in old if id_ not in new)
                for id_, record in new.items():
                    if (was := old.get(id_)) is not record and was != record:
                        yield kind, id_, was, record
