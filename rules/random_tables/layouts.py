"""Turns the ways in which a book lays out a numbered table into one row a line, its number first."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from rules.random_tables.numbering import follows
from rules.random_tables.pasted_lines import RANGE, PastedLine

_ROW = re.compile(rf"(?P<range>{RANGE})[.):]?\s+(?P<text>\S.*)")
_NEXT_ROW = re.compile(rf"(?<=[^\d\s–-])(?: ?[,;]|\xa0;)? (?={RANGE}[.):]? \D)")
_NEXT_CELLS = re.compile(rf"\t(?={RANGE}\t)")
_RANGE_LAST = re.compile(rf"(?P<text>\D.*?)[\s.:]+\(?(?P<range>{RANGE})\)?")
_MOST_HEADINGS = 2


def one_row_a_line(lines: list[PastedLine]) -> list[PastedLine]:
    for rearranged in _numbers_apart, _side_by_side, _ranges_last:
        lines = (lines and rearranged(lines)) or lines
    return lines


def _is_range(line: PastedLine) -> bool:
    return re.fullmatch(RANGE, line.text) is not None


def _ends(text: str) -> tuple[int, int]:
    """Of the range that begins the text."""
    numbers = re.findall(r"\d+", "".join(re.findall(rf"^{RANGE}", text)))
    return int(numbers[0]) or 10 ** len(numbers[0]), int(numbers[-1])


def _are_in_order(rows: Sequence[PastedLine]) -> bool:
    return all(_ends(one.text)[1] in follows(_ends(two.text)[0]) for one, two in pairwise(rows))


def _numbers_apart(lines: list[PastedLine]) -> list[PastedLine]:
    """Each number is on a line above its result, or all the numbers come before all the results."""
    above = list(takewhile(lambda line: not _is_range(line), lines))
    body = lines[len(above) :]
    half = len(body) // 2
    for numbers, results in (body[::2], body[1::2]), (body[:half], body[half:]):
        if (
            len(numbers) == len(results) > 1
            and all(map(_is_range, numbers))
            and not any(map(_is_range, results))
        ):
            pairs = zip(numbers, results, strict=True)
            return [*above, *(one._replace(text=f"{one.text}\t{two.text}") for one, two in pairs)]
    return []


def _side_by_side(lines: list[PastedLine]) -> list[PastedLine]:
    """The table has several columns of rows, or is written on one line."""
    has_cells = any("\t" in line.text for line in lines)
    split = (_NEXT_CELLS if has_cells else _NEXT_ROW).split
    above = list(takewhile(lambda line: not _ROW.fullmatch(line.text), lines))
    body = lines[len(above) :] or [above.pop()]
    grid = [[line._replace(text=part) for part in split(line.text)] for line in body]
    if not _ROW.fullmatch(grid[0][0].text):
        above.append(grid[0].pop(0))
    across = [row for line in grid for row in line]
    found = [one for row in across if (one := _ROW.fullmatch(row.text))]
    if len(found) < len(across) or len(across) < len(grid) + 2 or len(above) > _MOST_HEADINGS:
        return []
    # In `1 Wolves 3 days away`, the second number is part of the result.
    if not has_cells and len({one["text"][0].islower() for one in found}) > 1:
        return []
    down = [line[column] for column in range(len(grid[0])) for line in grid if column < len(line)]
    is_whole = len(down) == len(across) and (len(grid) > 1 or _ends(across[0].text)[0] <= 2)
    return next((above + rows for rows in (across, down) if is_whole and _are_in_order(rows)), [])


def _ranges_last(lines: list[PastedLine]) -> list[PastedLine]:
    """Single numbers in a last column are weights, so at least one must be a range."""
    above = list(takewhile(lambda line: not _RANGE_LAST.fullmatch(line.text), lines[:_MOST_HEADINGS]))
    body = lines[len(above) :]
    found = [one for line in body if (one := _RANGE_LAST.fullmatch(line.text))]
    if len(found) != len(body) or len(body) < 2 or all(one["range"].isdigit() for one in found):
        return []
    rows = [
        line._replace(text=f"{one['range']}\t{one['text']}") for line, one in zip(body, found, strict=True)
    ]
    return above + rows if _are_in_order(rows) else []
