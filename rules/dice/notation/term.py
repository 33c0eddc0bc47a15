"""A term: equal dice, and what is done to them. `str` gives its canonical spelling."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from rules.dice.throws import FUDGE_SHIFT

DIGIT_DICE = (66, 666)
"""These dice are rolled as one d6 for each digit."""


class FaceCondition(NamedTuple):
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
    when: FaceCondition
    repeated: bool


class ExplosionKind(StrEnum):
    NEW_DIE = "!"
    SAME_DIE = "!!"
    PENETRATING = "!p"
    """Each new die counts one less."""
    ONCE = "xo"
    """The new die does not explode."""


class Explosion(NamedTuple):
    when: FaceCondition
    kind: ExplosionKind


class Keep(NamedTuple):
    dice: int
    highest: bool

    def __str__(self) -> str:
        return f"{'kh' if self.highest else 'kl'}{self.dice}"


class Sort(StrEnum):
    ASCENDING = "s"
    DESCENDING = "sd"


class Term(NamedTuple):
    count: int  # type: ignore[assignment]
    sides: int
    fudge: bool = False
    reroll: Reroll | None = None
    explosion: Explosion | None = None
    minimum: int | None = None
    maximum: int | None = None
    keep: Keep | None = None
    counted: FaceCondition | None = None
    failed: FaceCondition | None = None
    """Each die that meets it takes one from the count."""
    sort: Sort | None = None
    listed: tuple[int, ...] = ()
    """The faces, in rising order, if they were given one by one. Such dice neither reroll nor explode."""

    @property
    def face_range(self) -> range:
        first = 1 + FUDGE_SHIFT if self.fudge else 1
        return range(first, first + self.sides)

    @property
    def faces(self) -> Sequence[int]:
        return self.listed or self.face_range

    @property
    def values(self) -> set[int]:
        """What one throw of a die can be worth."""
        return set(map(self.clamped, self.faces))

    @property
    def compounds(self) -> bool:
        return self.explosion is not None and self.explosion.kind is ExplosionKind.SAME_DIE

    @property
    def explodes_once(self) -> bool:
        return self.explosion is not None and self.explosion.kind is ExplosionKind.ONCE

    @property
    def triggers(self) -> range:
        """The faces that explode."""
        return self.explosion.when.among(self.face_range) if self.explosion else range(0)

    @property
    def kept(self) -> int:
        return self.keep.dice if self.keep else self.count

    @property
    def plain(self) -> bool:
        """Whether the dice are just added up."""
        return self == Term(self.count, self.sides, self.fudge)

    @property
    def unbounded(self) -> bool:
        """Whether explosions can raise the result without limit."""
        if not self.explosion or self.explodes_once or not self.kept:
            return False
        if not self.counted:
            return True
        return not self.compounds and bool(self.counted.among(self.triggers))

    def clamped(self, value: int) -> int:
        if self.minimum is not None and value < self.minimum:
            return self.minimum
        return self.maximum if self.maximum is not None and value > self.maximum else value

    def score(self, value: int) -> int:
        """What a kept die adds to the term."""
        if not self.counted:
            return value
        return self.counted.holds(value) - (self.failed is not None and self.failed.holds(value))

    def splits(self, condition: FaceCondition) -> bool:
        """Whether some faces meet the condition, and some do not."""
        return len(set(map(condition.holds, self.values))) > 1

    def _sides_spelt(self) -> str:
        if self.listed:
            return f"{{{','.join(map(str, self.listed))}}}"
        return "F" if self.fudge else f"[1..{self.sides}]" if self.sides in DIGIT_DICE else str(self.sides)

    def __str__(self) -> str:
        def unless_default(condition: FaceCondition, face: int) -> str:
            return "" if condition == ("=", face) and face > 0 else str(condition)

        text = f"{self.count}d{self._sides_spelt()}"
        if self.reroll:
            text += ("rr" if self.reroll.repeated else "ro") + unless_default(self.reroll.when, self.faces[0])
        if self.explosion:
            text += self.explosion.kind + unless_default(self.explosion.when, self.faces[-1])
        if self.minimum is not None:
            text += f"min{self.minimum}"
        if self.maximum is not None:
            text += f"max{self.maximum}"
        if self.keep:
            text += str(self.keep)
        if self.counted:
            text += f"cs{self.counted}" + (f"df{self.failed}" if self.failed else "")
        return text + (self.sort or "")
