"""Reads raw rows from each sheet of a workbook, or from text split at each likely separator."""

import csv
import io
import re
import unicodedata
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence, Set
from contextlib import closing
from typing import Any, NamedTuple
from zipfile import ZipFile

from openpyxl import load_workbook

from rules.core.refusal import Refusal, file_too_big
from rules.core.spreadsheet_values import is_error
from rules.world.hexes import MOST_HEXES
from tablee.transfer.decoding import decoded
from tablee.transfer.spreadsheets.cells import FORMULA, Content
from tablee.transfer.spreadsheets.layout import SheetLayout, layout_of

SIZE_LIMIT = 5_000_000
UNPACKED_LIMIT = 16_000_000
CELL_LIMIT = 1_200_000
"""Empty cells count too: one stray cell in a far corner would make billions of them."""
SHEET_LIMIT = MOST_HEXES
"""The most filled rows that a sheet may have, not counting its first."""

_ZIP = b"PK\x03\x04"
_SEPARATORS = "\t;,"
_OPENS_WITH_A_QUOTE = re.compile(r'(?<![^\t\r\n])(?:"(?:[^"\t]|"")*+"(?![^\t\r\n])|(?P<bare>"[^\t\r\n]*))')
_VALUE = re.compile(rb"<v>[^<]|</is>")


class Row(NamedTuple):
    number: int
    """Starts at 1, as in a spreadsheet."""
    cells: dict[int, Content]
    """The filled cells, by column number."""
    width: int | None = None
    """The number of cells, empty ones included. `None` in a workbook."""
    merged_left: frozenset[int] = frozenset()
    """The columns whose cell is merged with the one to its left."""
    merged_up: frozenset[int] = frozenset()
    """The columns whose cell is merged with the one above."""
    gm_only: bool = False
    """True if the row is hidden or under a GM banner."""
    gm_notes: tuple[str, ...] = ()
    """The text of GM-only rows that were joined into this one."""
    errors: tuple[int, ...] = ()
    """The columns that hold an error such as `#N/A`. They are not among the `cells`."""

    @property
    def own_cells(self) -> dict[int, Content]:
        """The cells, with each merged cell only in its first column."""
        return {column: content for column, content in self.cells.items() if column not in self.merged_left}


class Page(NamedTuple):
    rows: list[Row]
    name: str = ""
    """The sheet's name, in a workbook."""
    parse_error: Refusal | None = None
    """The error that stopped parsing. It is raised only if this page is the one chosen."""
    hidden: bool = False
    hidden_columns: Set[int] = frozenset()
    annotated: Sequence[str] = ()
    """The addresses of the cells that have a comment or a link."""


def text_of(source: bytes | str) -> str | None:
    """Decodes the source. Returns `None` for a workbook."""
    if len(source) > SIZE_LIMIT:
        raise file_too_big(SIZE_LIMIT)
    if isinstance(source, bytes) and source.startswith(_ZIP):
        return None
    text = source if isinstance(source, str) else _decoded(source)
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff"))


def pages_of(source: bytes | str, max_rows: int) -> list[Page]:
    """One page for each sheet or separator. Each stops after `max_rows` filled rows."""
    if (text := text_of(source)) is None:
        assert isinstance(source, bytes)
        return _workbook(source, max_rows)
    return [_split(text, separator, max_rows) for separator in _SEPARATORS]


def _unreadable() -> Refusal:
    return Refusal("not_a_spreadsheet", "This is not a CSV, TSV or xlsx file, or it is damaged.")


def _decoded(content: bytes) -> str:
    if (text := decoded(content)) is None:
        raise _unreadable()
    return text


def _text(written: str) -> str:
    """Excel writes a carriage return as `_x000D_`."""
    text = unicodedata.normalize("NFC", written).replace("_x000D_", "").replace("\r\n", "\n").strip()
    return text.removeprefix("'") if FORMULA.match(text) else text


def _row(number: int, values: list[Any], width: int | None = None) -> Row:
    """A tab before an error's name makes it text, as in our exports."""
    cells = {
        column: _text(value) if isinstance(value, str) else value
        for column, value in enumerate(values, 1)
        if value is not None
    }
    errors = tuple(
        column
        for column, value in cells.items()
        if isinstance(value, str)
        and value.startswith(("#", "Err"))
        and is_error(value)
        and values[column - 1][0] != "\t"
    )
    filled = {column: value for column, value in cells.items() if value != "" and column not in errors}
    return Row(number, filled, width, errors=errors)


def _escape_quotes(text: str) -> str:
    """Escapes stray quotation marks: pasted text quotes multi-line cells only."""
    return _OPENS_WITH_A_QUOTE.sub(
        lambda cell: '"{}"'.format(cell[0].replace('"', '""')) if cell["bare"] else cell[0], text
    )


def _split(text: str, separator: str, max_rows: int, *, as_written: bool = True) -> Page:
    lines = io.StringIO(text, newline=None)
    records = csv.reader(lines, delimiter=separator, skipinitialspace=as_written, strict=True)
    rows: list[Row] = []
    number = seen = 0
    try:
        for number, record in enumerate(records, 1):
            if (seen := seen + 1 + len(record)) > CELL_LIMIT:
                message = "There are too many cells, empty ones included: the limit is {limit}."
                return Page(rows, parse_error=Refusal("too_many_cells", message, limit=CELL_LIMIT))
            if any(record) and (row := _row(number, record, len(record))).cells:
                rows.append(row)
            if len(rows) == max_rows:
                break
    except csv.Error:
        if as_written and separator == "\t":
            return _split(_escape_quotes(text), separator, max_rows, as_written=False)
        message = "Row {row}: a quotation mark is misplaced or never closed, or a cell is far too long."
        return Page(rows, parse_error=Refusal("row_damaged", message, row=number + 1))
    return Page(rows)


def _workbook_too_big() -> Refusal:
    return Refusal("workbook_too_big", "This workbook is too big once opened. Copy the table into a new one.")


def too_many_rows(limit: int) -> Refusal:
    return Refusal("too_many_rows", "There are too many rows: the limit is {limit}.", limit=limit)


def _check_size(archive: ZipFile) -> None:
    """Checks the raw XML, since openpyxl would take seconds to parse it."""
    if sum(part.file_size for part in archive.infolist()) > UNPACKED_LIMIT:
        raise _workbook_too_big()
    for part in archive.infolist():
        rows = archive.read(part).split(b"</row>")
        if sum(_VALUE.search(row) is not None for row in rows) > SHEET_LIMIT + 1:
            raise too_many_rows(SHEET_LIMIT)


def _workbook(content: bytes, max_rows: int) -> list[Page]:
    try:
        _check_size(archive := ZipFile(io.BytesIO(content)))
        with warnings.catch_warnings(action="ignore"):  # About unsupported styles and extensions.
            return _worksheets(content, archive, max_rows)
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise _unreadable() from error


def _worksheets(content: bytes, archive: ZipFile, max_rows: int) -> list[Page]:
    pages, seen = [], 0
    with (
        closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as computed,
        closing(load_workbook(io.BytesIO(content), read_only=True)) as written,
    ):
        for results, formulas in zip(computed.worksheets, written.worksheets, strict=True):
            rows = []
            for number, values in enumerate(_values(results, formulas), 1):
                if (seen := seen + 1 + len(values)) > CELL_LIMIT:
                    raise _workbook_too_big()
                if values and (row := _row(number, values)).cells:
                    rows.append(row)
                if len(rows) == max_rows:
                    break
            layout = layout_of(archive, formulas)
            pages.append(
                Page(
                    _apply_layout(rows, layout),
                    results.title,
                    hidden=results.sheet_state != "visible",
                    hidden_columns=layout.hidden_columns,
                    annotated=layout.annotated,
                )
            )
    return pages


def _apply_layout(rows: list[Row], layout: SheetLayout) -> list[Row]:
    """Marks hidden rows, and copies each merged cell to the non-empty rows and columns that it covers."""
    by_number = {row.number: row._replace(gm_only=row.number in layout.hidden_rows) for row in rows}
    numbers, columns = list(by_number), sorted({column for row in rows for column in row.cells})
    copied = 0
    for area in layout.merged:
        first = by_number.get(area.min_row)
        if first is None or (content := first.cells.get(area.min_col)) is None:
            continue
        across = _between(columns, area.min_col, area.max_col)
        for number in _between(numbers, area.min_row, area.max_row):
            row = by_number[number]
            if (copied := copied + len(across) + len(row.merged_left) + len(row.merged_up)) > CELL_LIMIT:
                raise _workbook_too_big()
            # LibreOffice can keep the values under a merged cell: do not overwrite them.
            empty = [column for column in across if column not in row.cells]
            row.cells.update(dict.fromkeys(empty, content))
            by_number[number] = row._replace(
                merged_left=row.merged_left.union(column for column in empty if column > area.min_col),
                merged_up=row.merged_up.union(empty if number > area.min_row else ()),
            )
    return [row._replace(cells=dict(sorted(row.cells.items()))) for row in by_number.values()]


def _between(ordered: list[int], first: int, last: int) -> list[int]:
    return ordered[bisect_left(ordered, first) : bisect_right(ordered, last)]


def _typed_value(cell: Any) -> Any:
    """An error's name is text in a cell that is formatted as text."""
    is_text = cell.data_type == "s" and str(cell.value).startswith(("#", "Err")) and cell.number_format == "@"
    return f"\t{cell.value}" if is_text else cell.value


def _values(results: Any, formulas: Any) -> Iterator[list[Any]]:
    """A formula with no cached result yields its source text, so that it is not mistaken for a blank."""
    for worksheet in results, formulas:
        worksheet.reset_dimensions()  # Some programs declare them wrongly.
    # Formula results need a second pass over the sheet, which is read lazily, up to the last formula.
    result_rows = enumerate(results.iter_rows())
    for number, written in enumerate(formulas.iter_rows()):
        if not any(cell.data_type == "f" for cell in written):
            yield [_typed_value(cell) for cell in written]
            continue
        computed = next(cells for rank, cells in result_rows if rank == number)
        yield [
            formula.value if cell.value is None and cell.data_type == "n" else _typed_value(cell)
            for cell, formula in zip(computed, written, strict=True)
        ]
