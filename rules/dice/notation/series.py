"""Dice as power series, in which adding dice is multiplying them.

A die is the series whose coefficient of x^v is the weight of the value v. Those weights come in a few
constant runs, so the die times (1 − x) has only a few terms, which `jumps` returns.
"""

from collections import defaultdict
from collections.abc import Iterable

Series = dict[int, int]
"""The coefficient of each power of x, without the zeros."""


def sparse(row: Iterable[int]) -> Series:
    return {power: coefficient for power, coefficient in enumerate(row) if coefficient}


def plus_multiple(series: Series, other: Series, factor: int, shift: int) -> Series:
    """series + factor · x^shift · other, in rising order."""
    result = dict(series)
    for power, coefficient in other.items():
        result[power + shift] = result.get(power + shift, 0) + factor * coefficient
    return {power: result[power] for power in sorted(result) if result[power]}


def jumps(series: Series) -> Series:
    """The series times (1 − x)."""
    return plus_multiple(series, series, -1, 1)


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


def uniform_sums(count: int, sides: int) -> list[int]:
    """`power_of_ratio` for fair dice, whose recurrence has three terms and whose sums are symmetric."""
    length = count * (sides - 1) + 1
    row = [0] * sides + [1]
    for power in range(1, (length + 1) // 2):
        row.append(
            (
                (power + count - 1) * row[-1]
                + (power - sides * (count + 1)) * row[-sides]
                + (length + sides - power) * row[-sides - 1]
            )
            // power
        )
    return row[sides:] + row[sides : sides + length // 2][::-1]


def product(left: Series, rising: Series, *, below: int) -> Series:
    """Multiply two series, dropping the powers from `below` up. `rising` must be sorted by power."""
    result: Series = defaultdict(int)
    for i, a in left.items():
        if a:
            for j, b in rising.items():
                if i + j >= below:
                    break
                result[i + j] += a * b
    return result


def divide(row: list[int], divisor: Series) -> list[int]:
    """Divide a row of coefficients by a series. The division must be exact."""
    later = [(back, a) for back, a in divisor.items() if back]
    quotient: list[int] = []
    for power, coefficient in enumerate(row):
        for back, a in later:
            if back <= power:
                coefficient -= a * quotient[-back]
        quotient.append(coefficient // divisor[0])
    return quotient
