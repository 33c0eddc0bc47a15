"""Rolling an expression: each term is a throw, which keeps every die that fell."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import floor

from rules.dice.notation import limits
from rules.dice.notation.exact import spreads
from rules.dice.notation.term import Term
from rules.dice.notation.tree import Node, evaluate
from rules.dice.source import Dice
from rules.dice.throws import FUDGE, Die, Mark, NextFace, Throw
from rules.refusal import Refusal


def total(node: Node, dice: Dice, role: str = "") -> int:
    """The expression's value, rounded down once."""
    return floor(evaluate(node, lambda term: dice.throw(TermThrow(term), FUDGE if term.fudge else role)))


@dataclass(frozen=True, slots=True)
class TermThrow(Throw[int]):
    term: Term

    @property
    def hand(self) -> int:
        return 1 if self.term.reroll or self.term.explosion or self.term.fudge else self.term.count

    def fall(self, next_face: NextFace) -> tuple[int, list[Die]]:
        term, draw = self.term, self._within_budget(next_face)
        dice = [die for _ in range(term.count) for die in self._one_die(draw)]
        values = {
            place: term.clamped(sum(term.faces[face - 1] for face in die.faces))
            for place, die in enumerate(dice)
            if die.mark is not Mark.DROPPED
        }
        if term.keep:
            for place in sorted(values, key=values.__getitem__, reverse=term.keep.highest)[term.kept :]:
                dice[place] = replace(dice[place], mark=Mark.DROPPED)
                del values[place]
        if not term.counted:
            return sum(values.values()), dice
        hits = [place for place, value in values.items() if term.counted.holds(value)]
        for place in hits:
            dice[place] = replace(dice[place], mark=Mark.HIT)
        return len(hits), dice

    def _one_die(self, draw: Callable[[], int]) -> list[Die]:
        """A die with what follows from it: its rerolls, or its explosions."""
        term, faces = self.term, [draw()]
        if term.reroll:
            while term.reroll.when.holds(term.faces[faces[-1] - 1]) and (
                term.reroll.repeated or not faces[1:]
            ):
                faces.append(draw())
            return [
                *(Die(term.sides, (face,), Mark.DROPPED) for face in faces[:-1]),
                Die(term.sides, (faces[-1],)),
            ]
        while term.explosion and term.explosion.when.holds(term.faces[faces[-1] - 1]):
            faces.append(draw())
        if term.explosion and term.explosion.compounds:
            return [Die(term.sides, tuple(faces))]
        return [Die(term.sides, (face,)) for face in faces]

    def _within_budget(self, next_face: NextFace) -> Callable[[], int]:
        budget = iter(range(limits.FACES_ROLLED))

        def draw() -> int:
            if next(budget, None) is None:
                message = "'{term}' keeps rolling: the limit is {limit} dice, with rerolls and explosions."
                raise Refusal("runaway_roll", message, term=str(self.term), limit=limits.FACES_ROLLED)
            return next_face(self.term.sides)

        return draw

    def weights(self) -> Mapping[int, int]:
        """The tail of exploding dice counts as one value, just past the others."""
        (spread,) = spreads([self.term])
        weights = {int(value): weight for value, weight in spread.weights.items()}
        return weights | {max(weights) + 1: spread.total - sum(weights.values())}
