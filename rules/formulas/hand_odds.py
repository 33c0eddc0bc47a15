"""The exact odds of what formulas read of a throw.

Only the readings that are asked for are told apart. Faces are dealt out one at a time, and hands that
read the same so far are merged, so twenty d10 take a few hundred steps.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby, product
from math import comb, lcm, prod
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.dice import notation
from rules.dice.enumeration import chances
from rules.dice.notation import tree
from rules.dice.notation.bounds import constant, most_explosions
from rules.dice.notation.term import ExplosionKind, Term
from rules.dice.source import Dice, DiceRoller
from rules.formulas.hand import Hand, is_counted, with_dice
from rules.formulas.tree import TOTAL, Variable

Readings = tuple[int, ...]
"""One value for each of the variables that were asked for."""

MOST_STEPS = 1_000_000
"""For the odds of one roll. A step takes about a microsecond."""
FEWEST_EXPLOSIONS = 20
"""Explosions are told apart up to this many, or more if more are likely enough to matter."""


class Budget:
    def __init__(self) -> None:
        self._left = MOST_STEPS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            message = "This roll can be made, but its odds are too much work. Use fewer or smaller dice."
            raise Refusal("roll_too_complex", message)


def reading_weights(
    throw: tree.Node, variables: Sequence[Variable], through: int, budget: Budget
) -> Mapping[Readings, int]:
    """Exploding dice are exact up to `through`. What lies further is counted just past it."""
    if all(variable.function == TOTAL for variable in variables):
        return {(total,): weight for total, weight in _total_weights(throw, through).items()}
    parts = _parts_of(throw, 1)
    if (
        parts is None
        or len({part.keep.highest for _, part in parts if isinstance(part, Term) and part.keep}) > 1
    ):
        return _weights_die_by_die(throw, variables, budget)
    pools = [_Pool(part, factor, through) for factor, part in parts if isinstance(part, Term)]
    added = sum(factor * part for factor, part in parts if isinstance(part, int))
    return _Dealing(pools, variables, budget).weights(added)


def _total_weights(throw: tree.Node, through: int) -> dict[int, int]:
    (found,) = notation.distributions([throw], through)
    weights = {int(total): weight for total, weight in found.weights.items()}
    tail = found.total - sum(weights.values())
    return weights | {max(through, *weights) + 1: tail} if tail else weights


def _parts_of(node: tree.Node, factor: int) -> list[tuple[int, Term | int]] | None:
    """The throw as a sum of multiples. None if it is not one, or if rank does not tell which dice count."""
    match node:
        case Term():
            is_clamped = node.minimum is not None or node.maximum is not None
            return None if node.explodes_once or (node.keep and is_clamped) else [(factor, node)]
        case _ if isinstance(number := constant(node), int):
            return [(factor, number)]
        case tree.Operation("+" | "-" as sign, left, right):
            first, second = _parts_of(left, factor), _parts_of(right, factor if sign == "+" else -factor)
            return None if first is None or second is None else first + second
        case tree.Operation("*", dice, tree.Number(times)) | tree.Operation("*", tree.Number(times), dice):
            return _parts_of(dice, factor * times)
        case tree.Labelled() | tree.Shorthand():
            return _parts_of(node.operand, factor)
    return None


def _weights_die_by_die(
    throw: tree.Node, variables: Sequence[Variable], budget: Budget
) -> dict[Readings, int]:
    def read(dice: Dice) -> Readings:
        def face(sides: int, _role: str) -> int:
            budget.spend(15)
            return dice.die(sides)

        return tuple(map(Hand.thrown(throw, DiceRoller(face)).read, variables))

    found = chances(read)
    total = lcm(*(chance.denominator for chance in found.values()))
    return {readings: int(chance * total) for readings, chance in found.items()}


class _Left(NamedTuple):
    """What is left to deal of one term."""

    dice: int
    exploded: int
    """The dice that show a face that explodes. They come on top of the term's own."""
    to_keep: int


class _Share(NamedTuple):
    """One way to deal a face."""

    left: tuple[_Left, ...]
    kept: int
    score: int
    ways: int


class _Pool:
    """One term of a throw, which counts `factor` times in the total."""

    def __init__(self, term: Term, factor: int, through: int) -> None:
        self.term, self._factor = term, factor
        explosion = term.explosion if term.compounds else None
        self.die = _total_weights(
            Term(1, term.sides, term.fudge, term.reroll, explosion, listed=term.listed), through
        )
        # The faces that add a die. Those of a compounding die only make its own face larger.
        self.exploding = range(0) if term.compounds or not term.count else term.triggers
        self._most = max(most_explosions(term), FEWEST_EXPLOSIONS) if self.exploding else 0

    def score(self, face: int) -> int:
        return self._factor * self.term.score(self.term.clamped(face))

    @property
    def most_lost(self) -> int:
        """A bound on how far below zero its part of the total can be, at any point of the dealing."""
        worst = max(0, -min(map(self.score, self.die)))
        return self.term.count * worst + self._most * (worst + abs(self._factor))

    @property
    def bits(self) -> int:
        """A bound on the size of the sum of its weights."""
        one_die = sum(self.die.values()).bit_length()
        return (self.term.count + self._most) * one_die * (2 if self.exploding else 1)

    def starts(self) -> list[_Share]:
        """One for each number of explosions. The last stands for that number or more."""
        term, count, most, triggers = self.term, self.term.count, self._most, len(self.exploding)
        stopping = (term.sides - triggers) ** count
        weights = [
            comb(count + n - 1, n) * triggers**n * stopping * term.sides ** (most - n) for n in range(most)
        ]
        weights.append(term.sides ** (count + most) - sum(weights) if most else 1)
        penetrates = term.explosion is not None and term.explosion.kind is ExplosionKind.PENETRATING
        return [
            # Dealing n exploded dice will multiply this weight by `triggers ** n`.
            _Share(
                (_Left(count, n, term.kept if term.keep else count + n),),
                0,
                -n * self._factor * penetrates,
                weight * triggers ** (most - n),
            )
            for n, weight in enumerate(weights)
        ]

    def shares(self, left: _Left, faces: list[int], undealt: set[int]) -> list[_Share]:
        weight, explodes = sum(self.die.get(face, 0) for face in faces), faces[0] in self.exploding
        later_exploding = len(undealt.intersection(self.exploding))
        later = sum(ways for face, ways in self.die.items() if face in undealt) - later_exploding
        available = left.exploded if explodes else left.dice
        is_last = not (later_exploding if explodes else later)
        found = []
        for dice in [0] if not weight else [available] if is_last else range(available + 1):
            kept, ways = min(dice, left.to_keep), comb(available, dice) * weight**dice
            after = _Left(
                left.dice - dice * (not explodes), left.exploded - dice * explodes, left.to_keep - kept
            )
            if not after.to_keep:
                # The faces of dropped dice change nothing.
                ways, after = ways * later**after.dice, _Left(0, 0, 0)
            found.append(_Share((after,), kept, kept * self.score(faces[0]), ways))
        return found


_States = dict[tuple[tuple[_Left, ...], tuple[int | None, ...]], int]
"""The weight of each pair of what is left to deal and what has been read so far."""


class _Dealing:
    """Deals out the faces of a throw, from the first to be kept to the last.

    A state has one weight for each total. They are packed side by side in one integer, so that adding
    to the total is a shift, and the total does not multiply the number of states.
    """

    def __init__(self, pools: list[_Pool], variables: Sequence[Variable], budget: Budget) -> None:
        self._pools, self._variables, self._budget = pools, variables, budget
        self._functions = {variable.function for variable in variables}
        self._bytes = sum(pool.bits for pool in pools) // 8 + 1 if TOTAL in self._functions else 0

    def weights(self, added: int) -> dict[Readings, int]:
        lowest, nothing_read = -sum(pool.most_lost for pool in self._pools), (None,) * len(self._variables)
        self._budget.spend(-lowest * self._bytes // 100)
        states: _States = {
            (start.left, nothing_read): self._scaled(1, start.ways, start.score - lowest)
            for start in self._combined([pool.starts() for pool in self._pools])
        }
        descending = all(pool.term.keep.highest for pool in self._pools if pool.term.keep)
        undealt = {face for pool in self._pools for face in pool.die}
        for _, alike in groupby(sorted(undealt, reverse=descending), self._what_tells_apart):
            faces = list(alike)
            undealt -= set(faces)
            states = self._dealt(states, faces, undealt)
        weights: dict[Readings, int] = defaultdict(int)
        for (_, read), packed in states.items():
            for total, weight in enumerate(self._unpacked(packed), lowest + added):
                if weight:
                    pairs = zip(self._variables, read, strict=True)
                    weights[tuple(total if one.function == TOTAL else n or 0 for one, n in pairs)] += weight
        return weights

    def _what_tells_apart(self, face: int) -> object:
        if self._functions != {"count"}:
            return face
        return [is_counted(one, face) for one in self._variables], [
            face in one.exploding for one in self._pools
        ]

    def _dealt(self, states: _States, faces: list[int], undealt: set[int]) -> _States:
        """The states after any number of dice has been given one of these faces."""

        @cache
        def shares(left: tuple[_Left, ...]) -> list[_Share]:
            return self._combined(
                [pool.shares(one, faces, undealt) for pool, one in zip(self._pools, left, strict=True)]
            )

        @cache
        def read_with(before: tuple[int | None, ...], kept: int) -> tuple[int | None, ...]:
            self._budget.spend(len(before))
            pairs = zip(self._variables, before, strict=True)
            return tuple(with_dice(one, so_far, faces[0], kept) for one, so_far in pairs) if kept else before

        after: _States = defaultdict(int)
        for (left, before), weight in states.items():
            for rest, kept, score, ways in shares(left):
                after[rest, read_with(before, kept)] += self._scaled(weight, ways, score)
        return after

    def _combined(self, by_pool: list[list[_Share]]) -> list[_Share]:
        self._budget.spend(6 * prod(map(len, by_pool)) + sum(len(pool.die) for pool in self._pools) // 5)
        return [
            _Share(
                tuple(one.left[0] for one in chosen),
                sum(one.kept for one in chosen),
                sum(one.score for one in chosen),
                prod(one.ways for one in chosen),
            )
            for chosen in product(*by_pool)
        ]

    def _scaled(self, packed: int, ways: int, score: int) -> int:
        shift = 8 * self._bytes * score
        self._budget.spend(1 + (packed.bit_length() * (2 + ways.bit_length() // 30) + abs(shift)) // 20_000)
        return packed * ways << shift if shift >= 0 else packed * ways >> -shift

    def _unpacked(self, packed: int) -> list[int]:
        if not self._bytes:
            return [packed]
        row = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
        self._budget.spend(len(row) // self._bytes)
        return [
            int.from_bytes(row[at : at + self._bytes], "little") for at in range(0, len(row), self._bytes)
        ]
