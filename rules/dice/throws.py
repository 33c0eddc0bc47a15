"""Kinds of throw. Each can be rolled, and can list its distinct outcomes with their weights."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from math import comb
from typing import Generic, TypeVar

from rules.core.phrase import Bilingual, Name, Text, msg

R = TypeVar("R")
S = TypeVar("S", bound=Hashable)

NextFace = Callable[[int], int]
"""Gives the face of one more die with that many sides."""

FUDGE = "dice.die.fudge"
"""The role of a Fudge die: a d3 whose faces 1, 2 and 3 show −1, 0 and +1."""
FUDGE_SHIFT = -2
_LISTED = "dice.die.listed"
_NAMED = "dice.die.named"


def role_of_listed_die(faces: Sequence[int]) -> str:
    """The role of a die such as `d{0,0,1,2}`: a text key, a colon, and what its faces show."""
    return f"{_LISTED}:{','.join(map(str, faces))}"


def role_of_named_die(name: Name) -> str:
    """The role of the dice of a throw that a game's author named."""
    return "\n".join([f"{_NAMED}:{name}", *([] if isinstance(name, str) else [name.fr])])


def role_name(role: str) -> Text:
    key, _, given = role.partition(":")
    english, _, french = given.partition("\n")
    return Bilingual(fr=french or english, en=english) if key == _NAMED else msg(key)


def role_key(role: str) -> str:
    """The key of the text that names a role."""
    return role.partition(":")[0]


def shown_faces(sides: int, role: str) -> Sequence[int]:
    """What a person reads on faces 1, 2, 3… of a die."""
    if role.startswith(f"{_LISTED}:"):
        return [int(face) for face in role.partition(":")[2].split(",")]
    first = 1 + FUDGE_SHIFT if role == FUDGE else 1
    return range(first, first + sides)


class Mark(StrEnum):
    PLAIN = "plain"
    HIT = "hit"
    DROPPED = "dropped"


@dataclass(frozen=True, slots=True)
class Die:
    """A rolled die. It has several faces if it exploded. `role_key` gives the text key of its role."""

    sides: int
    faces: tuple[int, ...]
    mark: Mark = Mark.PLAIN
    role: str = ""

    @property
    def shown(self) -> tuple[int, ...]:
        """The faces as a person reads them."""
        if role_key(self.role) not in (FUDGE, _LISTED):
            return self.faces
        shown = shown_faces(self.sides, self.role)
        return tuple(shown[face - 1] for face in self.faces)


class Throw(ABC, Generic[R]):
    @abstractmethod
    def roll(self, next_face: NextFace) -> tuple[R, list[Die]]:
        """Roll the throw. Return the result for the rule, and every die for the journal."""

    @abstractmethod
    def weights(self) -> Mapping[R, int]:
        """Each distinct outcome, with an integer weight in proportion to its chance."""

    @property
    def batch_size(self) -> int:
        """How many real dice can be entered together, because no face changes which die comes next."""
        return 1


@dataclass(frozen=True, slots=True)
class PoolThrow(Throw[R]):
    count: int
    sides: int

    @property
    def batch_size(self) -> int:
        return self.count


@dataclass(frozen=True, slots=True)
class Single(Throw[int]):
    sides: int

    def roll(self, next_face: NextFace) -> tuple[int, list[Die]]:
        face = next_face(self.sides)
        return face, [_marked(self.sides, face, None)]

    def weights(self) -> Mapping[int, int]:
        return dict.fromkeys(range(1, self.sides + 1), 1)


@dataclass(frozen=True, slots=True)
class Exploding(Throw[int]):
    """A die that is rerolled and added on its top face. In the odds, totals are capped at `enough`."""

    sides: int
    enough: int

    def roll(self, next_face: NextFace) -> tuple[int, list[Die]]:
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
class Successes(PoolThrow[int]):
    """How many of the dice show `at_least` or more."""

    at_least: int

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1 - self.at_least) / self.sides

    def roll(self, next_face: NextFace) -> tuple[int, list[Die]]:
        dice = [_marked(self.sides, next_face(self.sides), self.at_least) for _ in range(self.count)]
        return [die.mark for die in dice].count(Mark.HIT), dice

    def weights(self) -> Mapping[int, int]:
        misses = self.at_least - 1
        hits = self.sides - misses
        return {n: comb(self.count, n) * hits**n * misses ** (self.count - n) for n in range(self.count + 1)}


@dataclass(frozen=True, slots=True)
class OutcomeTable(Throw[R]):
    """One die read on a table that has a row for each face. It is marked as a hit from `hit_from` up."""

    rows: tuple[R, ...]
    hit_from: int | None = None

    def roll(self, next_face: NextFace) -> tuple[R, list[Die]]:
        face = next_face(len(self.rows))
        return self.rows[face - 1], [_marked(len(self.rows), face, self.hit_from)]

    def weights(self) -> Mapping[R, int]:
        return Counter(self.rows)


@dataclass(frozen=True, slots=True)
class KeepOne(PoolThrow[int]):
    """The highest of the dice, or the lowest."""

    lowest: bool = False

    def roll(self, next_face: NextFace) -> tuple[int, list[Die]]:
        faces = [next_face(self.sides) for _ in range(self.count)]
        kept = faces.index(min(faces) if self.lowest else max(faces))
        return faces[kept], [
            _marked(self.sides, face, None) if index == kept else Die(self.sides, (face,), Mark.DROPPED)
            for index, face in enumerate(faces)
        ]

    def weights(self) -> Mapping[int, int]:
        worst_first = range(self.sides, 0, -1) if self.lowest else range(1, self.sides + 1)
        return {face: (rank + 1) ** self.count - rank**self.count for rank, face in enumerate(worst_first)}


@dataclass(frozen=True, slots=True)
class Unordered(PoolThrow[R]):
    """A small pool whose order does not matter. `read` gets its faces, the highest first."""

    read: Callable[[tuple[int, ...]], R]
    hit_from: int | None = None

    def roll(self, next_face: NextFace) -> tuple[R, list[Die]]:
        faces = [next_face(self.sides) for _ in range(self.count)]
        dice = [_marked(self.sides, face, self.hit_from) for face in faces]
        return self.read(tuple(sorted(faces, reverse=True))), dice

    def weights(self) -> Mapping[R, int]:
        partial_rolls: list[tuple[tuple[int, ...], int]] = [((), 1)]
        for face in range(self.sides, 1, -1):
            partial_rolls = [
                (faces + (face,) * more, ways * comb(self.count - len(faces), more))
                for faces, ways in partial_rolls
                for more in range(self.count - len(faces) + 1)
            ]
        weights: dict[R, int] = defaultdict(int)
        for faces, ways in partial_rolls:
            weights[self.read(faces + (1,) * (self.count - len(faces)))] += ways
        return weights


@dataclass(frozen=True, slots=True)
class Rounds(Throw[int], Generic[S, R]):
    """Repeat a throw until `advance` returns None. The result is that round, or 0 after `limit` rounds."""

    throw: Throw[R]
    advance: Callable[[S, R], S | None]
    start: S
    limit: int

    def roll(self, next_face: NextFace) -> tuple[int, list[Die]]:
        state = self.start
        thrown: list[Die] = []
        for number in range(1, self.limit + 1):
            result, dice = self.throw.roll(next_face)
            thrown += dice
            if (after := self.advance(state, result)) is None:
                return number, thrown
            state = after
        return 0, thrown

    def weights(self) -> Mapping[int, int]:
        results = self.throw.weights()
        total = sum(results.values())
        moves: dict[S, dict[S | None, int]] = {}
        under_way = {self.start: 1}
        weights = {}
        for number in range(1, self.limit + 1):
            reached: dict[S | None, int] = defaultdict(int)
            for state, weight in under_way.items():
                if state not in moves:
                    moves[state] = defaultdict(int)
                    for result, ways in results.items():
                        moves[state][self.advance(state, result)] += ways
                for after, ways in moves[state].items():
                    reached[after] += weight * ways
            weights[number] = reached[None] * total ** (self.limit - number)
            under_way = {state: weight for state, weight in reached.items() if state is not None}
        return weights | {0: sum(under_way.values())}


@lru_cache(maxsize=1024)
def _marked(sides: int, face: int, hit_from: int | None) -> Die:
    return Die(sides, (face,), Mark.HIT if hit_from is not None and face >= hit_from else Mark.PLAIN)
