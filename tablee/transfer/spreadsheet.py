"""The table in a file or in pasted text, wherever it starts and however it was saved."""

import re
from collections.abc import Set
from itertools import islice
from statistics import median_low
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from rules.parameters import quoted
from rules.phrase import Phrase, say
from rules.refusal import Refusal
from rules.typed import NOTE_LIMIT
from tablee.transfer.cells import Cell, folded
from tablee.transfer.rows import Page, Row, pages_of, too_many_rows

COLUMN_LIMIT = 100
_TITLE_ROWS = 30
_DRAWN_LINE = re.compile(r"[-=_` ]{3,}")
_TOTALS = {"total", "totals", "totaux", "somme", "sum"}


class Column(NamedTuple):
    number: int
    header: str

    @property
    def letter(self) -> str:
        return get_column_letter(self.number)

    @property
    def title(self) -> str:
        return quoted(self.header) or self.letter

    def cell(self, row: Row) -> Cell:
        return Cell(row.number, self.title, row.cells.get(self.number, ""))


class Spreadsheet(NamedTuple):
    """It has no empty row or column."""

    header_row: int
    columns: list[Column]
    rows: list[Row]
    notices: list[Phrase]


def read_spreadsheet(source: bytes | str, headers: Set[str], *, most_rows: int) -> Spreadsheet:
    """The page, the separator and the header are those that show the most of the `headers`, once folded."""
    enough = most_rows + 2 * _TITLE_ROWS
    pages = pages_of(source, enough)
    if not (found := [(page, _header(page, headers)) for page in pages if page.rows]):
        raise next((page.damage for page in pages if page.damage), _empty())
    page, header = max(found, key=lambda one: (_known(one[1], headers), len(one[1].cells)))
    if page.damage:
        raise page.damage
    if len(page.rows) == enough:
        raise too_many_rows(most_rows)
    titles = [row for row in page.rows if row.number < header.number]
    rows = [row for row in page.rows if row.number > header.number and not _is_layout(row, header)]
    totals = [rows.pop()] if rows and _is_total(rows[-1]) else []
    numbers = sorted({number for row in (header, *rows) for number in row.cells})
    columns = [Column(number, str(header.cells.get(number, ""))) for number in numbers]
    _check_size(rows, columns, most_rows)
    for row in rows:
        _check_row(row, header)
    notices = [
        *(say("imports.other_page", name=other.name) for other, _ in found if other.name != page.name),
        *(say("imports.title", row=row.number, text=quoted(_text(row))) for row in titles),
        *(say("imports.total", row=row.number) for row in totals),
    ]
    return Spreadsheet(header.number, columns, rows, notices)


def _known(row: Row, headers: Set[str]) -> int:
    return len({folded(str(content)) for content in islice(row.cells.values(), COLUMN_LIMIT)} & headers)


def _header(page: Page, headers: Set[str]) -> Row:
    """Where the words do not tell, a title is shorter than most rows."""
    usual = median_low(len(row.cells) for row in page.rows)
    return max(page.rows[:_TITLE_ROWS], key=lambda row: (_known(row, headers), min(len(row.cells), usual)))


def _text(row: Row) -> str:
    return " ".join(map(str, row.cells.values()))


def _is_layout(row: Row, header: Row) -> bool:
    """A long table may repeat its header, and a typed one may be ruled."""
    return row.cells == header.cells or _DRAWN_LINE.fullmatch(_text(row)) is not None


def _is_total(row: Row) -> bool:
    return folded(str(row.cells[min(row.cells)])) in _TOTALS


def _empty() -> Refusal:
    return Refusal("no_rows", "There is nothing to import: a row of headers is needed, and rows under it.")


def _check_size(rows: list[Row], columns: list[Column], most_rows: int) -> None:
    if not rows:
        raise _empty()
    if len(rows) > most_rows:
        raise too_many_rows(most_rows)
    if len(columns) > COLUMN_LIMIT:
        message = "There are too many columns: the limit is {limit}."
        raise Refusal("too_many_columns", message, limit=COLUMN_LIMIT)


def _check_row(row: Row, header: Row) -> None:
    if header.width and max(row.cells) > header.width:
        message = "Row {row} has more cells than the header. A text that holds the separator needs quotes."
        raise Refusal("row_too_wide", message, row=row.number)
    if any(len(str(content)) > NOTE_LIMIT for content in row.cells.values()):
        message = "Row {row}: a cell has more than {limit} characters."
        raise Refusal("cell_too_long", message, row=row.number, limit=NOTE_LIMIT)
