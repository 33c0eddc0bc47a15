"""Where a rule gets its dice: a random generator, faces read off real dice, or an enumeration."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from random import Random, SystemRandom
from typing import TypeVar

from rules.dice.throws import Die, Exploding, Single, Successes, Throw

R = TypeVar("R")

FaceSource = Callable[[int, str], int]
"""Gives the face of a die, from its sides and its role."""


class Dice(ABC):
    @abstractmethod
    def throw(self, throw: Throw[R], role: str = "") -> R: ...

    def die(self, sides: int, role: str = "") -> int:
        return self.throw(Single(sides), role)

    def exploding(self, sides: int, *, enough: int, role: str = "") -> int:
        return self.throw(Exploding(sides, enough), role)

    def successes(self, count: int, *, sides: int, at_least: int, role: str = "") -> int:
        return self.throw(Successes(count, sides, at_least), role)


class Cup(Dice):
    """Dice that really fall, each of which is kept in `thrown`."""

    def __init__(self, source: FaceSource) -> None:
        self._source = source
        self.thrown: list[Die] = []

    def throw(self, throw: Throw[R], role: str = "") -> R:
        result, dice = throw.fall(lambda sides: self._source(sides, role))
        self.thrown += [replace(die, role=role) for die in dice] if role else dice
        return result


def random_faces(seed: int | None = None) -> FaceSource:
    generator = SystemRandom() if seed is None else Random(seed)
    return lambda sides, _role: generator.randint(1, sides)
