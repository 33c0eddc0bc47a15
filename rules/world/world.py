"""Everything in a campaign that the rules can read or change."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field

from rules.core.model import Model, Polymorphic, Tagged
from rules.random_tables.table import RandomTable
from rules.world.character import Character, Item, Role, Status
from rules.world.hexes import Hex, Map
from rules.world.turn_order import Fight


def assumed_default(default: Any, **limits: Any) -> Any:
    """A setting whose default the rulebook does not give. Screens show † beside it."""
    return Field(default, json_schema_extra={"dagger": True}, **limits)


def entry_of(list_name: str, default: str = "") -> Any:
    """A field that holds a key of one of the settings' lists. Forms offer that list's entries."""
    return Field(default, json_schema_extra={"list": list_name})


@dataclass(frozen=True)
class Formerly:
    """`Annotated[int, Formerly(1)]` marks a setting that campaigns played as 1 before it existed."""

    value: object


class Settings(Tagged):
    """A campaign's house rules, † defaults and lists."""

    moves_a_day: int = assumed_default(2, ge=1, le=12)
    see_neighbours: bool = assumed_default(True)
    gm_leads: Annotated[bool, Formerly(False)] = True
    """A player's journey, rest or hunt is a proposal, which waits for the GM."""
    answered_updates: dict[str, bool] = {}
    """Whether the campaign accepted each rule update, by key. Answered updates are not offered again."""

    @classmethod
    def from_stored(cls, fields: dict[str, Any]) -> Self:
        """A campaign that was stored before a setting existed keeps the rule that it was playing with."""
        former = {
            name: mark.value
            for name, field in cls.model_fields.items()
            for mark in field.metadata
            if isinstance(mark, Formerly)
        }
        return cls.model_validate(former | fields)

    def public(self) -> Self:
        """A copy without the GM's secrets."""
        return self


class PartyResources(Tagged):
    """What a game tracks for the party as a whole."""

    tag = "stores"

    def public(self) -> Self:
        """A copy without the GM's secrets."""
        return self


class Party(Model):
    day: int = Field(1, ge=1, le=10**6)
    moves: int = Field(0, ge=0, le=99)
    """The moves made today."""
    position: str | None = None
    trail: tuple[str, ...] = ()
    """The hexes that it last left, the oldest first."""
    rations: int | None = Field(None, ge=0, le=99_999)
    """For games with no food rules. `None` if the group does not track rations."""
    peril: int = Field(0, ge=0, le=6)
    """The chances in six that a move brings an encounter, in a game with no patrol cards."""
    stash: dict[str, Item] = Field({}, max_length=500)
    money: int = Field(0, ge=0, le=10**9)
    stores: Polymorphic[PartyResources] = PartyResources()


class Food(NamedTuple):
    carried: int
    mouths: int
    """Rations eaten each night."""
    surplus: int = 0
    """What nobody can carry. It stays behind when the party leaves its hex."""


class World(NamedTuple):
    settings: Settings
    party: Party
    characters: Mapping[str, Character]
    hexes: Mapping[str, Hex]
    fight: Fight | None = None
    maps: Mapping[str, Map] = {}
    random_tables: Mapping[str, RandomTable] = {}

    @property
    def heroes(self) -> list[Character]:
        """The active heroes."""
        return [one for one in self.characters.values() if one.is_hero and one.status is Status.ACTIVE]

    @property
    def companions(self) -> list[Character]:
        """The active heroes and NPCs."""
        active = (one for one in self.characters.values() if one.status is Status.ACTIVE)
        return [one for one in active if one.role is not Role.FOE]

    @property
    def rations(self) -> Food | None:
        return None if self.party.rations is None else Food(self.party.rations, len(self.heroes))

    def is_seen(self, character: Character) -> bool:
        """Whether players can see the character: never if hidden, and foes only during a fight."""
        return not character.hidden and (self.fight is not None or character.role is not Role.FOE)
