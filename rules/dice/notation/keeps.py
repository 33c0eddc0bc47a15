"""The best few of some equal dice, without listing the hands.

A hand is counted under the face of its worst kept die, and the number of dice that beat that one. As a
series, each such better die is a few terms over a divisor that all faces share. So the powers of those few
terms are added up first, and the divisor is taken out once, at the end.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import sub

from rules.dice.notation.series import Series, jumps, over, plus_multiple, product, times
from rules.dice.notation.term import Keep


def kept_sums(
    die: Series, total: int, bottom: Series | None, count: int, keep: Keep, length: int
) -> list[int]:
    """The weight of each sum of the kept dice, from 0 up, for a die that starts at 0.

    An exploding die stops short of its `total`, and has few terms once multiplied by `bottom`.
    """
    row = [0] * length
    cases = list(_cases(row, die, total, jumps(bottom or {0: 1}), count, keep))
    for _ in range(keep.dice):
        row[1:] = map(sub, row[1:], row)
        if bottom:
            row[:] = times(row, bottom)
        for case in cases:
            next(case)
    for _ in range(keep.dice - 1):
        row = list(accumulate(over(row, bottom) if bottom else row))
    return row


def _cases(
    row: list[int], die: Series, total: int, divisor: Series, count: int, keep: Keep
) -> Iterator[Iterator[None]]:
    """For each face, what adds its hands to the row: those with no better die, then with one, and so on."""
    better = product(die, divisor, below=len(row) + 1) if keep.highest else {}
    lower = 0
    for face, weight in sorted(die.items()):
        if keep.highest:
            if face * keep.dice >= len(row):
                return
            better = plus_multiple(better, divisor, -weight, face)
        ways = _ways(count, keep.dice, equal=weight, worse=lower if keep.highest else total - lower - weight)
        if len(better) == 2 and not sum(better.values()):
            yield _add_level_powers(row, face, better, ways)
        else:
            yield _add_powers(row, face, better, ways, least=face if keep.highest else 0)
        if not keep.highest:
            better = plus_multiple(better, divisor, weight, face)
        lower += weight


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


def _add_powers(row: list[int], face: int, better: Series, ways: list[int], *, least: int) -> Iterator[None]:
    """No kept die shows less than `least`, so powers that leave them no room need not be computed."""
    series = {0: 1}
    for on_face, scale in zip(range(len(ways), 0, -1), ways, strict=True):
        shift = on_face * face
        room = len(row) - shift
        for power, coefficient in series.items():
            if power < room:
                row[power + shift] += scale * coefficient
        yield
        series = product(series, better, below=len(row) - face - (on_face - 2) * least)


def _add_level_powers(row: list[int], face: int, level: Series, ways: list[int]) -> Iterator[None]:
    """The same, several times faster, where the better faces are equally likely: the powers are binomials."""
    (start, weight), (stop, _) = level.items()
    for better, others in enumerate(ways):
        on_face, scale = (len(ways) - better) * face, others * weight**better
        places = slice(on_face + better * start, on_face + better * stop + 1, stop - start)
        row[places] = [old + scale * n for old, n in zip(row[places], _binomials(better), strict=False)]
        yield


@lru_cache(maxsize=1)
def _binomials(exponent: int) -> list[int]:
    """The coefficients of (1 − x) to this power."""
    return [(-1) ** taken * comb(exponent, taken) for taken in range(exponent + 1)]


def kept_counts(count: int, kept: int, *, ahead: int, passing: int, behind: int) -> list[int]:
    """The weight of each number of kept dice that pass, from the weights of three kinds of faces.

    Those `ahead` fail but are kept first, and those `behind` fail and are kept last.
    """
    passing_powers = [passing**n for n in range(count + 1)]
    behind_powers = [behind**n for n in range(count + 1)]
    row = [0] * (kept + 1)
    for first in range(count + 1 if ahead else 1):
        scale, others = comb(count, first) * ahead**first, count - first
        for passed in range(others + 1):
            ways = comb(others, passed) * passing_powers[passed] * behind_powers[others - passed]
            row[min(passed, max(0, kept - first))] += scale * ways
    return row
