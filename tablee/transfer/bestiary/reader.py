"""Reads a spreadsheet of foes into bestiary entries. `columns.py` says how to add a column."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal
from rules.core.typed_text import NAME_LIMIT
from rules.games.declared.settings import DeclaredSettings
from rules.world.character import Template
from rules.world.world import Settings
from tablee.transfer.bestiary.columns import ARMOUR, HEALTH, FoeColumns, shipped_columns
from tablee.transfer.bestiary.declared import declared_columns
from tablee.transfer.spreadsheets.cells import Cell
from tablee.transfer.spreadsheets.column_matching import (
    NAME,
    NOTES,
    Meanings,
    duplicate_columns,
    joined_notes,
    remark_notices,
    unused_columns,
)
from tablee.transfer.spreadsheets.reader import Column, Spreadsheet, read_spreadsheet, rows_joined_by
from tablee.transfer.spreadsheets.rows import Row

ROW_LIMIT = 1000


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
    table = read_spreadsheet(source, columns.headers.keys(), most_rows=ROW_LIMIT)
    return table, {column: columns.guess(column) for column in table.columns}


def read_bestiary(table: Spreadsheet, meanings: Meanings, system: str, settings: Settings) -> Bestiary:
    columns = foe_columns(system, settings)
    if errors := list(_column_errors(table.header_row, meanings, columns)):
        return Bestiary([], [], errors)
    reader, foes = _FoeReader(meanings, columns, settings), []
    (names,) = (column for column, meaning in meanings.items() if meaning == NAME)
    for row in rows_joined_by(names, table.rows):
        try:
            foes.append(reader.foe(row))
        except Refusal as error:
            errors.append(error)
    if errors:
        return Bestiary([], [], errors)
    return Bestiary(
        foes, [*table.notices, *_column_notices(meanings, columns), *remark_notices(reader.remarks)], []
    )


def _column_errors(row: int, meanings: Meanings, columns: FoeColumns) -> Iterator[Refusal]:
    if NAME not in meanings.values():
        message = "Row {row}: no column holds the names. Head one with 'Name'."
        yield Refusal("no_name_column", message, row=row)
    yield from duplicate_columns(row, meanings, lambda one: (NAME,) if one == NAME else columns.fields(one))


def _column_notices(meanings: Meanings, columns: FoeColumns) -> Iterator[Phrase]:
    yield from unused_columns(meanings)
    for column, meaning in meanings.items():
        if meaning == NOTES and columns.has_no_place_for(column.header):
            yield msg("imports.no_place", column=column.title)
    for meaning in HEALTH, ARMOUR:
        if meaning not in meanings.values() and (usual := columns.score(columns.sheet(), meaning)):
            yield msg("imports.no_column", label=columns.label(meaning), value=usual)


@dataclass
class _FoeReader:
    meanings: Meanings
    columns: FoeColumns
    settings: Settings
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
        text = joined_notes(row.number, [*notes, *dict.fromkeys(extra_notes), *row.gm_notes])
        return self.columns.foe(name, values, text)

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
        value, has_extra_text = self.columns.parse(cell, field_name, self.settings)
        # Text after a number only explains it: `22 (4d8+4)`. Beside dice or a word, it may be a rule.
        is_kept = value is None or (has_extra_text and type(value) is not int)
        if is_kept or has_extra_text:
            remark = "unlisted" if value is None else "in_notes" if is_kept else "in_part"
            self.remarks[remark, column].append(cell.row)
        return value, is_kept
