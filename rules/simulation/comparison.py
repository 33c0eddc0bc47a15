"""The difference between two series of fights that were played with the same dice."""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from rules.simulation.fights import FightResult
from rules.simulation.tally import Z_95


class Difference(NamedTuple):
    mean: float
    margin: float
    """At 95 %."""


def paired(
    before: Sequence[FightResult],
    after: Sequence[FightResult],
    measure: Callable[[FightResult], float] = lambda fight: fight.won,
) -> Difference:
    """How much higher the measure is in `after`. Both need the same seed, and at least two fights."""
    gaps = [float(measure(second)) - measure(first) for first, second in zip(before, after, strict=True)]
    return Difference(fmean(gaps), Z_95 * stdev(gaps) / sqrt(len(gaps)))
