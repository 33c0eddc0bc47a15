"""Rolls that are made only in play: an opposed test, an attack, an effect across sizes, a plain sum."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from pydantic import Field

from rules.core.phrase import Phrase, msg
from rules.dice.enumeration import chances
from rules.dice.notation.expression import Expression
from rules.dice.odds import Odds, Outcome, outcome
from rules.dice.roll import Roll
from rules.dice.source import Dice
from rules.games.soulstack.rolls import SIDES, Effect, SkillTest
from rules.games.soulstack.sizes import scaled

EASIEST, HARDEST = -20, 40


def bounded(difficulty: int) -> int:
    return min(max(difficulty, EASIEST), HARDEST)


@lru_cache(maxsize=512)
def scores(test: SkillTest) -> Mapping[int, Fraction]:
    return test.odds().distribution


@lru_cache(maxsize=2048)
def reaches(test: SkillTest, difficulty: int) -> float:
    return float(sum(chance for score, chance in scores(test).items() if score >= difficulty))


@lru_cache(maxsize=2048)
def beats(test: SkillTest, rival: SkillTest, edge: int) -> float:
    """The chance of a score that is at least `edge` above the rival's."""
    return sum(float(chance) * reaches(test, score + edge) for score, chance in scores(rival).items())


class Contest(SkillTest):
    """The rival throws first, and their score plus `edge` is the difficulty."""

    tag = "soulstack.contest"
    goal = None

    rival: SkillTest
    edge: int = 1

    def facing(self, score: int) -> SkillTest:
        return self.plain.but(difficulty=bounded(score + self.edge))

    def play(self, dice: Dice) -> Outcome:
        return self.facing(self.rival.play(dice).value).play(dice)

    def odds(self) -> Odds:
        odds, rival = self.plain.odds(), scores(self.rival)
        marked = {
            own: chance * sum(other for score, other in rival.items() if own >= bounded(score + self.edge))
            for own, chance in odds.distribution.items()
        }
        marked = {score: chance for score, chance in marked.items() if chance}
        return replace(odds, events=odds.events | {"success": Fraction(sum(marked.values()))}, marked=marked)


class Impact(Effect):
    """An effect on something of another size."""

    tag = "soulstack.impact"

    sizes: int = Field(0, ge=-7, le=7, description="How many sizes smaller the target is")
    rounds_down: bool = True

    def play(self, dice: Dice) -> Outcome:
        return outcome(scaled(super().play(dice).value, self.sizes, rounds_down=self.rounds_down))


class Attack(SkillTest):
    """A skill test whose odds include the damage of a hit and the target's possible opposition."""

    tag = "soulstack.attack"

    impact: Impact
    hp: int | None = None
    wound_hp: int = Field(0, description="The hit points that one more critical wound would take")
    wound_needs_damage: bool = False
    parry: SkillTest | None = None
    edge: int = 1

    def facing(self, score: int) -> "Attack":
        return self.but(difficulty=bounded(score + self.edge), parry=None)

    def blows(self) -> dict[tuple[int, bool], Fraction]:
        """The chance of a hit with each damage, critical or not."""
        hits: dict[bool, Fraction] = defaultdict(Fraction)
        for result, chance in chances(self.play).items():
            if "success" in result.events:
                hits["critical" in result.events] += chance
        return {
            (damage, critical): hit * chance
            for critical, hit in hits.items()
            for damage, chance in self.impact.but(critical=critical).odds().distribution.items()
        }

    def remarks(self) -> list[Phrase]:
        blows = self.blows()
        mean = sum(damage * chance for (damage, _), chance in blows.items())
        remarks = [msg("soulstack.remark.damage", mean=float(mean))]
        if self.hp:
            drop = sum(
                chance
                for (damage, critical), chance in blows.items()
                if damage + critical * self.wound_hp >= self.hp and (damage or not self.wound_needs_damage)
            )
            remarks.append(msg("remark.drop", chance=float(drop)))
        if self.parry:
            remarks.append(msg("soulstack.remark.opposed", chance=beats(self.plain, self.parry, self.edge)))
        return remarks


class Total(Roll):
    """Initiative, or a generator's output."""

    tag = "soulstack.total"
    events = ()

    dice: int = Field(ge=1, le=10)
    bonus: int = 0

    def play(self, dice: Dice) -> Outcome:
        return outcome(sum(dice.die(SIDES) for _ in range(self.dice)) + self.bonus)

    def odds(self) -> Odds:
        return Expression(expression=f"{self.dice}d{SIDES}+{self.bonus}").odds()
