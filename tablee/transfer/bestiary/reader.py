"""Reads a spreadsheet, stat blocks or JSON into bestiary entries. `columns.py` says how to add a column."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal
from rules.core.typed_text import NAME_LIMIT, NOTE_LIMIT
from rules.games.declared.settings import DeclaredSettings
from rules.world.character import Template
from rules.world.world import Settings
from tablee.transfer.bestiary.columns import ARMOUR, HEALTH, FoeColumns, shipped_columns
from tablee.transfer.bestiary.creatures import SCORES
from tablee.transfer.bestiary.declared import declared_columns
from tablee.transfer.bestiary.json_lists import is_json, read_json
from tablee.transfer.bestiary.stat_blocks import read_stat_blocks
from tablee.transfer.bestiary.text_tables import as_cells, unfenced
from tablee.transfer.spreadsheets.cells import Cell, normalized
from tablee.transfer.spreadsheets.column_matching import (
    NAME,
    NOTES,
    UNUSED,
    Meanings,
    duplicate_columns,
    joined_notes,
    remark_notices,
    unused_columns,
)
from tablee.transfer.spreadsheets.reader import (
    Column,
    Spreadsheet,
    first_few,
    read_spreadsheet,
    rows_joined_by,
)
from tablee.transfer.spreadsheets.rows import Row, text_of

ROW_LIMIT = 1000
LONG_LIST = 20
"""If more stat blocks or JSON creatures than this are sound, the faulty ones are only left out."""

_WITH_MODIFIER = re.compile(r"[-+]?\d+ ?\( ?[-+]?\d+ ?\)")


class Bestiary(NamedTuple):
    """The result of reading a bestiary. If there are errors, there are no foes."""

    foes: list[Template]
    notices: list[Phrase]
    errors: list[Refusal]


def foe_columns(system: str, settings: Settings | None = None) -> FoeColumns:
    """A declared game's columns depend on the campaign's settings."""
    return (
        declared_columns(settings.game) if isinstance(settings, DeclaredSettings) else shipped_columns(system)
    )


def open_bestiary(
    source: bytes | str, system: str, settings: Settings | None = None
) -> tuple[Spreadsheet, Meanings]:
    """Returns the table and the guessed meaning of each column."""
    columns = foe_columns(system, settings)
    table = _table(source, columns)

    def guess(column: Column) -> str:
        meaning = columns.guess(column)
        is_score = table.from_any_game and normalized(column.header) in SCORES
        return NOTES if meaning == UNUSED and is_score else meaning

    return table, {column: guess(column) for column in table.columns}


def _table(source: bytes | str, columns: FoeColumns) -> Spreadsheet:
    headers = columns.headers.keys()
    if (text := text_of(source)) is None:
        return read_spreadsheet(source, headers, most_rows=ROW_LIMIT)
    if is_json(text):
        return read_json(text, columns, ROW_LIMIT)
    names = {header for header in headers if columns.headers[header] == NAME}
    if cells := as_cells(text, names, headers):
        return read_spreadsheet(cells, headers, most_rows=ROW_LIMIT)
    if is_json(inside := unfenced(text)):
        return read_json(inside, columns, ROW_LIMIT)
    return read_stat_blocks(text, columns, ROW_LIMIT) or read_spreadsheet(text, headers, most_rows=ROW_LIMIT)


def read_bestiary(table: Spreadsheet, meanings: Meanings, system: str, settings: Settings) -> Bestiary:
    columns = foe_columns(system, settings)
    if errors := list(_column_errors(table, meanings, columns)):
        return Bestiary([], [], errors)
    reader, foes, faulty = _FoeReader(meanings, columns, settings, table.from_any_game), [], []
    (names,) = (column for column, meaning in meanings.items() if meaning == NAME)
    for row in rows_joined_by(names, table.rows):
        try:
            foes.append(reader.foe(row))
        except Refusal as error:
            errors.append(error)
            faulty.append(f"{row.number} ({names.cell(row).text[:NAME_LIMIT]})")
    if errors and not (table.from_any_game and len(foes) > LONG_LIST):
        return Bestiary([], [], errors)
    left_out = [msg("imports.left_out", count=len(faulty), rows=first_few(faulty))] if faulty else []
    notices = *table.notices, *_column_notices(table, meanings, columns), *remark_notices(reader.remarks)
    return Bestiary(foes, [*left_out, *notices], [])


def _column_errors(table: Spreadsheet, meanings: Meanings, columns: FoeColumns) -> Iterator[Refusal]:
    row = table.header_row
    if NAME not in meanings.values():
        message = (
            "Row {row}: no column holds the names. Head one with 'Name'. "
            "A stat block needs a name, then scores such as 'AC 13' and 'HP 19'."
        )
        yield Refusal("no_name_column", message, row=row)

    def rivals(row: int, among: Meanings) -> list[Refusal]:
        return list(
            duplicate_columns(row, among, lambda one: (NAME,) if one == NAME else columns.fields(one))
        )

    if not table.from_any_game:
        yield from rivals(row, meanings)
        return
    # One creature may have Wisdom, and the next Will and Perception.
    for one in table.rows:
        filled = {
            column: meaning
            for column, meaning in meanings.items()
            if column.number in one.cells or meaning == NAME
        }
        if found := rivals(one.number, filled):
            yield from found
            return


def _column_notices(table: Spreadsheet, meanings: Meanings, columns: FoeColumns) -> Iterator[Phrase]:
    yield from unused_columns(meanings)
    for column, meaning in meanings.items():
        if meaning == NOTES and columns.has_no_place_for(column.header):
            yield msg("imports.no_place", column=column.title)
    for meaning in HEALTH, ARMOUR:
        if meaning not in meanings.values() and (usual := columns.score(columns.sheet(), meaning)):
            yield msg("imports.no_column", label=columns.label(meaning), value=usual)
    if table.from_any_game and (damage := columns.meaning_of("damage dice")) not in (
        UNUSED,
        *meanings.values(),
    ):
        yield msg("imports.no_attack", label=columns.label(damage))


@dataclass
class _FoeReader:
    meanings: Meanings
    columns: FoeColumns
    settings: Settings
    from_any_game: bool
    row_of_name: dict[str, int] = field(default_factory=dict)
    remarks: dict[tuple[str, Column], list[int]] = field(default_factory=lambda: defaultdict(list))
    """Row numbers, by kind of notice and column."""

    def foe(self, row: Row) -> Template:
        name, values, notes, extra_notes = "", {}, [], []
        for column, meaning in self.meanings.items():
            cell = column.cell(row)
            if meaning == NAME:
                name = self._name(cell)
            elif (
                meaning == NOTES
                and cell.text
                and not (column.number in row.merged_left and cell.text in notes)
            ):
                if column.header and self.columns.meaning_of(column.header) != NOTES:
                    extra_notes.append(f"{column.header}: {cell.text}")
                else:
                    notes.append(cell.text)
            for field_name in self.columns.fields(meaning):
                value, is_kept = self._value(column, cell, field_name)
                if value is not None:
                    values[field_name] = value
                if is_kept:
                    extra_notes.append(f"{column.title}: {cell.text}")
        parts = [*notes, *dict.fromkeys(extra_notes), *row.gm_notes]
        if self.from_any_game and len(whole := "\n".join(parts)) > NOTE_LIMIT:
            parts = [whole[: NOTE_LIMIT - 1] + "…"]
            self.remarks["cut", Column(0, "Notes")].append(row.number)
        return self.columns.foe(name, values, joined_notes(row.number, parts))

    def _name(self, cell: Cell) -> str:
        name = " ".join(cell.text.split())
        if not any(letter.isprintable() and letter != " " for letter in name):
            raise Refusal("row_unnamed", "Row {row}: the name is missing.", row=cell.row)
        if len(name) > NAME_LIMIT:
            message = "Row {row}: a name has at most {limit} characters."
            raise Refusal("row_long_name", message, row=cell.row, limit=NAME_LIMIT)
        if (first := self.row_of_name.setdefault(name.casefold(), cell.row)) != cell.row:
            message = "Row {row}: '{name}' is already on row {first}."
            raise Refusal("row_namesake", message, row=cell.row, name=name, first=first)
        return name

    def _value(self, column: Column, cell: Cell, field_name: str) -> tuple[object, bool]:
        """Returns the field's value, and whether to copy the cell into the notes."""
        if cell.is_blank:
            # An empty yes/no cell means no, and needs no notice.
            if not self.columns.is_switch(field_name):
                self.remarks["blank", column].append(cell.row)
            return None, False
        try:
            value, has_extra_text = self.columns.parse(cell, field_name, self.settings)
        except Refusal:
            # A foe with the default health would be another creature.
            if not self.from_any_game or self.meanings[column] == HEALTH:
                raise
            self.remarks["unfit", column].append(cell.row)
            return None, True
        if self.from_any_game and type(value) is int:
            return value, has_extra_text and not _WITH_MODIFIER.fullmatch(cell.line)
        # Text after a number only explains it: `22 (4d8+4)`. Beside dice or a word, it may be a rule.
        is_kept = value is None or (has_extra_text and type(value) is not int)
        if is_kept or has_extra_text:
            remark = "unlisted" if value is None else "in_notes" if is_kept else "in_part"
            self.remarks[remark, column].append(cell.row)
        return value, is_kept
