"""A distribution as whole weights over one total, which turn into fractions only at the edge."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import lcm
from operator import sub

from rules.dice.notation.tree import Exact
from rules.dice.odds import Odds

TAIL_ONE_IN = 10**9


@dataclass(frozen=True, slots=True)
class Spread:
    weights: dict[Exact, int]
    total: int
    endless_mean: float | None = None
    """Set when dice explode: `weights` then stop short of `total`, and cannot give the mean."""

    @property
    def mean(self) -> float:
        return self._expected(lambda value: value) if self.endless_mean is None else self.endless_mean

    def _expected(self, function: Callable[[Exact], Exact]) -> float:
        return float(sum(function(value) * weight for value, weight in self.weights.items()) / self.total)

    def mapped(self, function: Callable[[Exact], Exact]) -> "Spread":
        """For exploding dice, the function must leave the values of the tail about where they are."""
        weights: dict[Exact, int] = defaultdict(int)
        for value, weight in self.weights.items():
            weights[function(value)] += weight
        if self.endless_mean is None:
            return Spread(dict(weights), self.total)
        shift = self._expected(lambda value: function(value) - value)
        return Spread(dict(weights), self.total, self.endless_mean + shift)

    def raised_to(self, least: int) -> "Spread":
        return self.mapped(lambda value: max(value, least))

    def cut_after(self, through: Exact) -> "Spread":
        return replace(self, weights={value: w for value, w in self.weights.items() if value <= through})

    def combined(self, other: "Spread", operation: Callable[[Exact, Exact], Exact]) -> "Spread":
        """For exploding dice, the operation must be a sum, or have a constant on one side."""
        weights: dict[Exact, int] = defaultdict(int)
        for right, right_weight in other.weights.items():
            for left, left_weight in self.weights.items():
                weights[operation(left, right)] += left_weight * right_weight
        endless = self.endless_mean is not None or other.endless_mean is not None
        mean = float(operation(Fraction(self.mean), Fraction(other.mean))) if endless else None
        return Spread(dict(weights), self.total * other.total, mean)

    def plus_dice(self, count: int, faces: range) -> "Spread":
        """Adds plain dice to whole values, each die as a window that slides over the running sums."""
        low, sides = int(min(self.weights)), len(faces)
        row = [self.weights.get(value, 0) for value in range(low, int(max(self.weights)) + 1)]
        for _ in range(count):
            sums = list(accumulate(row + [0] * (sides - 1)))
            row = sums[:sides] + list(map(sub, sums[sides:], sums))
        mean = None if self.endless_mean is None else self.endless_mean + count * sum(faces) / sides
        weights: dict[Exact, int] = {value: w for value, w in enumerate(row, low + count * faces[0]) if w}
        return Spread(weights, self.total * sides**count, mean)

    def at_least(self, target: int) -> Fraction:
        below = sum(weight for value, weight in self.weights.items() if value < target)
        return Fraction(self.total - below, self.total)

    def odds(self, target: int | None = None) -> Odds:
        """The distribution of exploding dice stops as soon as the tail is small enough."""
        small_tail = 1 if self.endless_mean is None else -(-self.total // TAIL_ONE_IN)
        tail = self.total
        distribution: dict[int, Fraction] = {}
        reduced: dict[int, Fraction] = {}  # Reducing is the costly part, and sums of dice are symmetric.
        for value, weight in sorted(self.weights.items()):
            if weight not in reduced:
                reduced[weight] = Fraction(weight, self.total)
            distribution[int(value)] = reduced[weight]
            tail -= weight
            if tail < small_tail:
                break
        if target is None:
            return Odds({}, distribution, Fraction(tail, self.total), self.mean)
        marked = {value: chance for value, chance in distribution.items() if value >= target}
        events = {"success": self.at_least(target)}
        return Odds(events, distribution, Fraction(tail, self.total), self.mean, marked)


def mixture(spreads: Sequence[Spread], shares: Sequence[Fraction]) -> Spread:
    """One of the spreads, each taken with its share of the chance."""
    parts = [(spread, share) for spread, share in zip(spreads, shares, strict=True) if share]
    total = lcm(*(spread.total * share.denominator for spread, share in parts))
    weights: dict[Exact, int] = defaultdict(int)
    for spread, share in parts:
        scale = int(share * total / spread.total)
        for value, weight in spread.weights.items():
            weights[value] += weight * scale
    endless = any(spread.endless_mean is not None for spread, _ in parts)
    mean = sum(spread.mean * share for spread, share in parts) if endless else None
    return Spread(dict(weights), total, mean)
