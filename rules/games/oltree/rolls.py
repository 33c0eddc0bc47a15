"""The vocation roll, the save and the patrol roll."""

from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from rules.core.model import without
from rules.core.phrase import Phrase, msg
from rules.dice.odds import Odds, Outcome, odds_of_total, outcome
from rules.dice.roll import Roll, Variant
from rules.dice.source import Dice
from rules.games.oltree import fast_odds
from rules.games.oltree.fast_odds import HIGHEST_PROWESS, SIDES, TOTAL_CAP

SAVE_DIFFICULTY = 16

Score = Annotated[int, Field(ge=0, le=30, examples=[3], description="The vocation's score")]
Bonus = Annotated[int, Field(ge=-20, le=40, description="Bonuses less penalties, on the mastery die")]
Constrained = Annotated[bool, Field(description="Contraint: no exaltation die")]
Weakened = Annotated[bool, Field(description="Affaibli: no die explodes")]


class Swap(StrEnum):
    """Which die the exaltation die replaces."""

    NONE = "none"
    MASTERY = "mastery"
    PROWESS = "prowess"


class Reading(NamedTuple):
    swap: Swap
    total: int
    quality: int
    prowess_die: int
    success: bool

    @property
    def prowess(self) -> int:
        """The greatness of the prowess that a success earns, from 4 down to 0 for none."""
        return max(0, HIGHEST_PROWESS + 1 - self.prowess_die)

    @property
    def outcome(self) -> Outcome:
        return outcome(self.total, success=self.success, prowess=self.success and self.prowess > 0)


def worth_choosing(readings: list[Reading], *, difficulty_known: bool) -> list[Reading]:
    """The readings that no other one equals or beats on every criterion, best first."""

    if difficulty_known and not any(reading.success for reading in readings):
        return [max(readings, key=lambda reading: reading.total)]

    def merits(reading: Reading) -> tuple[int, int, int]:
        return reading.success if difficulty_known else reading.total, reading.quality, reading.prowess

    readings = [reading for reading in readings if reading.success or not difficulty_known]
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda one: (merits(one), one.total), reverse=True):
        if not any(all(a >= b for a, b in zip(merits(best), merits(reading), strict=True)) for best in kept):
            kept.append(reading)
    return kept


class Vocation(Roll):
    """Mastery + prowess + vocation, where the exaltation die may replace either die."""

    tag = "oltree.vocation"
    events = ("success", "prowess")
    goal: ClassVar[str | None] = "difficulty"

    score: Score
    difficulty: int = Field(ge=0, le=100, examples=[14], description="10 is average, 26 nearly impossible")
    bonus: Bonus = 0
    constrained: Constrained = False
    weakened: Weakened = False
    forced: int = Field(0, ge=0, le=HIGHEST_PROWESS, description="Sets the prowess die; 0 throws it")

    def readings(self, dice: Dice, enough: int = TOTAL_CAP) -> list[Reading]:
        def d8(role: str) -> int:
            return dice.die(SIDES, role) if self.weakened else dice.exploding(SIDES, enough=enough, role=role)

        mastery = d8("oltree.die.mastery")
        prowess = self.forced or d8("oltree.die.prowess")
        readings = [self._read(Swap.NONE, mastery, prowess)]
        if not self.constrained:
            exaltation = d8("oltree.die.exaltation")
            readings.append(self._read(Swap.MASTERY, exaltation, prowess))
            if not self.forced:
                readings.append(self._read(Swap.PROWESS, mastery, exaltation))
        return readings

    def _read(self, swap: Swap, mastery: int, prowess: int) -> Reading:
        quality = mastery + self.bonus
        total = quality + prowess + self.score
        return Reading(swap, total, quality, prowess, success=total >= self.difficulty)

    def play(self, dice: Dice, enough: int = TOTAL_CAP) -> Outcome:
        outcomes = [reading.outcome for reading in self.readings(dice, enough)]
        return Outcome(
            max(one.value for one in outcomes), frozenset().union(*(one.events for one in outcomes))
        )

    @property
    def _setup(self) -> fast_odds.DiceSetup:
        return fast_odds.DiceSetup(
            explodes=not self.weakened, exalted=not self.constrained, forced=self.forced
        )

    @property
    def _needed(self) -> int:
        return self.difficulty - self.score - self.bonus

    def odds(self) -> Odds:
        shift = self.score + self.bonus
        totals = {total + shift: weight for total, weight in fast_odds.best_totals(self._setup).items()}
        odds = odds_of_total(totals, target=self.difficulty, lumped_from=TOTAL_CAP + shift)
        return replace(odds, events=odds.events | {"prowess": self.prowess_chance()})

    def prowess_chance(self) -> Fraction:
        return fast_odds.prowess(self._setup, self._needed)

    def variants(self) -> list[Variant]:
        return [
            *(
                Variant(msg("oltree.variant.forced", die=die), self.but(forced=die))
                for die in range(1, HIGHEST_PROWESS + 1)
                if not self.forced
            ),
            *([Variant(msg("oltree.variant.unforced"), self.but(forced=0))] if self.forced else []),
            Variant(
                msg("oltree.variant.free" if self.constrained else "oltree.variant.constrained"),
                self.but(constrained=not self.constrained),
            ),
            Variant(
                msg("oltree.variant.fit" if self.weakened else "oltree.variant.weakened"),
                self.but(weakened=not self.weakened),
            ),
        ]


class Attack(Vocation):
    """A Soldat roll against armour class, whose quality is the damage."""

    tag = "oltree.attack"

    least_damage: int = Field(1, ge=0, le=10, description="House rule: the least that a hit deals")
    hp: int | None = Field(None, ge=0, le=999, description="The target's hit points")

    def damage(self, reading: Reading) -> int:
        return max(self.least_damage, reading.quality) if reading.success else 0

    def damage_chances(self) -> dict[int, Fraction]:
        """The chance of each damage on a hit, when the reading of the highest quality is taken."""
        damages: dict[int, Fraction] = {}
        for die, chance in fast_odds.best_masteries(self._setup, self._needed).items():
            damage = max(self.least_damage, die + self.bonus)
            damages[damage] = damages.get(damage, 0) + chance
        return damages

    def mean_damage(self) -> float:
        return sum(damage * float(chance) for damage, chance in self.damage_chances().items())

    def remarks(self) -> list[Phrase]:
        remarks = [msg("oltree.remark.damage", mean=self.mean_damage())]
        if self.hp:
            drop = sum(chance for damage, chance in self.damage_chances().items() if damage >= self.hp)
            remarks.append(msg("remark.drop", chance=float(drop)))
        return remarks


class Save(Roll):
    """A vocation roll against 16."""

    tag = "oltree.save"
    events = Vocation.events

    score: Score
    bonus: Bonus = 0
    constrained: Constrained = False
    weakened: Weakened = False
    save_difficulty: int = Field(SAVE_DIFFICULTY, ge=0, le=40, description="House rule: the total to reach")

    @property
    def _vocation(self) -> Vocation:
        return Vocation(difficulty=self.save_difficulty, **without(dict(self), "save_difficulty"))

    def play(self, dice: Dice) -> Outcome:
        return self._vocation.play(dice)

    def odds(self) -> Odds:
        return self._vocation.odds()


class Patrol(Roll):
    """Two exploding d8: the higher, the greater and nearer the danger."""

    tag = "oltree.patrol"
    goal = "target"

    target: int = Field(ge=0, le=100, examples=[13], description="The total to reach")
    modifier: int = Field(0, ge=-20, le=40, description="Added to the dice")

    def play(self, dice: Dice, enough: int = TOTAL_CAP) -> Outcome:
        total = dice.exploding(SIDES, enough=enough) + dice.exploding(SIDES, enough=enough) + self.modifier
        return outcome(total, success=total >= self.target)

    def odds(self) -> Odds:
        pair = fast_odds.best_totals(fast_odds.DiceSetup(explodes=True, exalted=False, forced=0))
        totals = {total + self.modifier: weight for total, weight in pair.items()}
        return odds_of_total(totals, target=self.target, lumped_from=TOTAL_CAP + self.modifier)


ROLLS = (Vocation, Save, Patrol, Attack)
