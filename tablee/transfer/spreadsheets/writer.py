"""Writes CSV and xlsx files in which text is never turned into a formula, number or date."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from rules.core.phrase import Text
from rules.core.spreadsheet_values import is_error
from tablee.text.translator import Translator
from tablee.transfer.spreadsheets.cells import FORMULA, looks_like_a_date

Entry = Text | int | float | datetime
Line = Sequence[Entry]

_VALUE = re.compile(r"\W*\d[\W\d]*(e[-+]?\d+|[ap]m)?|true|false|vrai|faux", re.IGNORECASE)
_NEEDS_QUOTES = re.compile(r'[\t;,"\r\n]')
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDTHS = range(10, 61)
_TEXT_FORMAT = "@"
_WRAPPED = Alignment(wrap_text=True, vertical="top")


def csv_file(lines: Iterable[Line], translator: Translator) -> bytes:
    """Excel needs the byte order mark to read accents, and semicolons wherever decimals have a comma."""
    sign = translator("odds.decimal_sign")
    separator = ";" if sign == "," else ","

    def cell(entry: Entry) -> str:
        if isinstance(entry, datetime):
            return f"{entry:%Y-%m-%d %H:%M:%S}"
        if isinstance(entry, int | float):
            return str(entry).replace(".", sign)
        return written(translator.of(entry))

    @cache
    def written(text: str) -> str:
        # The csv module quotes only for our separator, but a spreadsheet may split at any of the three.
        text = _escaped(_plain(text, translator))
        return '"{}"'.format(text.replace('"', '""')) if _NEEDS_QUOTES.search(text) else text

    return "".join(separator.join(map(cell, line)) + "\r\n" for line in lines).encode("utf-8-sig")


def fit_for_xml(text: str) -> str:
    """Replaces the characters that XML forbids with spaces: a single one makes a workbook unreadable."""
    return _NOT_IN_XML.sub(" ", text)


def _plain(text: Text, translator: Translator) -> str:
    return fit_for_xml(translator.of(text)).strip()


def _escaped(text: str) -> str:
    """An apostrophe stops a formula. A tab, which does not show, stops `0101` from becoming a number."""
    if FORMULA.match(text):
        return f"'{text}"
    return f"\t{text}" if _VALUE.fullmatch(text) or looks_like_a_date(text) or is_error(text) else text


def xlsx_file(lines: Iterable[Line], translator: Translator, title: str) -> bytes:
    """The first line is a frozen header. `title` names the sheet."""
    header, *rows = ([_content(entry, translator) for entry in line] for line in lines)
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(header, *rows, strict=True), 1):
        longest = max(len(str(content)) for content in column) + 2
        sheet.column_dimensions[get_column_letter(number)].width = min(max(longest, _WIDTHS[0]), _WIDTHS[-1])
    sheet.append([_cell(sheet, content, bold=True) for content in header])
    for row in rows:
        sheet.append([_cell(sheet, content) for content in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _content(entry: Entry, translator: Translator) -> str | int | float | datetime:
    if isinstance(entry, datetime):
        return entry.replace(tzinfo=None)
    if isinstance(entry, int | float):
        return entry
    text = _plain(entry, translator)
    # Typed cells need no escaping, but our importer strips one leading apostrophe.
    return f"'{text}" if text.startswith("'") and FORMULA.match(text) else text


def _cell(sheet: Any, content: str | int | float | datetime, *, bold: bool = False) -> Any:
    if not isinstance(content, str) or not content:
        return None if content == "" else content
    cell = WriteOnlyCell(sheet, content)
    cell.data_type, cell.number_format = "s", _TEXT_FORMAT
    if bold:
        cell.font = Font(bold=True)
    if len(content) > _WIDTHS[-1] or "\n" in content:
        cell.alignment = _WRAPPED
    return cell
