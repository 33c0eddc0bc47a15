"""Questions that take many odds to answer: a grid over two parameters, and what it takes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from time import thread_time
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.dice.parameters import ParameterKind, ParameterValue
from rules.dice.roll import Roll

MOST_CELLS = 400
MOST_SECONDS = 1
"""Counted in this thread's CPU time, so that a busy server refuses no more than an idle one."""
SCAN_DISTANCE = 16
"""Every value within this distance is tried, because chances are not always monotonic."""


class Axis(NamedTuple):
    parameter: str
    values: Sequence[ParameterValue]


@dataclass(frozen=True)
class Grid:
    rows: Axis
    columns: Axis
    chances: list[list[Fraction | None]]
    """By row, then by column. None where the roll refuses that pair of values."""


class Answer(NamedTuple):
    value: int
    chance: Fraction


def axis_around(roll: Roll, parameter: str, size: int = 10) -> Axis:
    """The values worth showing: all those of a choice or a switch, or some around the roll's number."""
    described = roll.kind.parameter(parameter)
    if described.kind is ParameterKind.CHOICE:
        return Axis(parameter, described.choices)
    if described.kind is ParameterKind.BOOLEAN:
        return Axis(parameter, (False, True))
    current, allowed = _value_and_range(roll, parameter)
    start = max(allowed.start, min(current - size // 2, allowed.stop - size))
    return Axis(parameter, range(start, min(start + size, allowed.stop)))


def grid(roll: Roll, event: str, rows: Axis, columns: Axis) -> Grid:
    """The chance of an event for each pair of values, with the roll's other parameters as they are."""
    if rows.parameter == columns.parameter:
        raise Refusal("same_axes", "A grid needs two different parameters.")
    if len(rows.values) * len(columns.values) > MOST_CELLS:
        raise Refusal(
            "grid_too_large", "The grid is too large: the limit is {limit} cells.", limit=MOST_CELLS
        )
    chance = _chance_function(roll, event, rows.parameter, columns.parameter)
    chances = [
        [chance({rows.parameter: row, columns.parameter: column}) for column in columns.values]
        for row in rows.values
    ]
    return Grid(rows, columns, chances)


def what_it_takes(roll: Roll, event: str, parameter: str, wanted: Fraction | float) -> Answer | None:
    """The value nearest to the roll's own that gives the event at least the wanted chance, if any does."""
    if not 0 <= wanted <= 1:
        raise Refusal("not_a_chance", "A chance lies between 0 and 1, unlike {value}.", value=str(wanted))
    # As a float, 0.9 is a hair above nine tenths.
    least = Fraction(str(wanted))
    current, allowed = _value_and_range(roll, parameter)
    chance = _chance_function(roll, event, parameter)

    def answer(value: int) -> Answer | None:
        found = chance({parameter: value})
        return Answer(value, found) if found is not None and found >= least else None

    failed = {-1: current, 1: current}
    if here := answer(current):
        return here
    for distance in _distances(len(allowed)):
        answers = []
        for side in failed:
            value = min(max(current + side * distance, allowed[0]), allowed[-1])
            if value != failed[side] and (found := answer(value)):
                answers.append(_bisect(answer, failed[side], found))
            failed[side] = value
        if answers:
            return min(answers, key=lambda one: (abs(one.value - current), -one.chance))
    return None


def _distances(farthest: int) -> Iterator[int]:
    distance = 0
    while distance < farthest:
        distance = distance + 1 if distance < SCAN_DISTANCE else 2 * distance
        yield distance


def _bisect(answer: Callable[[int], Answer | None], failed: int, best: Answer) -> Answer:
    while abs(best.value - failed) > 1:
        middle = (best.value + failed) // 2
        if found := answer(middle):
            best = found
        else:
            failed = middle
    return best


def _value_and_range(roll: Roll, parameter: str) -> tuple[int, range]:
    """The parameter's current value (or its typical one if it has none), and its allowed range."""
    described = roll.kind.parameter(parameter)
    if described.minimum is None or described.maximum is None:
        raise Refusal(
            "not_a_scale", "{field} is not a number that can be raised or lowered.", field=parameter
        )
    current = roll.arguments[parameter]
    allowed = range(described.minimum, described.maximum + 1)
    return int(described.typical or 0) if current is None else current, allowed


def _chance_function(
    roll: Roll, event: str, *varied: str
) -> Callable[[Mapping[str, ParameterValue]], Fraction | None]:
    """Return a function from changed parameters to the event's chance, or None if they are invalid.

    That function raises once `MOST_SECONDS` have passed.
    """
    deadline = thread_time() + MOST_SECONDS
    settings = dict(roll.arguments)
    for name in varied:
        if settings[roll.kind.parameter(name).name] is None:
            settings[name] = roll.kind.parameter(name).typical
    # Raise now if the roll itself is invalid: an empty answer would hide the cause.
    roll.kind.build(settings).chance(event)

    def chance(changes: Mapping[str, ParameterValue]) -> Fraction | None:
        if thread_time() > deadline:
            message = "This question takes too long: the limit is {limit} s. Ask about fewer or smaller dice."
            raise Refusal("study_too_long", message, limit=MOST_SECONDS)
        try:
            return roll.kind.build({**settings, **changes}).chance(event)
        except Refusal:
            return None

    return chance
