"""Normalises text pasted from a page, a PDF or a spreadsheet into one line per table row."""

import re
from itertools import takewhile
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.core.spreadsheet_values import is_error, written_out
from rules.core.typed_text import LINE_LIMIT
from rules.random_tables.table import MOST_RESULTS

_LONGEST = LINE_LIMIT + 30
"""The longest line: a result and its numbers."""
_MOST_LINES = 2 * MOST_RESULTS + 10
"""Allows for headings, and for each number being on its own line."""

_MULTILINE_CELL = re.compile(r'(?<![^\t\n])"((?:[^"\t]|"")*)"(?![^\t\n])')
_SPACES = re.compile(r"(?!(?<=«)\xa0|\xa0[:;?!»])\s+")
"""Whitespace, except the no-break spaces of French punctuation."""
_RULER = re.compile(r"[-=_:+|\s]*")
_RANGE = r"\d{1,4}(?: ?[-–] ?\d{1,4})?"
_BOLD_RANGE = re.compile(rf"^\*\*({_RANGE}[.:)+]?)\*\*")
_SIDE_BY_SIDE = re.compile(rf"(?P<left>{_RANGE}\t[^\t]+)\t(?P<right>{_RANGE}\t[^\t]+)")


class PastedLine(NamedTuple):
    number: int
    text: str
    """Cells are separated by tabs."""


def too_long() -> Refusal:
    return Refusal("table_too_long", "A table has at most {limit} results.", limit=MOST_RESULTS)


def long_line(line: int) -> Refusal:
    message = "Line {line}: a result has at most {limit} characters."
    return Refusal("table_long_line", message, line=line, limit=LINE_LIMIT)


def lines_of(text: str) -> list[PastedLine]:
    if len(text) > MOST_RESULTS * _LONGEST:
        raise too_long()
    # Spreadsheets quote multi-line cells. Join each into one line, but keep the line numbers right.
    text = _MULTILINE_CELL.sub(
        lambda cell: cell[1].replace('""', '"').replace("\n", "\v") if "\n" in cell[1] else cell[0],
        re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")),
    )
    lines, number = list[PastedLine](), 1
    for raw in text.split("\n"):
        cells = (_BOLD_RANGE.sub(r"\1", _SPACES.sub(" ", cell).strip()) for cell in re.split(r"[\t|]", raw))
        if not _RULER.fullmatch(line := _joined(list(filter(None, cells)), number)):
            if len(line) > _LONGEST:
                raise long_line(number)
            if len(lines) == _MOST_LINES:
                raise too_long()
            lines.append(PastedLine(number, line))
        number += 1 + raw.count("\v")
    return _merge_halves(_join_numbers_to_results(lines))


def _joined(cells: list[str], line: int) -> str:
    """Leaving an error out would shift the chances of the other results."""
    if error := next(filter(is_error, cells), None):
        message = "Line {line}: '{value}' is a spreadsheet's error. Mend that cell, and copy the table again."
        raise Refusal("table_error_cell", message, line=line, value=error)
    return "\t".join(map(written_out, cells) if cells[1:] else cells)


def _join_numbers_to_results(lines: list[PastedLine]) -> list[PastedLine]:
    """Join each number with the result below it, as web pages and PDFs often split them."""
    above = list(takewhile(lambda line: not re.fullmatch(_RANGE, line.text), lines))
    numbers, results = lines[len(above) :: 2], lines[len(above) + 1 :: 2]
    if len(numbers) != len(results) or len(numbers) < 2:
        return lines
    pairs = list(zip(numbers, results, strict=True))
    if not all(re.fullmatch(_RANGE, one.text) and not re.fullmatch(_RANGE, two.text) for one, two in pairs):
        return lines
    return [*above, *(one._replace(text=f"{one.text}\t{two.text}") for one, two in pairs)]


def _merge_halves(lines: list[PastedLine]) -> list[PastedLine]:
    """Turn a table printed in two side-by-side halves into one column."""
    wide = [(line, found) for line in lines if (found := _SIDE_BY_SIDE.fullmatch(line.text))]
    if len(wide) < 2:
        return lines
    left = {line: line._replace(text=found["left"]) for line, found in wide}
    first, second = (
        [left.get(line, line) for line in lines],
        [line._replace(text=found["right"]) for line, found in wide],
    )
    last, following = (re.findall(r"\d+", line.text.partition("\t")[0]) for line in (first[-1], second[0]))
    return first + second if last and int(last[-1]) + 1 == int(following[0]) else lines
