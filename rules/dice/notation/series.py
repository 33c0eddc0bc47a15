"""Dice as power series, in which adding dice is multiplying them.

A die is the series that has, for each value v, its weight as the coefficient of x^v. Those weights come in
a few level runs, so the die times (1 − x) has only a few terms: its jumps.
"""

from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

Series = dict[int, int]
"""The coefficient of each power of x, without the zeros."""


def sparse(row: Iterable[int]) -> Series:
    return {power: coefficient for power, coefficient in enumerate(row) if coefficient}


def jumps(series: Series) -> Series:
    """The series times (1 − x), in rising order."""
    differences = dict(series)
    for power, coefficient in series.items():
        differences[power + 1] = differences.get(power + 1, 0) - coefficient
    return dict(sorted(filter(itemgetter(1), differences.items())))


def power_of_ratio(top: Series, bottom: Series, exponent: int, first: int, length: int) -> list[int]:
    """The first coefficients of (top / bottom) ** exponent, scaled so that they start with `first`.

    That power g satisfies top·bottom·g' = exponent·(top'·bottom − top·bottom')·g. Comparing the two sides
    power by power gives each coefficient from a few earlier ones.
    """
    fixed: Series = defaultdict(int)
    growing: Series = defaultdict(int)
    bottom_jumps = jumps(bottom)
    for i, a in jumps(top).items():
        for j, b in bottom_jumps.items():
            fixed[i + j] += a * b * (exponent * (i - j) + i + j)
            growing[i + j] += a * b
    lead = growing.pop(0)
    recurrence = [(back, fixed[back], growing[back]) for back in sorted(growing)]
    coefficients = [first]
    for power in range(1, length):
        scaled = 0
        for back, constant, slope in recurrence:
            if back > power:
                break
            scaled += (constant - slope * power) * coefficients[-back]
        coefficients.append(scaled // (lead * power))
    return coefficients


def product(left: Series, rising: Series, *, below: int) -> Series:
    """Without the powers from `below` up. The second factor must be in rising order."""
    result: Series = defaultdict(int)
    for i, a in left.items():
        if a:
            for j, b in rising.items():
                if i + j >= below:
                    break
                result[i + j] += a * b
    return result


def times(row: list[int], factor: Series) -> list[int]:
    return [sum(a * row[power - i] for i, a in factor.items() if i <= power) for power in range(len(row))]


def over(row: list[int], divisor: Series) -> list[int]:
    """Undoes `times`."""
    quotient: list[int] = []
    for power, coefficient in enumerate(row):
        known = sum(a * quotient[power - i] for i, a in divisor.items() if 0 < i <= power)
        quotient.append((coefficient - known) // divisor[0])
    return quotient
