"""Rolls that are made only in play: an attack, a hidden modifier, and an opposed pool."""

from fractions import Fraction

from pydantic import Field

from rules.core.phrase import Phrase, msg
from rules.dice.odds import Outcome, outcome
from rules.dice.roll import ATTACKER, DEFENDER, contest
from rules.dice.source import Dice
from rules.games.praedonis.rolls import Duel, Pool, Simple, successes


class Attack(Pool):
    """An attack roll. Its value is the successes plus the weapon's points, or 0 for a miss."""

    tag = "praedonis.attack"
    goal = "armour"
    goal_text = "praedonis.goal.armour"

    points: int = Field(ge=0)
    armour: int = 0
    hunting: int = 0
    felled_by: int = 0

    def judge(self, made: int) -> Outcome:
        strength = made + self.points if made else 0
        return outcome(strength, success=self.damage(strength) > 0)

    def damage(self, strength: int) -> int:
        return strength - self.armour + self.hunting if strength > self.armour else 0

    def _damages(self) -> list[tuple[int, Fraction]]:
        return [(self.damage(value), chance) for value, chance in self.odds().distribution.items()]

    def mean_damage(self) -> float:
        return float(sum(damage * chance for damage, chance in self._damages()))

    def remarks(self) -> list[Phrase]:
        remarks = [msg("praedonis.remark.damage", mean=self.mean_damage())]
        if self.felled_by:
            drop = sum(chance for damage, chance in self._damages() if damage >= self.felled_by)
            remarks.append(msg("remark.drop", chance=float(drop)))
        return remarks


class HiddenModifierRoll(Simple):
    """A simple roll whose penalty only the GM knows."""

    tag = "praedonis.veiled"
    goal = "modifier"
    goal_text = "praedonis.goal.modifier"


class Contest(Duel):
    """Two pools whose dice do not cancel."""

    tag = "praedonis.contest"

    def play(self, dice: Dice) -> Outcome:
        return contest(successes(dice, self.attacker, ATTACKER), successes(dice, self.defender, DEFENDER))
