"""The stats, the severities of a wound, and the entries of a campaign's lists."""

from pydantic import Field

from rules.core.model import Model
from rules.core.phrase import Name, Phrase, msg
from rules.core.typed_text import Label
from rules.games.aossyale.rolls import Rank, Term, Zone
from rules.world.world import entry_of

TOP_LEVEL = 3


class Stat(Term):
    STRENGTH = "strength"
    VIGOUR = "vigour"
    MOVEMENT = "movement"
    DEXTERITY = "dexterity"
    MIND = "mind"
    WILL = "will"
    CHARISMA = "charisma"
    INSTINCT = "instinct"

    @property
    def short(self) -> Phrase:
        return msg(f"aossyale.short.{self}")


class Severity(Term):
    LIGHT = "light"
    SERIOUS = "serious"
    CRITICAL = "critical"
    IRREVERSIBLE = "irreversible"

    @property
    def step(self) -> int:
        """1 to 4."""
        return SEVERITIES.index(self) + 1


SEVERITIES = tuple(Severity)


class Domain(Model):
    name: Label


class Skill(Model):
    name: Label
    domain: str = entry_of("domains")
    first_stat: Stat = Stat.MIND
    second_stat: Stat = Stat.DEXTERITY
    uses_arms: bool = False
    uses_legs: bool = False
    physical: bool = False
    """A difficult use of the skill may worsen an active wound."""
    defends: bool = False

    @property
    def stats(self) -> tuple[Stat, Stat]:
        return self.first_stat, self.second_stat

    @property
    def limbs(self) -> list[Zone]:
        return [zone for zone, used in ((Zone.ARMS, self.uses_arms), (Zone.LEGS, self.uses_legs)) if used]


UNLISTED = Skill(name="?")
"""The placeholder for a skill that was deleted from the campaign."""


class Technique(Model):
    name: Label
    note: Name = ""
    needs: Name = ""
    """A prerequisite in words, which the GM judges."""
    skill: str = entry_of("skills")
    least_rank: Rank = Rank.NOVICE
    least_level: int = Field(0, ge=0, le=TOP_LEVEL)
    cost: int = Field(4, ge=0, le=999)
    dice_change: int = Field(0, ge=-10, le=10)
    threshold_change: int = Field(0, ge=-2, le=2)
    required_change: int = Field(0, ge=-5, le=5)
    points_change: int = Field(0, ge=-10, le=10)

    @property
    def has_a_drawback(self) -> bool:
        """Any other technique is limited only by its note, which the GM judges."""
        return min(self.dice_change, -self.threshold_change, -self.required_change, self.points_change) < 0


class Weapon(Model):
    name: Label
    skill: str = entry_of("skills")
    weapon_bonus: int = Field(4, ge=0, le=20)
    dice_change: int = Field(0, ge=-10, le=10)
    ranged: bool = False
    """A ranged attack cannot be parried."""


class Armour(Model):
    name: Label
    head: int = Field(0, ge=0, le=10)
    body: int = Field(0, ge=0, le=10)
    arms: int = Field(0, ge=0, le=10)
    legs: int = Field(0, ge=0, le=10)
    burden: int = Field(0, ge=0, le=5)
    """The dice lost on skills that use the legs."""


class Circumstance(Model):
    """A condition that modifies every roll."""

    name: Label
    dice_change: int = Field(0, ge=-10, le=10)
    threshold_change: int = Field(0, ge=-2, le=2)
