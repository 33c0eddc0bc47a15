"""The entries of the lists that a campaign can extend: skills, weapons, gear and conditions."""

from enum import StrEnum

from pydantic import Field

from rules.core.model import Model
from rules.core.phrase import Name, Phrase, msg
from rules.core.typed_text import Label
from rules.world.world import assumed_default, entry_of


class Stat(StrEnum):
    AGILITY = "agility"
    STRENGTH = "strength"
    ENDURANCE = "endurance"
    WILLPOWER = "willpower"
    INTELLECT = "intellect"
    INTUITION = "intuition"

    @property
    def label(self) -> Phrase:
        return msg(f"praedonis.field.{self}")

    @property
    def short(self) -> Phrase:
        return msg(f"praedonis.short.{self}")


MENTAL = (Stat.WILLPOWER, Stat.INTELLECT, Stat.INTUITION)


class Pair(Model):
    """Two stats, of which the higher is used."""

    first: Stat = Stat.STRENGTH
    second: Stat = Stat.STRENGTH

    @property
    def stats(self) -> tuple[Stat, Stat]:
        return self.first, self.second


class Use(StrEnum):
    """How a skill is rolled."""

    SIMPLE = "simple"
    POOL = "pool"
    CRAFT = "craft"
    GATHERING = "gathering"
    """A simple roll to gather, and a craft."""
    TECHNICAL = "technical"
    """A simple roll to use or repair, and a craft."""
    TAMING = "taming"
    HACKING = "hacking"
    THEFT = "theft"
    DIPLOMACY = "diplomacy"

    @property
    def is_simple(self) -> bool:
        return self in (Use.SIMPLE, Use.GATHERING, Use.TECHNICAL)

    @property
    def crafts(self) -> bool:
        return self in (Use.CRAFT, Use.GATHERING, Use.TECHNICAL)


class Skill(Pair):
    name: Label
    use: Use = Use.SIMPLE
    harvest: Name = assumed_default("")
    """The component that a successful gathering puts in the bag."""
    limited: bool = False
    needs_forge: bool = False
    hunts: bool = False


class Handling(Pair):
    """A weapon's stats, and the defences that it forbids. The defaults describe bare hands."""

    ranged: bool = False
    undodgeable: bool = False
    no_parry: bool = False
    no_dodge: bool = False
    no_riposte: bool = False


class WeaponClass(Handling):
    name: Label


class Weapon(Model):
    name: Label
    weapon_class: str = entry_of("classes")
    points: int = assumed_default(6, ge=0, le=30)
    discount: int = assumed_default(0, ge=0, le=30)
    """Taken off its price at creation, for the defences that it forbids."""


class Protection(Model):
    """A shield's points add to the parry. Any other protection's points add to armour."""

    name: Label
    points: int = assumed_default(1, ge=0, le=10)
    shield: bool = False


class Kit(Model):
    """Gear that makes its wearer immune to a condition."""

    name: Label
    against: str = entry_of("conditions")


class Circumstance(Model):
    """A condition, and how it shifts each stat."""

    name: Label
    agility: int = Field(0, ge=-10, le=10)
    strength: int = Field(0, ge=-10, le=10)
    endurance: int = Field(0, ge=-10, le=10)
    willpower: int = Field(0, ge=-10, le=10)
    intellect: int = Field(0, ge=-10, le=10)
    intuition: int = Field(0, ge=-10, le=10)
    spares_natives: bool = False

    def shift(self, stat: Stat) -> int:
        amount: int = getattr(self, stat)
        return amount
