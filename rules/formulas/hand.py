"""A throw that has fallen, and what a formula can read of it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeVar, cast

from rules.dice import notation
from rules.dice.notation import tree
from rules.dice.source import Dice, DiceRoller, DiceSelector
from rules.dice.throws import Die, Mark, NextFace, Throw
from rules.formulas.tree import TOTAL, Variable

R = TypeVar("R")


class Hand(NamedTuple):
    total: int
    faces: tuple[int, ...]
    """Of the kept dice. A die that compounds shows the sum of its faces."""

    @classmethod
    def thrown(cls, throw: tree.Node, dice: Dice, role: str = "") -> Self:
        recorder = _Recorder(dice)
        total = notation.total(throw, recorder, role)
        return cls(total, tuple(sum(die.shown) for die in recorder.thrown if die.mark is not Mark.DROPPED))

    def read(self, variable: Variable) -> int:
        if variable.function == TOTAL:
            return self.total
        so_far = None
        for face, dice in Counter(self.faces).items():
            so_far = with_dice(variable, so_far, face, dice)
        return so_far or 0


def with_dice(variable: Variable, so_far: int | None, face: int, dice: int) -> int | None:
    """A reading after some more dice, which are all those that show this face."""
    match variable.function:
        case "highest":
            return face if so_far is None else max(so_far, face)
        case "lowest":
            return face if so_far is None else min(so_far, face)
        case "matching":
            return max(so_far or 0, dice)
        case "count":
            return (so_far or 0) + dice * is_counted(variable, face)
    return None


def is_counted(variable: Variable, face: int) -> bool:
    low, high = cast(tuple[int, int], variable.operands)
    return low <= face <= high


class _Recorder(DiceRoller):
    """Keeps the dice that another source throws, since the forecast's source keeps none."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.thrown = []

    def throw(self, throw: Throw[R], role: str = "") -> R:
        return self._dice.throw(_Recorded(throw, role, self.thrown), role)

    def drop(self, choice: DiceSelector, *, among_last: int) -> None:
        super().drop(choice, among_last=among_last)
        self._dice.drop(choice, among_last=among_last)


@dataclass(frozen=True)
class _Recorded(Throw[R]):
    throw: Throw[R]
    role: str
    record: list[Die]

    @property
    def batch_size(self) -> int:
        return self.throw.batch_size

    def roll(self, next_face: NextFace) -> tuple[R, list[Die]]:
        result, dice = self.throw.roll(next_face)
        self.record.extend(Die(die.sides, die.faces, die.mark, self.role) for die in dice)
        return result, dice

    def weights(self) -> Mapping[R, int]:
        raise TypeError("The odds of a hand come from `reading_weights`.")
