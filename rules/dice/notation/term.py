"""A term: equal dice, and what is done to them. `str` gives its canonical spelling."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.dice.throws import FUDGE_SHIFT


class Condition(NamedTuple):
    sign: str
    """One of `=`, `>=` and `<=`."""
    number: int

    def holds(self, value: int) -> bool:
        if self.sign == "=":
            return value == self.number
        return value >= self.number if self.sign == ">=" else value <= self.number

    def among(self, faces: range) -> range:
        start = faces.start if self.sign == "<=" else max(faces.start, self.number)
        stop = faces.stop if self.sign == ">=" else min(faces.stop, self.number + 1)
        return range(start, stop)

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


class Reroll(NamedTuple):
    when: Condition
    repeated: bool


class Explosion(NamedTuple):
    when: Condition
    compounds: bool
    """The new face adds to the same die, where otherwise it is a new die."""


class Keep(NamedTuple):
    dice: int
    highest: bool


@dataclass(frozen=True, slots=True)
class Term:
    count: int
    sides: int
    fudge: bool = False
    reroll: Reroll | None = None
    explosion: Explosion | None = None
    minimum: int | None = None
    maximum: int | None = None
    keep: Keep | None = None
    counted: Condition | None = None

    @property
    def faces(self) -> range:
        first = 1 + FUDGE_SHIFT if self.fudge else 1
        return range(first, first + self.sides)

    @property
    def triggers(self) -> range:
        """The faces that explode."""
        return self.explosion.when.among(self.faces) if self.explosion else range(0)

    @property
    def kept(self) -> int:
        return self.keep.dice if self.keep else self.count

    @property
    def plain(self) -> bool:
        """Whether the dice are just added up."""
        return self == Term(self.count, self.sides, self.fudge)

    @property
    def endless(self) -> bool:
        """Whether explosions can raise the result without limit."""
        if not self.explosion or not self.kept:
            return False
        if not self.counted:
            return True
        return not self.explosion.compounds and bool(self.counted.among(self.triggers))

    def clamped(self, value: int) -> int:
        if self.minimum is not None and value < self.minimum:
            return self.minimum
        return self.maximum if self.maximum is not None and value > self.maximum else value

    def __str__(self) -> str:
        def unless_default(condition: Condition, face: int) -> str:
            return "" if condition == ("=", face) else str(condition)

        text = f"{self.count}d{'F' if self.fudge else self.sides}"
        if self.reroll:
            text += ("rr" if self.reroll.repeated else "ro") + unless_default(self.reroll.when, self.faces[0])
        if self.explosion:
            text += "!!" if self.explosion.compounds else "!"
            text += unless_default(self.explosion.when, self.faces[-1])
        if self.minimum is not None:
            text += f"min{self.minimum}"
        if self.maximum is not None:
            text += f"max{self.maximum}"
        if self.keep:
            text += f"{'kh' if self.keep.highest else 'kl'}{self.keep.dice}"
        return f"{text}cs{self.counted}" if self.counted else text
