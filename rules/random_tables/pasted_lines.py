"""Normalises text pasted from a page, a PDF or a spreadsheet into lines of cells."""

import re
from typing import NamedTuple
from unicodedata import normalize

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
_RULER = re.compile(r"[-=_:+|\s]*|```\w*")
RANGE = r"\d{1,4}(?: ?[-–] ?\d{1,4})?"
_BOLD_RANGE = re.compile(rf"^\*\*({RANGE}[.:)+]?)\*\*")
_LEADER = re.compile(rf"^({RANGE}) ?\.{{4,}} ?")
_QUOTED_CELL = re.compile(rf'({RANGE})[,;]"((?:[^"]|"")*)"')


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
        re.sub(r"\r\n?", "\n", normalize("NFC", text).removeprefix("\ufeff")),
    )
    lines, number = list[PastedLine](), 1
    for raw in text.split("\n"):
        if quoted := _QUOTED_CELL.fullmatch(raw):
            raw = quoted[1] + "\t" + quoted[2].replace('""', '"')
        raw = _LEADER.sub(r"\1\t", raw)
        cells = (_BOLD_RANGE.sub(r"\1", _SPACES.sub(" ", cell).strip()) for cell in re.split(r"[\t|]", raw))
        if not _RULER.fullmatch(line := _joined(list(filter(None, cells)), number)):
            if len(line) > _LONGEST:
                raise long_line(number)
            if len(lines) == _MOST_LINES:
                raise too_long()
            lines.append(PastedLine(number, line))
        number += 1 + raw.count("\v")
    return lines


def _joined(cells: list[str], line: int) -> str:
    """Leaving an error out would shift the chances of the other results."""
    if error := next(filter(is_error, cells), None):
        message = "Line {line}: '{value}' is a spreadsheet's error. Mend that cell, and copy the table again."
        raise Refusal("table_error_cell", message, line=line, value=error)
    return "\t".join(map(written_out, cells) if cells[1:] else cells)
