"""A distribution as integer weights over one total. They become fractions only in the final odds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import floor, lcm
from operator import mul, sub
from typing import NamedTuple, Self

from rules.dice.chances import chances_of
from rules.dice.notation.term import FaceCondition
from rules.dice.notation.tree import Exact
from rules.dice.odds import Odds

TAIL_ONE_IN = 10**9


class Distribution(NamedTuple):
    weights: dict[Exact, int]
    total: int
    unbounded_mean: float | None = None
    """Set when dice explode: `weights` then sum to less than `total`, and cannot give the mean."""

    @classmethod
    def of_row(cls, low: int, row: Iterable[int], total: int, mean: float | None = None) -> Self:
        """From the weight of every whole value, starting at `low`. Give `mean` only for exploding dice."""
        return cls({value: weight for value, weight in enumerate(row, low) if weight}, total, mean)

    @property
    def mean(self) -> float:
        return self._head_mean if self.unbounded_mean is None else self.unbounded_mean

    @property
    def _head_mean(self) -> float:
        return float(sum(map(mul, self.weights, self.weights.values())) / self.total)

    def mapped(self, function: Callable[[Exact], Exact]) -> "Distribution":
        """For exploding dice, the function must leave the values of the tail about where they are."""
        weights: dict[Exact, int] = defaultdict(int)
        for value, weight in self.weights.items():
            weights[function(value)] += weight
        mapped = Distribution(dict(weights), self.total)
        if self.unbounded_mean is None:
            return mapped
        return mapped._replace(unbounded_mean=self.unbounded_mean + (mapped._head_mean - self._head_mean))

    def raised_to(self, least: int) -> "Distribution":
        return self.mapped(lambda value: max(value, least))

    def cut_after(self, through: Exact) -> "Distribution":
        """For exploding dice, move the values past `through` to the tail: their weights may be incomplete."""
        if self.unbounded_mean is None:
            return self
        return self._replace(weights={value: w for value, w in self.weights.items() if value <= through})

    def combined(self, other: "Distribution", operation: Callable[[Exact, Exact], Exact]) -> "Distribution":
        """For exploding dice, the operation must be a sum, or have a constant on one side."""
        weights: dict[Exact, int] = defaultdict(int)
        for right, right_weight in other.weights.items():
            for left, left_weight in self.weights.items():
                weights[operation(left, right)] += left_weight * right_weight
        unbounded = self.unbounded_mean is not None or other.unbounded_mean is not None
        mean = float(operation(Fraction(self.mean), Fraction(other.mean))) if unbounded else None
        return Distribution(dict(weights), self.total * other.total, mean)

    def _row(self) -> tuple[int, list[int]]:
        low = int(min(self.weights))
        return low, [self.weights.get(value, 0) for value in range(low, int(max(self.weights)) + 1)]

    def plus(self, other: "Distribution", through: Exact) -> "Distribution":
        """A sum of whole values, faster than by `combined`. If it is endless, it stops at `through`."""
        (low, row), (other_low, other_row) = self._row(), other._row()
        low, length = low + other_low, len(row) + len(other_row) - 1
        mean = None
        if self.unbounded_mean is not None or other.unbounded_mean is not None:
            length, mean = min(length, max(0, floor(through) - low) + 1), self.mean + other.mean
        backwards, last = other_row[::-1], len(other_row) - 1
        sums = (
            sum(map(mul, row[max(0, at - last) : at + 1], backwards[max(0, last - at) :]))
            for at in range(length)
        )
        return Distribution.of_row(low, sums, self.total * other.total, mean)

    def plus_dice(self, count: int, faces: range) -> "Distribution":
        """Adds plain dice to whole values, each die as a window that slides over the running sums."""
        (low, row), sides = self._row(), len(faces)
        for _ in range(count):
            sums = list(accumulate(row + [0] * (sides - 1)))
            row = sums[:sides] + list(map(sub, sums[sides:], sums))
        mean = None if self.unbounded_mean is None else self.unbounded_mean + count * sum(faces) / sides
        return Distribution.of_row(low + count * faces[0], row, self.total * sides**count, mean)

    def at_least(self, target: int) -> Fraction:
        below = sum(weight for value, weight in self.weights.items() if value < target)
        return Fraction(self.total - below, self.total)

    def chance(self, condition: FaceCondition) -> Fraction:
        if condition.sign == ">=":
            return self.at_least(condition.number)
        return Fraction(
            sum(w for value, w in self.weights.items() if condition.holds(int(value))), self.total
        )

    def odds(self, success: FaceCondition | None = None) -> Odds:
        """The distribution of exploding dice stops as soon as the tail is small enough."""
        weights, tail = dict(sorted(self.weights.items())), 0
        if self.unbounded_mean is not None:
            weights, tail = self._head(weights)
        chances = chances_of([*weights.values(), tail], self.total)
        distribution = dict(zip(map(int, weights), map(chances.__getitem__, weights.values()), strict=True))
        if success is None:
            return Odds({}, distribution, chances[tail], self.mean)
        marked = {value: chance for value, chance in distribution.items() if success.holds(value)}
        events = {"success": self.chance(success)}
        return Odds(events, distribution, chances[tail], self.mean, marked)

    def _head(self, rising: dict[Exact, int]) -> tuple[dict[Exact, int], int]:
        """The first weights, until what is left is small enough, and what is left."""
        head, tail, small_tail = {}, self.total, -(-self.total // TAIL_ONE_IN)
        for value, weight in rising.items():
            head[value] = weight
            tail -= weight
            if tail < small_tail:
                break
        return head, tail


def mixture(distributions: Sequence[Distribution], shares: Sequence[Fraction]) -> Distribution:
    """The weighted average of several distributions."""
    parts = [(part, share) for part, share in zip(distributions, shares, strict=True) if share]
    total = lcm(*(part.total * share.denominator for part, share in parts))
    weights: dict[Exact, int] = defaultdict(int)
    for part, share in parts:
        scale = int(share * total / part.total)
        for value, weight in part.weights.items():
            weights[value] += weight * scale
    unbounded = any(part.unbounded_mean is not None for part, _ in parts)
    mean = sum(part.mean * share for part, share in parts) if unbounded else None
    return Distribution(dict(weights), total, mean)
