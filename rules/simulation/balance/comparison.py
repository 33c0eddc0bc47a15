"""The figures of some fights in each version of the rules, with the margin of their difference."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from rules.core.phrase import Text, msg
from rules.simulation.balance.bench import Trial
from rules.simulation.balance.estimates import Estimate, difference, estimate

Fights = Sequence[Sequence[Trial]]
"""One or more encounters, each played with the same dice."""


class Measure(StrEnum):
    """A field of `Trial`."""

    WON = "won"
    ROUNDS = "rounds"
    HARM = "harm"
    FALL = "fall"
    DEATH = "death"
    MAIMING = "maiming"
    STALLED = "stalled"


class Figure(NamedTuple):
    label: Text
    is_share: bool
    versions: tuple[Estimate | None, ...]
    """None for a version that lacks these fights."""
    difference: Estimate | None
    """The second version less the first."""
    is_same: bool
    """Whether the two agree in every fight."""

    @property
    def has_changed(self) -> bool:
        """By more than chance explains."""
        gap = self.difference
        return gap is not None and (gap.is_above(0) or gap.is_below(0))


def _figure(
    label: Text, read: Callable[[Trial], float], versions: Sequence[Fights], is_share: bool
) -> Figure:
    # Encounters share their dice, so those of one number make a single observation.
    samples = [[fmean(map(read, same_dice)) for same_dice in zip(*one, strict=True)] for one in versions]
    is_pair = len(samples) == 2 and all(samples)
    return Figure(
        label,
        is_share,
        tuple(estimate(one) if one else None for one in samples),
        difference(*samples) if is_pair else None,
        is_pair and samples[0] == samples[1],
    )


def figure(measure: Measure, versions: Sequence[Fights]) -> Figure:
    label = msg(f"workbench.measure.{measure}")
    return _figure(label, attrgetter(measure), versions, is_share=measure is not Measure.ROUNDS)


def figures(versions: Sequence[Fights]) -> list[Figure]:
    """Wins, then every other measure and cost that is not nil throughout."""

    def cost(name: str) -> Callable[[Trial], float]:
        return lambda trial: trial.costs[name].amount if name in trial.costs else 0

    trials = (trial for fights in versions for encounter in fights for trial in encounter)
    labels = {name: one.label for trial in trials for name, one in trial.costs.items()}
    wins, *others = (figure(measure, versions) for measure in Measure)
    others += [
        _figure(msg("workbench.cost", what=label), cost(name), versions, is_share=False)
        for name, label in labels.items()
    ]
    return [wins, *(one for one in others if any(each and each.mean for each in one.versions))]
