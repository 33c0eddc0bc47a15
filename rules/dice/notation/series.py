"""Sums and keeps of equal dice, as arithmetic on power series.

A die is the series that has, for each value v, its weight as the coefficient of x^v. Those weights come in
a few level runs, so the die times (1 − x) has only a few terms: its jumps. Both methods here work on them.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from math import comb
from operator import sub

Series = dict[int, int]
"""The coefficient of each power of x, without the zeros."""


def jumps(series: Series) -> Series:
    """The series times (1 − x), in rising order."""
    powers = sorted({*series, *(power + 1 for power in series)})
    return {power: jump for power in powers if (jump := series.get(power, 0) - series.get(power - 1, 0))}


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


def kept_sums(die: Series, total: int, count: int, kept: int, *, highest: bool, length: int) -> list[int]:
    """The weight of each sum of the kept dice, from 0 up. `die` starts at 0, and may stop short of `total`.

    Each hand is counted under the face of its worst kept die and the number of dice that beat it. Those
    better dice are a power of their jumps over as many factors (1 − x), which are divided out at the end.
    """
    die_jumps = jumps(die)
    cases = []
    lower = 0
    for face, weight in sorted(die.items()):
        if highest:
            better = {face + 1: die.get(face + 1, 0)} | {v: j for v, j in die_jumps.items() if v > face + 1}
        else:
            better = {v: j for v, j in die_jumps.items() if v < face} | {face: -die.get(face - 1, 0)}
        ways = _ways(count, kept, equal=weight, worse=lower if highest else total - lower - weight)
        cases.append(_by_better_dice(face, better, ways, length, least=face if highest else 0))
        lower += weight
        if highest and (face + 1) * kept >= length:
            break
    row = [0] * length
    for _ in range(kept):
        row[1:] = map(sub, row[1:], row)
        for case in cases:
            shift, scale, series = next(case)
            for power, coefficient in series.items():
                if power + shift < length:
                    row[power + shift] += scale * coefficient
    for _ in range(kept - 1):
        row = list(accumulate(row))
    return row


def _ways(count: int, kept: int, *, equal: int, worse: int) -> list[int]:
    """For 0, 1… better dice, the weight of the others falling so that the worst one kept shows this face."""
    dropped = count - kept
    few_worse, too_many = (equal + worse) ** dropped, worse ** (dropped + 1)
    ways = []
    for others in range(dropped + 1, count + 1):
        few_worse = few_worse * (equal + worse) - comb(others - 1, dropped) * too_many
        too_many *= equal
        ways.append(comb(count, others) * few_worse)
    return ways[::-1]


def _by_better_dice(
    face: int, better: Series, ways: list[int], length: int, *, least: int
) -> Iterator[tuple[int, int, Series]]:
    """For 0, 1… better dice: the sum of those kept on this face, their weight, and the better ones' jumps."""
    series = {0: 1}
    for on_face, scale in zip(range(len(ways), 0, -1), ways, strict=True):
        yield on_face * face, scale, series
        series = _product(series, better, below=length - face - (on_face - 2) * least)


def _product(left: Series, rising: Series, *, below: int) -> Series:
    product: Series = defaultdict(int)
    for i, a in left.items():
        if a:
            for j, b in rising.items():
                if i + j >= below:
                    break
                product[i + j] += a * b
    return product
