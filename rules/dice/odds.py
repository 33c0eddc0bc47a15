"""What a roll can give, and how likely each result is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

from rules.dice import display
from rules.dice.chances import chances_of

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


class Outcome(NamedTuple):
    value: int
    events: frozenset[str]


def outcome(value: int, **events: bool) -> Outcome:
    return Outcome(value, frozenset(compress(events, events.values())))


@dataclass(frozen=True)
class Odds:
    """The exact odds of a roll."""

    events: dict[str, Fraction]
    distribution: dict[int, Fraction]
    """The chance of each value, in rising order, without the impossible ones."""
    tail: Fraction
    """The mass past the last key of `distribution`."""
    mean: float
    marked: dict[int, Fraction] = field(default_factory=dict)
    """The part of each value's chance in which the roll's first event happens."""

    def to_frame(self) -> "pd.DataFrame":
        """A row for each value, with its `chance`, `at_least`, `at_most` and `exact` fraction."""
        return display.frame(self)

    def figure(self) -> "go.Figure":
        """A bar chart of the distribution, with the first event marked."""
        return display.figure(self)

    def _repr_html_(self) -> str:
        return display.odds_html(self)


def odds_of_total(weights: Mapping[int, int], *, target: int | None, lumped_from: int | None = None) -> Odds:
    """The odds of a value that succeeds from `target` up. Values from `lumped_from` up are the tail."""
    total = sum(weights.values())
    chances = chances_of(weights.values(), total)
    head = {
        value: chances[weight]
        for value, weight in sorted(weights.items())
        if weight and (lumped_from is None or value < lumped_from)
    }
    tail = Fraction(sum(weight for value, weight in weights.items() if value not in head), total)
    mean = sum(value * weight for value, weight in weights.items()) / total
    if target is None:
        return Odds({}, head, tail, mean)
    success = Fraction(sum(weight for value, weight in weights.items() if value >= target), total)
    marked = {value: chance for value, chance in head.items() if value >= target}
    return Odds({"success": success}, head, tail, mean, marked)
