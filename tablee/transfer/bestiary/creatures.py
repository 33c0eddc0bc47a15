"""Lays out creatures that were read one by one, from stat blocks or JSON, as a spreadsheet's rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core.phrase import Phrase, msg
from rules.core.spreadsheet_values import is_error
from tablee.transfer.bestiary.attacks import Attack
from tablee.transfer.bestiary.columns import ARMOUR, HEALTH, FoeColumns
from tablee.transfer.spreadsheets.cells import normalized
from tablee.transfer.spreadsheets.column_matching import NAME, NOTES, UNUSED
from tablee.transfer.spreadsheets.reader import Column, Spreadsheet, error_notices, first_few
from tablee.transfer.spreadsheets.rows import Row

MOST_UNKNOWN_COLUMNS = 30

HIT_DICE = frozenset({"hd", "dv", "hitdice", "desdevie"})
SCORES = HIT_DICE | frozenset(
    re.findall(
        r"\w+",
        "str for strength force dex dexterity dexterite con constitution int intelligence "
        "wis sag wisdom sagesse cha charisma charisme",
    )
)
"""The usual scores of a stat block. In a game that lacks one, it goes in the notes."""

OTHER_ARMOUR_CLASSES = frozenset({"def", "defense", "defence", "aac", "caa"})

_DICE_COUNT = re.compile(r"(\d+)(?:d\d+| ?[-+] ?\d)")


@dataclass
class Creature:
    number: int
    """Its first line in a paste, or its rank in a list."""
    columns: FoeColumns
    values: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Each header and its text, by `key`."""
    notes: list[str] = field(default_factory=list)

    def key(self, header: str) -> str:
        """Headers that mean the same share a column, in whatever language each creature was written."""
        meaning = self.columns.meaning_of(self._usual(header))
        return f"?{normalized(header) or header}" if meaning == UNUSED else meaning

    def _usual(self, header: str) -> str:
        is_class = self.columns.has_armour_class and normalized(header) in OTHER_ARMOUR_CLASSES
        return f"AC ({header})" if is_class else header

    def text(self, key: str) -> str:
        return self.values.get(key, ("", ""))[1]

    def move_to_notes(self, key: str) -> None:
        self.notes.append(": ".join(self.values.pop(key)))

    @property
    def is_fighter(self) -> bool:
        return HEALTH in self.values or ARMOUR in self.values

    def add(self, header: str, text: str) -> bool:
        """False if an earlier value fills the same field."""
        key, fields = self.key(header), self.columns.fields
        if key == NOTES:
            self.notes += [] if is_error(text) else [text]
            return True
        for other in [one for one in self.values if set() < set(fields(one)) < set(fields(key))]:
            # Beside Wisdom, which gives Runeterra's Perception, a Perception is a skill.
            self.move_to_notes(other)
        if key in self.values or any(set(fields(key)) & set(fields(other)) for other in self.values):
            return False
        if normalized(header) in HIT_DICE and key != f"?{normalized(header)}":
            text = f"{found[1]} ({text})" if (found := _DICE_COUNT.match(text)) else text
        self.values[key] = self._usual(header), text
        return True

    def add_attack(self, attack: Attack) -> None:
        """These headers mean a d20's bonus and dice, unlike Attack and Damage, which some games count."""
        headers = ("Toucher", "Dés de dégâts") if attack.is_french else ("To hit", "Damage dice")
        for header, text in zip(headers, (attack.bonus, attack.damage), strict=True):
            if text and self.columns.meaning_of(header) != UNUSED:
                self.add(header, text)


def as_spreadsheet(creatures: Sequence[Creature], notices: Sequence[Phrase]) -> Spreadsheet:
    headers: dict[str, str] = {}
    for creature in creatures:
        headers |= {key: header for key, (header, _) in creature.values.items() if key not in headers}
    unknown = [key for key in headers if key.startswith("?") and key[1:] not in SCORES]
    if dropped := [headers.pop(key) for key in unknown[MOST_UNKNOWN_COLUMNS:]]:
        notices = [*notices, msg("imports.keys_left_out", keys=first_few(dropped))]
    headers = ({NAME: headers[NAME]} if NAME in headers else {}) | headers
    if any(creature.notes for creature in creatures):
        headers[NOTES] = "Notes"
    rows = []
    for creature in creatures:
        texts = {key: text for key, (_, text) in creature.values.items()} | {NOTES: "\n".join(creature.notes)}
        cells = {number: texts[key] for number, key in enumerate(headers, 1) if texts.get(key)}
        errors = tuple(number for number, text in cells.items() if is_error(text))
        rows.append(
            Row(creature.number, {n: text for n, text in cells.items() if n not in errors}, errors=errors)
        )
    columns = [Column(number, header) for number, header in enumerate(headers.values(), 1)]
    return Spreadsheet(1, columns, rows, [*notices, *error_notices(rows, columns)], from_any_game=True)
