"""Parses a cell into the value of one field of a foe's sheet."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from pydantic.fields import FieldInfo

from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from rules.core.spreadsheet_values import written_out
from rules.dice.notation import parse
from rules.world.world import Settings
from tablee.text.catalogue import LANGUAGES
from tablee.text.translator import translator_for
from tablee.transfer.spreadsheets.cells import Cell, normalized

_DICE = re.compile(r"\b\d*d\d+(?: ?[-+] ?(?:\d*d)?\d+)*\b", re.IGNORECASE)
_FORMULA_CONTINUES = re.compile(r" ?[-+*/×÷!<>=]|[.,]\d| x ?\d| \d")
"""Matches when a formula continues after the dice, so that taking only the dice would be wrong."""


class ParsedCell(NamedTuple):
    value: int | bool | str | tuple[str, ...] | None
    """`None` for a word that is in none of the game's lists."""
    has_extra_text: bool = False
    """True if the cell has extra text besides the value."""


def parse_cell(cell: Cell, field: FieldInfo, system: str, settings: Settings) -> ParsedCell:
    if field.annotation is bool:
        return ParsedCell(cell.yes_or_no(), cell.has_brackets)
    if field.annotation is int:
        low, high = (
            next(getattr(limit, side) for limit in field.metadata if hasattr(limit, side))
            for side in ("ge", "le")
        )
        number, rest = cell.number(low, high)
        return ParsedCell(number, has_extra_text=bool(rest))
    choice = parse_choice(cell, _options(field, system, settings))
    return ParsedCell(choice, has_extra_text=choice is not None and cell.has_brackets)


def parse_dice(cell: Cell) -> ParsedCell:
    """The whole cell, or the one expression in a text such as `5 (1d6 + 2) slashing`."""
    if (number := written_out(cell.line)) != cell.line:
        cell = cell._replace(content=number)
    found = list(_DICE.finditer(cell.line))
    is_whole = (
        len(found) == 1
        and not _FORMULA_CONTINUES.match(cell.line, found[0].end())
        and not cell.line[: found[0].start()].rstrip().endswith((*"-+*/×÷", " x"))
    )
    for expression in () if cell.is_date else (cell.line, *([found[0][0]] if is_whole else [])):
        try:
            parse(expression)
        except Refusal:
            continue
        return ParsedCell(
            re.sub(r"(?<=\d) ?([-+]) ?(?=[\dd])", r"\1", expression), has_extra_text=expression != cell.line
        )
    message = "Row {row}, column {column}: '{value}' is not one dice expression, such as 1d6+2."
    raise Refusal("cell_not_dice", message, **cell.error_values)


def _options(field: FieldInfo, system: str, settings: Settings) -> Iterator[tuple[str, Text]]:
    """The members of an enum, or the entries of one of the campaign's lists."""
    if isinstance(field.json_schema_extra, dict):
        entries = getattr(settings, str(field.json_schema_extra["list"]))
        yield from ((key, entry.name) for key, entry in entries.items())
    elif isinstance(field.annotation, type) and issubclass(field.annotation, Enum):
        yield from ((one.value, msg(f"{system}.field.{one.value}")) for one in field.annotation)


def parse_choice(cell: Cell, options: Iterable[tuple[str, Text]]) -> str | None:
    wanted = normalized(cell.text) or cell.text
    for key, label in options:
        spellings = key, *(translator_for(language).of(label) for language in LANGUAGES)
        if wanted in (normalized(spelling) or spelling for spelling in spellings):
            return key
    return None
