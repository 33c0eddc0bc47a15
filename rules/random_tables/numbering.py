"""The die of a numbered table, and the weight that it gives to each line."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.random_tables.table import MOST_WEIGHT

USUAL_SIDES = (4, 6, 8, 10, 12, 20)
D66 = Counter(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
D666 = Counter(10 * tens + units for tens in D66 for units in range(1, 7))

TotalCounts = Counter[int]
"""How many dice combinations give each total."""


class RowRange(NamedTuple):
    line: int
    low: int
    high: int
    and_above: bool = False
    and_below: bool = False


def follows(start: int) -> list[int]:
    """The totals that may come just before this one. A d66 goes from 16 to 21, and a d666 from 166 to 211."""
    return [
        start - 1,
        *([start - 5] if start % 10 == 1 else []),
        *([start - 45] if start % 100 == 11 else []),
    ]


def added(first: TotalCounts, second: TotalCounts) -> TotalCounts:
    ways = TotalCounts()
    for total, number in first.items():
        ways.update({total + other: number * times for other, times in second.items()})
    return ways


def count_totals(count: int, sides: int, line: int) -> TotalCounts:
    if count == 1 and sides in (66, 666):
        return D66 if sides == 66 else D666
    if not (count and sides) or sides**count > MOST_WEIGHT:
        raise Refusal("table_odd_dice", "Line {line}: a table cannot be rolled on these dice.", line=line)
    ways = Counter([0])
    for _ in range(count):
        ways = added(ways, Counter(range(1, sides + 1)))
    return ways


def implied_totals(spans: Sequence[RowRange]) -> TotalCounts:
    """Infer the dice from the numbers: 1 to 20 is a d20, and 2 to 12 can only be 2d6."""
    first, high = min(spans, key=lambda span: span.low), max(span.high for span in spans)
    if first.low <= 1:
        return Counter(range(first.low, high + 1))
    if (first.low, high) in ((11, 66), (111, 666)):
        return count_totals(1, high, first.line)
    if first.low <= 4 and high / first.low in USUAL_SIDES:
        return count_totals(first.low, high // first.low, first.line)
    message = "Line {line}: which dice give {low} to {high}? Name them on a first line, such as 2d6."
    raise Refusal("table_no_dice", message, line=first.line, low=first.low, high=high)


def weights(spans: Sequence[RowRange], ways: TotalCounts) -> list[int]:
    """The weight of each line. Refuses gaps and overlaps: each total must match exactly one line."""
    owners: dict[int, int] = {}
    found = []
    for span in spans:
        if span.high < span.low:
            raise Refusal("table_backwards", "Line {line}: this range runs backwards.", line=span.line)
        if stray := [end for end in (span.low, span.high) if end not in ways]:
            message = "Line {line}: the table's dice cannot give {total}."
            raise Refusal("table_out_of_reach", message, line=span.line, total=stray[0])
        low, high = min(ways) if span.and_below else span.low, max(ways) if span.and_above else span.high
        for total in range(low, high + 1):
            if total in owners:
                message = "Line {line}: the number {total} is already on line {first}."
                raise Refusal("table_overlap", message, line=span.line, total=total, first=owners[total])
            owners[total] = span.line
        found.append(sum(ways[total] for total in range(low, high + 1)))
    if left := sorted(ways.keys() - owners.keys()):
        near = min(owners, key=lambda total: (abs(total - left[0]), -total))
        message = "Line {line}: no result has {total}. To keep the numbers as text, start lines with a dash."
        raise Refusal("table_gap", message, line=owners[near], total=left[0])
    return found
