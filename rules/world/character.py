"""A character in any game. What is particular to a game is in its `Sheet`."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Self, TypeVar

from pydantic import Field

from rules.core.model import Model, Polymorphic, Tagged
from rules.core.phrase import CharacterRef, Name, Text
from rules.core.refusal import Refusal
from rules.core.typed_text import Label, Line, Note, ProperName
from rules.world.picture import OptionalPictureId
from rules.world.turn_order import TurnTime


class Sheet(Tagged):
    """The numbers that a game stores about a character. Lists in it are dictionaries keyed by id."""

    def public(self, is_seen: Callable[[str], bool]) -> Self:
        """What players get: a copy without the ids and turns of characters whom they cannot see."""
        return self


S = TypeVar("S", bound=Sheet)


@dataclass(frozen=True, slots=True, kw_only=True)
class Modifier:
    """A labelled part of a value or a roll. With no amount, it is only a label."""

    label: Text
    amount: int | None = None


class Derived(NamedTuple):
    """A computed value with its breakdown."""

    label: Text
    parts: tuple[Modifier, ...]

    @property
    def value(self) -> int:
        return sum(part.amount or 0 for part in self.parts)


def derive(label: Text, *parts: tuple[Text, int]) -> Derived:
    return Derived(label, tuple(Modifier(label=name, amount=amount) for name, amount in parts if amount))


class Gauge(NamedTuple):
    label: Text
    current: int
    maximum: int
    rises: bool = False
    """True for a track that harm fills, such as stress."""

    @property
    def left(self) -> int:
        """The harm that it can still take."""
        return self.maximum - self.current if self.rises else self.current


class Item(Model):
    name: Label
    quantity: int = Field(1, ge=1, le=99_999)
    note: Line = ""
    equipped: bool = False
    key: str = ""
    """Its entry in one of the game's lists (a weapon, an armour), if it has rules."""
    bonus: int = Field(0, ge=-20, le=20)
    """Added to the list entry's value, as for a masterwork."""


class Condition(Model):
    name: Label
    key: str = ""
    """Its entry in the game's list of conditions, if it has rules."""
    until: TurnTime | None = None


class Role(StrEnum):
    HERO = "hero"
    FOE = "foe"
    NPC = "npc"


class Status(StrEnum):
    DRAFT = "draft"
    ACTIVE = "active"
    BENCHED = "benched"
    DEAD = "dead"


class Template(Model):
    """A ready-made character, or a bestiary's entry."""

    name: Label
    blurb: Name = ""
    sheet: Polymorphic[Sheet]
    items: dict[str, Item] = {}
    money: int = Field(0, ge=0, le=10**9)
    notes: Note = ""
    portrait: OptionalPictureId = ""

    def to_character(self, id_: str, name: str, role: Role) -> "Character":
        fields = {field: getattr(self, field) for field in ("sheet", "items", "money", "notes", "portrait")}
        return Character(id=id_, name=name, role=role, **fields)


def without_number(name: str) -> str:
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdigit() else name


@lru_cache(maxsize=512)
def _who(id_: str, name: str, hidden: bool) -> CharacterRef:
    return CharacterRef(id=id_, name=name, hidden=hidden)


class Character(Model):
    id: str
    name: ProperName
    role: Role = Role.HERO
    status: Status = Status.ACTIVE
    sheet: Polymorphic[Sheet]
    items: dict[str, Item] = Field({}, max_length=500)
    money: int = Field(0, ge=0, le=10**9)
    conditions: dict[str, Condition] = Field({}, max_length=50)
    notes: Note = ""
    portrait: OptionalPictureId = ""
    player: str | None = None
    """The seat that plays this character. The GM plays any."""
    origin: str = ""
    """The ready-made character that it was taken from, or the group of foes that shares an initiative."""
    kind: str | None = None
    """A foe's name before it was numbered. If `None`, a trailing number is assumed to be automatic."""
    excused: bool = False
    """The GM has accepted that this hero breaks the creation rules."""
    hidden: bool = False
    health_shown: bool = False
    defence_hidden: bool = False

    @property
    def who(self) -> CharacterRef:
        return _who(self.id, self.name, self.hidden)

    @property
    def plain_name(self) -> str:
        """The name without its automatic number. A typed number, as in "Unit 731", is kept."""
        stem = without_number(self.name)
        return stem if self.kind in (None, stem) else self.name

    def sheet_as(self, kind: type[S]) -> S:
        if not isinstance(self.sheet, kind):
            raise Refusal("not_for_them", "{who} cannot do that.", who=self.who)
        return self.sheet

    @property
    def is_hero(self) -> bool:
        return self.role is Role.HERO

    @property
    def health_known(self) -> bool:
        """Whether players see its exact health."""
        return self.is_hero or self.health_shown
