"""The columns of the bestiary import.

To add one, list its spellings under `[headers]` in `data/<game>/bestiary_columns.toml`, keyed by the
field of the foe's sheet that it fills. That field needs a text, `<game>.field.<field>`, and a number needs
both its bounds. The columns that all games share are in `data/text/bestiary_columns.toml`.
A declared game needs no such file: see `declared.py`.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

from rules.core.model import Model
from rules.core.phrase import Phrase, msg
from rules.core.shipped import SHIPPED
from rules.games.content import game_content
from rules.world.character import Sheet, Template
from rules.world.world import Settings
from tablee.transfer.bestiary.values import ParsedCell, parse_cell, parse_dice
from tablee.transfer.spreadsheets.cells import Cell, normalized
from tablee.transfer.spreadsheets.column_matching import NAME, NOTES, UNUSED
from tablee.transfer.spreadsheets.gm_marks import mentions_gm
from tablee.transfer.spreadsheets.reader import Column

HEALTH, ARMOUR = "health", "armour"


class FoeColumns(Model):
    """A meaning is the name, the notes, a field of the foe's sheet, or a key of `feeds`."""

    system: str
    headers: dict[str, str]
    """The meaning of each header, keyed by its `normalized` spelling."""
    feeds: dict[str, tuple[str, ...]]
    """The sheet fields that a meaning such as health fills. Empty if the game has no such score."""
    dice: tuple[str, ...] = ()
    """The fields that hold a dice expression."""
    has_armour_class: bool = False
    """True if armour is a number to reach on a d20, and false if it takes damage off."""
    abilities: tuple[str, ...] = ()
    """The fields that hold a score of which 10 is the average, and 12 gives +1."""

    @property
    def sheet(self) -> type[Sheet]:
        return type(next(iter(game_content(self.system).foes.values())).sheet)

    @property
    def meanings(self) -> list[str]:
        """The meanings that the GM can assign to a column."""
        scores = (meaning for meaning in dict.fromkeys(self.headers.values()) if self.fields(meaning))
        return [NAME, *scores, NOTES, UNUSED]

    def fields(self, meaning: str) -> tuple[str, ...]:
        return () if meaning in (NAME, NOTES, UNUSED) else self.feeds.get(meaning, (meaning,))

    def meaning_of(self, header: str) -> str:
        return self.headers.get(normalized(header), UNUSED)

    def has_no_place_for(self, header: str) -> bool:
        """Whether the header names a score that this game derives or does not have."""
        return self.feeds.get(self.meaning_of(header)) == ()

    def guess(self, column: Column) -> str:
        """Only the GM reads a bestiary, so unknown GM-only columns go in the notes."""
        meaning = self.meaning_of(column.header)
        is_for_gm = meaning == UNUSED and (column.gm_only or mentions_gm(column.header))
        return NOTES if is_for_gm or self.has_no_place_for(column.header) else meaning

    def label(self, meaning: str) -> Phrase:
        if meaning in (NAME, NOTES, HEALTH, UNUSED):
            return msg(f"imports.meaning.{meaning}")
        fields = tuple(msg(f"{self.system}.field.{field}") for field in self.fields(meaning))
        return msg("imports.fields", fields=fields)

    def score(self, sheet: Sheet, meaning: str) -> int | None:
        """`None` if the game has no such score or derives it. A health of 0 means "derive it"."""
        value: int | None = next((self.value(sheet, field) for field in self.fields(meaning)), None)
        return value or None if meaning == HEALTH else value

    def value(self, sheet: Sheet, field: str) -> Any:
        return getattr(sheet, field)

    def stats(self, foe: Template, fields: set[str]) -> dict[str, Any]:
        return foe.sheet.model_dump(mode="json", include=fields)

    def is_switch(self, field: str) -> bool:
        """Whether an empty cell is an answer, and means no."""
        return self.sheet.model_fields[field].annotation is bool

    def parse(self, cell: Cell, field: str, settings: Settings) -> ParsedCell:
        if field in self.dice:
            return parse_dice(cell)
        return parse_cell(cell, self.sheet.model_fields[field], self.system, settings)

    def foe(self, name: str, values: Mapping[str, Any], notes: str) -> Template:
        return Template(name=name, sheet=self.sheet.model_validate(values), notes=notes)


def _read(folder: str) -> dict[str, Any]:
    return tomllib.loads((SHIPPED / folder / "bestiary_columns.toml").read_text(encoding="utf-8"))


def _headers(file: Mapping[str, Any]) -> dict[str, str]:
    spellings = file["headers"].items()
    return {normalized(header): meaning for meaning, others in spellings for header in (meaning, *others)}


@cache
def shared_headers() -> dict[str, str]:
    return _headers(_read("text"))


@cache
def shipped_columns(system: str) -> FoeColumns:
    own = _read(system)
    return FoeColumns(system=system, **own | {"headers": shared_headers() | _headers(own)})
