"""Throws: each reads real faces, and lists the outcomes that a rule can tell apart."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from math import comb
from typing import Generic, TypeVar

R = TypeVar("R")

NextFace = Callable[[int], int]
"""Gives the face of one more die with that many sides."""


class Mark(StrEnum):
    PLAIN = "plain"
    HIT = "hit"
    DROPPED = "dropped"


@dataclass(frozen=True, slots=True)
class Die:
    """A die as it fell. It has several faces when it exploded; `role` is a text key, or empty."""

    sides: int
    faces: tuple[int, ...]
    mark: Mark = Mark.PLAIN
    role: str = ""


class Throw(ABC, Generic[R]):
    @abstractmethod
    def fall(self, next_face: NextFace) -> tuple[R, list[Die]]:
        """What the rule is told, and every die for the journal."""

    @abstractmethod
    def weights(self) -> Mapping[R, int]:
        """Each distinct outcome, with an integer weight in proportion to its chance."""


@dataclass(frozen=True, slots=True)
class Single(Throw[int]):
    sides: int

    def fall(self, next_face: NextFace) -> tuple[int, list[Die]]:
        face = next_face(self.sides)
        return face, [Die(self.sides, (face,))]

    def weights(self) -> Mapping[int, int]:
        return dict.fromkeys(range(1, self.sides + 1), 1)


@dataclass(frozen=True, slots=True)
class Exploding(Throw[int]):
    """Thrown again and added on its top face. The weights count every total from `enough` up as `enough`."""

    sides: int
    enough: int

    def fall(self, next_face: NextFace) -> tuple[int, list[Die]]:
        faces = [next_face(self.sides)]
        while faces[-1] == self.sides:
            faces.append(next_face(self.sides))
        return sum(faces), [Die(self.sides, tuple(faces))]

    def weights(self) -> Mapping[int, int]:
        depth = self.enough // self.sides
        weights = {
            total: self.sides ** (depth - total // self.sides)
            for total in range(1, self.enough)
            if total % self.sides
        }
        return weights | {self.enough: self.sides ** (depth + 1) - sum(weights.values())}


@dataclass(frozen=True, slots=True)
class Successes(Throw[int]):
    """How many of the dice show `at_least` or more."""

    count: int
    sides: int
    at_least: int

    def fall(self, next_face: NextFace) -> tuple[int, list[Die]]:
        faces = [next_face(self.sides) for _ in range(self.count)]
        dice = [Die(self.sides, (face,), Mark.HIT if face >= self.at_least else Mark.PLAIN) for face in faces]
        return sum(face >= self.at_least for face in faces), dice

    def weights(self) -> Mapping[int, int]:
        misses = self.at_least - 1
        hits = self.sides - misses
        return {n: comb(self.count, n) * hits**n * misses ** (self.count - n) for n in range(self.count + 1)}
