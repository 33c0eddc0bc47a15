"""A computation that is priced before it is run, in the steps of `limits.STEPS`."""

from collections.abc import Callable
from typing import NamedTuple

from rules.dice.notation.limits import STEPS
from rules.dice.notation.spread import Spread

STEPS_TO_STORE = 8
"""For each value of a spread. It is more than the time that it takes, so as to bound memory too."""
STEPS_ON_FRACTIONS = 60
"""What an operation costs besides, when the values are not whole."""


class Plan(NamedTuple):
    run: Callable[[], Spread]
    steps: float
    size: int
    """At least as many as the values of the spread."""
    bits: float
    """The length of the spread's total."""


def values_over(span: int) -> int:
    """How many values a span holds, capped far past the budget so that no price overflows a float."""
    return min(max(span, 0), STEPS * 100) + 1


def steps_to_add(bits: float) -> float:
    return 0.7 + bits / 1_200


def steps_to_multiply(bits: float, other_bits: float = 30) -> float:
    """For one product of weights, added to a running sum."""
    return 2 + (bits + other_bits) / 600 + bits * other_bits / 50_000


def steps_to_reduce(bits: float) -> float:
    """For one weight turned into a fraction."""
    return 30 + bits / 12 + bits**2 / 60_000
