"""Finds the table in a file or pasted text: its sheet, separator, header and rows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from itertools import islice, takewhile
from statistics import median_low
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal
from rules.core.typed_text import NOTE_LIMIT
from rules.dice.parameters import quoted
from tablee.transfer.spreadsheets.cells import Cell, normalized
from tablee.transfer.spreadsheets.gm_marks import mentions_gm, under_gm_banners
from tablee.transfer.spreadsheets.rows import Page, Row, pages_of, too_many_rows

COLUMN_LIMIT = 100
_TITLE_ROWS = 30
_ITEMS_LISTED = 5
_DRAWN_LINE = re.compile(r"[-=_` ]{3,}")
_LABELLED = re.compile(r": ?[-+]?\d")
_TOTALS = {"total", "totals", "totaux", "somme", "sum"}


class Column(NamedTuple):
    number: int
    header: str
    gm_only: bool = False
    """True if the column is hidden or under a GM banner."""

    @property
    def letter(self) -> str:
        return get_column_letter(self.number)

    @property
    def title(self) -> str:
        return quoted(self.header) or self.letter

    def cell(self, row: Row) -> Cell:
        return Cell(row.number, self.title, row.cells.get(self.number, ""))


class Spreadsheet(NamedTuple):
    """Empty rows and columns are left out."""

    header_row: int
    columns: list[Column]
    rows: list[Row]
    notices: list[Phrase]
    from_any_game: bool = False
    """True for stat blocks and JSON, where a score that does not fit this game is no mistake."""


def read_spreadsheet(source: bytes | str, headers: Set[str], *, most_rows: int) -> Spreadsheet:
    """Picks the sheet, separator and header row that match the most `headers` (which are normalized)."""
    enough = most_rows + 2 * _TITLE_ROWS
    pages = pages_of(source, enough)
    if not (found := [(page, _header(page, headers)) for page in pages if page.rows]):
        raise next((page.parse_error for page in pages if page.parse_error), _empty())
    page, header = max(found, key=lambda one: _likelihood(one[0], one[1], headers))
    if page.parse_error:
        raise page.parse_error
    if len(page.rows) == enough:
        raise too_many_rows(most_rows)
    titles = [row for row in page.rows if row.number < header.number]
    body = [row for row in page.rows if row.number > header.number and not _is_layout(row, header)]
    totals = [body.pop()] if body and _is_total(body[-1]) else []
    numbers = sorted({number for row in (header, *body) for number in row.own_cells})
    _check_size(body, numbers, most_rows)
    bannered = {row.number: set(under_gm_banners(row, header, numbers)) for row in titles}
    all_gm_only = _is_gm_page(page) or any(one.issuperset(numbers) for one in bannered.values())
    gm_columns = set(page.hidden_columns).union(*(() if all_gm_only else bannered.values()))
    columns = [Column(number, str(header.cells.get(number, "")), number in gm_columns) for number in numbers]
    headings = [row for row in body if _is_heading(row, numbers)]
    if not (rows := list(_under_headings(body, numbers, all_gm_only=all_gm_only))):
        raise _empty()
    for row in rows:
        _check_row(row, header)
    unread = {row.number: _title_text(row, header, bannered[row.number]) for row in titles}
    notices = [
        *(msg("imports.other_page", name=other.name) for other, _ in found if other.name != page.name),
        *(msg("imports.title", row=number, text=quoted(text)) for number, text in unread.items() if text),
        *(msg("imports.heading", row=row.number, text=quoted(_text(row))) for row in headings),
        *error_notices(body, columns),
        *(msg("imports.total", row=row.number) for row in totals),
        *([msg("imports.annotated", cells=first_few(page.annotated))] if page.annotated else []),
    ]
    return Spreadsheet(header.number, columns, rows, notices)


def rows_joined_by(column: Column, rows: list[Row]) -> list[Row]:
    """Joins the rows that share a merged cell in this column into one row."""
    joined: list[Row] = []
    for row in rows:
        if not joined or column.number not in row.merged_up:
            joined.append(row)
            continue
        first = joined.pop()
        if first.gm_only and not row.gm_only:
            first, row = row, first._replace(merged_up=row.merged_up)
        own = {number: content for number, content in row.own_cells.items() if number not in row.merged_up}
        if row.gm_only and not first.gm_only:
            joined.append(first._replace(gm_notes=(*first.gm_notes, *map(str, own.values()))))
            continue
        both = {
            number: f"{first.cells[number]}\n{content}"
            for number, content in own.items()
            if first.cells.get(number, content) != content
        }
        joined.append(first._replace(cells=first.cells | own | both))
        _check_cells(joined[-1])
    return joined


def error_notices(rows: Iterable[Row], columns: Iterable[Column]) -> Iterator[Phrase]:
    titles, numbers = {column.number: column.title for column in columns}, defaultdict[int, list[int]](list)
    for row in rows:
        for column in row.errors:
            numbers[column].append(row.number)
    for column, some in numbers.items():
        title = titles.get(column) or get_column_letter(column)
        place = msg("imports.place", count=len(some), rows=first_few(some), column=title)
        yield msg("imports.remark.error", place=place)


def has_headers(text: str, needed: Set[str], headers: Set[str]) -> bool:
    """Whether one of its first rows is a header: a `needed` one, another of `headers`, and no value."""
    rows = (row for page in pages_of(text, _TITLE_ROWS) for row in page.rows)
    return any(
        _count_known(row, needed) and _count_known(row, headers) > 1 and not _LABELLED.search(_text(row))
        for row in rows
    )


def first_few(items: Iterable[object]) -> str:
    texts = [str(item) for item in items]
    return ", ".join(texts[:_ITEMS_LISTED]) + ("…" if texts[_ITEMS_LISTED:] else "")


def _count_known(row: Row, headers: Set[str]) -> int:
    return len({normalized(str(content)) for content in islice(row.cells.values(), COLUMN_LIMIT)} & headers)


def _is_gm_page(page: Page) -> bool:
    return page.hidden or mentions_gm(page.name)


def _likelihood(page: Page, header: Row, headers: Set[str]) -> tuple[int, ...]:
    """A sort key. Of two pages that both hold a table, it prefers the one that is not GM-only."""
    known = _count_known(header, headers)
    return min(known, 2), not _is_gm_page(page), known, len(header.own_cells)


def _header(page: Page, headers: Set[str]) -> Row:
    """The row with the most known headers, or else a full-width one. A merged header uses its last row."""
    usual, top = median_low(len(row.cells) for row in page.rows), page.rows[:_TITLE_ROWS]
    header = max(top, key=lambda row: (_count_known(row, headers), min(len(row.own_cells), usual)))
    below = (row for row in top if row.number > header.number)
    return [header, *takewhile(lambda row: row.merged_up, below)][-1]


def _text(row: Row) -> str:
    return " ".join(map(str, row.own_cells.values()))


def _title_text(title: Row, header: Row, banners: Set[int]) -> str:
    """The text of a row above the header, apart from merged headers and GM banners."""
    read = banners | header.merged_up
    return " ".join(str(content) for column, content in title.own_cells.items() if column not in read)


def _is_heading(row: Row, columns: list[int]) -> bool:
    """A heading is a single cell merged across at least the table's first two columns."""
    return len(row.own_cells) == 1 and len(columns) > 1 and columns[1] in row.merged_left


def _under_headings(body: list[Row], columns: list[int], *, all_gm_only: bool) -> Iterator[Row]:
    gm_only = all_gm_only
    for row in body:
        if _is_heading(row, columns):
            gm_only = all_gm_only or mentions_gm(_text(row))
        else:
            yield row._replace(gm_only=True) if gm_only else row


def _is_layout(row: Row, header: Row) -> bool:
    """Whether the row repeats the header or is a ruled line such as `-----`."""
    return row.cells == header.cells or _DRAWN_LINE.fullmatch(_text(row)) is not None


def _is_total(row: Row) -> bool:
    return normalized(str(row.cells[min(row.cells)])) in _TOTALS


def _empty() -> Refusal:
    return Refusal("no_rows", "There is nothing to import: a row of headers is needed, and rows under it.")


def _check_size(rows: list[Row], columns: list[int], most_rows: int) -> None:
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
    _check_cells(row)


def _check_cells(row: Row) -> None:
    if any(len(str(content)) > NOTE_LIMIT for content in row.cells.values()):
        message = "Row {row}: a cell has more than {limit} characters."
        raise Refusal("cell_too_long", message, row=row.number, limit=NOTE_LIMIT)
