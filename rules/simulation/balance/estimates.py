"""Means with their margins, and how sure a finding has to be."""

from collections.abc import Iterable
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from rules.simulation.tally import Z_95

SURE = 3
"""The standard errors by which a finding must clear its threshold, since a report asks many questions."""


class Estimate(NamedTuple):
    mean: float
    error: float
    """The standard error."""

    @property
    def margin(self) -> float:
        """At 95 %."""
        return Z_95 * self.error

    def is_above(self, threshold: float) -> bool:
        return self.mean - SURE * self.error > threshold

    def is_below(self, threshold: float) -> bool:
        return self.mean + SURE * self.error < threshold


def estimate(values: Iterable[float]) -> Estimate:
    """Of two values or more. If they are all alike, the error allows for one that would not have been."""
    sample = [float(value) for value in values]
    return Estimate(fmean(sample), stdev(sample) / sqrt(len(sample)) or 1 / len(sample))


def difference(before: Iterable[float], after: Iterable[float]) -> Estimate:
    """Fight by fight, which cancels the luck that both had."""
    return estimate(second - first for first, second in zip(before, after, strict=True))
