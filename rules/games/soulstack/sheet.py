"""Souls and their foes."""

from abc import abstractmethod
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field

from rules.core.model import Model
from rules.core.phrase import Phrase, msg
from rules.games.soulstack.body import Body
from rules.games.soulstack.lists import Cap
from rules.games.soulstack.settings import HouseRules
from rules.world.character import Sheet

BASE_DICE = 1
NORMAL_DICE = 2
GENIUS_DICE = 4

SkillDice = Annotated[int, Field(ge=BASE_DICE, le=8)]


class Stack(StrEnum):
    INTACT = "intact"
    LAST_BODY = "last_body"
    LAST_ACTION = "last_action"


class Span(StrEnum):
    ACTION = "action"
    SCENE = "scene"
    SESSION = "session"


class Penalty(Model):
    """A temporary penalty to every skill, from the table of critical failures."""

    amount: int = Field(ge=1, le=10)
    span: Span

    @property
    def label(self) -> Phrase:
        return msg(f"soulstack.penalty.{self.span}")


class Task(Model):
    """An extended test under way."""

    required: int | None = Field(ge=1, le=100)
    """`None` while the GM hides it."""
    successes: int = Field(0, ge=0)
    had_critical: bool = False
    rounds: int = Field(0, ge=0)
    geared: bool = False

    @property
    def score(self) -> str:
        return f"{self.successes}/{self.required or '?'}"


class Fighter(Sheet):
    stack: Stack = Stack.INTACT
    tokens: int = Field(0, ge=0, le=99_999)
    penalties: dict[str, Penalty] = {}
    tasks: dict[str, Task] = {}
    """The extended checks under way, by skill."""

    @property
    @abstractmethod
    def host(self) -> Body:
        """The body that acts and takes damage."""

    @abstractmethod
    def hosted_by(self, body: Body) -> Self: ...

    @abstractmethod
    def dice(self, skill: str) -> int: ...

    @abstractmethod
    def difficulty_to_hit(self, rules: HouseRules) -> int: ...

    @property
    def may_oppose(self) -> bool:
        return True

    def has_attribute(self, circumstance: str) -> bool:
        return False

    def support(self, skill: str) -> int:
        """The dice that this character gives when helping: one for a professional, two for a genius."""
        return max(0, min(self.dice(skill), GENIUS_DICE) - NORMAL_DICE)

    def strain(self, skill: str, rules: HouseRules) -> int:
        """What mental wounds take from the skill's score. Adaptation eases this for physical skills."""
        strain = self.host.mental_wounds * rules.mental_penalty
        if rules.cap_of(skill) is Cap.MENTAL:
            return strain
        if not (strain := min(strain, rules.most_strain)):
            return 0
        adaptation = self.support(rules.adaptation_skill) + self.host.modifiers.get(rules.adaptation_skill, 0)
        return max(0, strain - adaptation)


class Soul(Fighter):
    tag = "soulstack.soul"

    body: Body = Body()
    skills: dict[str, SkillDice] = {}
    attributes: dict[str, bool] = {}
    """The circumstances in which the soul has one more die."""
    skill_upgrades: int = Field(0, ge=0, le=999)
    upgrades_due: int = Field(0, ge=0, le=999)
    weapon_limited: bool = False
    """Whether the creation budget applies to the first weapon. False on sheets made before that rule."""

    @property
    def host(self) -> Body:
        return self.body

    def hosted_by(self, body: Body) -> Self:
        return self.but(body=body)

    def dice(self, skill: str) -> int:
        return self.skills.get(skill, BASE_DICE)

    def difficulty_to_hit(self, rules: HouseRules) -> int:
        return rules.attack_difficulty

    def has_attribute(self, circumstance: str) -> bool:
        return self.attributes.get(circumstance, False)


class Foe(Fighter, Body):
    """A foe never changes bodies, so its sheet is also its body. One number serves for all its skills."""

    tag = "soulstack.foe"

    skill_dice: SkillDice = NORMAL_DICE
    body_modifier: int = Field(0, ge=-10, le=10)
    defence: int = Field(7, ge=0, le=20)
    opposes: bool = False

    @property
    def host(self) -> Body:
        return self

    def hosted_by(self, body: Body) -> Self:
        assert isinstance(body, type(self))
        return body

    def dice(self, skill: str) -> int:
        return self.skill_dice

    def modifier(self, skill: str) -> int:
        return self.modifiers.get(skill, self.body_modifier)

    def difficulty_to_hit(self, rules: HouseRules) -> int:
        return self.defence

    @property
    def may_oppose(self) -> bool:
        return self.opposes
