"""The columns of a declared game's bestiary, which follow from its scores, values, gauges and lists."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from rules.core.phrase import Name, Phrase, msg
from rules.games.declared.declaration import Declaration, Display, ListKind
from rules.games.declared.dependencies import names_with_dice
from rules.games.declared.fields import LARGEST
from rules.games.declared.ready_made import items_of
from rules.games.declared.sheet import DeclaredSheet
from rules.games.declared.values import Values
from rules.world.character import Role, Sheet, Template
from rules.world.world import Settings
from tablee.transfer.bestiary.columns import ARMOUR, HEALTH, FoeColumns, shared_headers
from tablee.transfer.bestiary.creatures import SCORES
from tablee.transfer.bestiary.values import ParsedCell, parse_choice, parse_dice
from tablee.transfer.spreadsheets.cells import Cell, normalized
from tablee.transfer.spreadsheets.column_matching import NAME, NOTES, UNUSED

_LEVEL = "@level"
_SHORT = 3
_DIE_SIZE = re.compile(r"(?i)^1?d(?=\d+$)")
_PERCENT = re.compile(r" ?%$")
_WITH_MODIFIER = re.compile(r"\d+ ?\(([-+]\d+)\)")


class DeclaredColumns(FoeColumns):
    """A field is a key of the game after an @, so that none can be mistaken for the name or the notes."""

    game: Declaration

    def label(self, meaning: str) -> Phrase:
        if meaning in (NAME, NOTES, UNUSED):
            return super().label(meaning)
        names = _names(self.game)
        fields = tuple(names.get(field) or msg("declared.field.level") for field in self.fields(meaning))
        return msg("imports.fields", fields=fields)

    @property
    def sheet(self) -> type[Sheet]:
        return DeclaredSheet

    def value(self, sheet: Sheet, field: str) -> Any:
        return self.stats(Template(name="?", sheet=sheet), {field})[field[1:]]

    def stats(self, foe: Template, fields: set[str]) -> dict[str, Any]:
        values = Values(foe.to_character("", "?", Role.FOE), self.game)

        def shown(key: str) -> object:
            if key in self.game.lists:
                return values.owned(key)
            name = f"{key}.max" if key in self.game.gauges else key
            return values.text(name) if (number := values.number(name)) is None else number

        return {field[1:]: shown(field[1:]) for field in sorted(fields)}

    def is_switch(self, field: str) -> bool:
        return field[1:] in self.game.lists

    def parse(self, cell: Cell, field: str, settings: Settings) -> ParsedCell:
        game, key = self.game, field[1:]
        if key in game.lists:
            entries = [(name, entry.label(name)) for name, entry in game.lists[key].entries.items()]
            parts = [part for part in re.split(r"[,;\n](?![^(]*\))", cell.text) if part.strip()]
            found = tuple(filter(None, (parse_choice(cell._replace(content=one), entries) for one in parts)))
            return ParsedCell(found or None, has_extra_text=len(found) < len(parts) or cell.has_brackets)
        if field in self.dice and re.search(r"(?i)d\d", cell.line):
            return parse_dice(cell)
        rule = game.groups.get(game.scores[key].group or "") if key in game.scores else game.derived.get(key)
        if pattern := rule and {Display.DIE: _DIE_SIZE, Display.PERCENT: _PERCENT}.get(rule.display):
            cell = cell if cell.is_date else cell._replace(content=pattern.sub("", cell.line))
        elif rule and rule.display is Display.SIGNED and (score := _WITH_MODIFIER.fullmatch(cell.line)):
            # This game's scores are the modifiers of `14 (+2)`.
            cell = cell._replace(content=score[1])
        # A foe is not held to the range in which heroes are made.
        low, high = (1, 100) if field == _LEVEL else (0 if key in game.gauges else -LARGEST, LARGEST)
        number, rest = cell.number(low, high)
        return ParsedCell(number, has_extra_text=bool(rest))

    def foe(self, name: str, values: Mapping[str, Any], notes: str) -> Template:
        game, given = self.game, {field[1:]: value for field, value in values.items()}

        def among(keys: Collection[str]) -> dict[str, Any]:
            return {key: value for key, value in given.items() if key in keys}

        fields = {
            "scores": among(game.scores),
            "fixed": among({*game.derived, *game.gauges}),
            "picks": among(game.lists_of(ListKind.CHOICE)),
        }
        sheet = DeclaredSheet.model_validate(fields | among(["level"]))
        return Template(name=name, sheet=sheet, items=items_of(game, among(game.lists)), notes=notes)


def _names(game: Declaration) -> dict[str, Name]:
    lists = {key: one for key, one in game.lists.items() if one.kind is not ListKind.CONDITION}
    tables = game.gauges, game.derived, game.scores, lists
    return {f"@{key}": one.label(key) for table in tables for key, one in table.items()}


def _spellings(field: str, name: Name) -> Iterator[str]:
    forms = [name] if isinstance(name, str) else [name.fr, name.en]
    return filter(None, map(normalized, (*forms, field)))


def declared_columns(game: Declaration) -> DeclaredColumns:
    """A header is a name in either language or a key. The game's own names come before the usual ones."""
    health = tuple(f"@{key}" for key in list(game.gauges)[:1])
    aimed_at = {
        name for action in game.actions.values() for one in action.sheet.values() for name in one.names
    }
    defence = tuple(f"@{key}" for key in game.derived if f"target.{key}" in aimed_at)[:1]
    meanings = dict.fromkeys(health, HEALTH) | dict.fromkeys(defence, ARMOUR)
    own: dict[str, str] = {}
    for field, name in _names(game).items():
        for spelling in _spellings(field, name):
            own.setdefault(spelling, meanings.get(field, field))
    lists = {header: field for header, field in own.items() if field[1:] in game.lists}
    groups = {f"@{key}": score.group for key, score in game.scores.items()}
    # In a stat block, INT is an ability, and never a skill such as Interview.
    starts = {
        (header[:_SHORT], field)
        for header, field in own.items()
        if field in groups and (header[:_SHORT] not in SCORES or groups[field] == next(iter(groups.values())))
    }
    rivals = Counter(start for start, _ in starts)
    shared = shared_headers()
    headers = {
        **{header: field for header, field in own.items() if header not in lists},
        **{header: meaning for header, meaning in shared.items() if meaning in (NAME, NOTES)},
    }
    weaker = (
        shared,
        lists,
        {header.removesuffix("s"): field for header, field in lists.items()},
        dict.fromkeys(("level", "niveau", "niv"), _LEVEL),
        {start: field for start, field in sorted(starts) if rivals[start] == 1},
    )
    for more in weaker:
        headers |= {header: meaning for header, meaning in more.items() if header not in headers}
    # A column can be given any meaning by hand, even one whose name another has taken.
    headers |= {field: field for field in _names(game) if field not in meanings}
    dice = tuple(f"@{key}" for key in game.derived if key in names_with_dice(game))
    # The headers under which a stat block's first attack comes.
    attack = [f"@{key}" for key, one in game.derived.items() if one.display is Display.SIGNED]
    for spellings, fields in (("tohit", "toucher"), attack), (("damagedice", "desdedegats"), dice):
        usual = (headers.get(word) for word in ("attack", "attaque", "damage", "degats"))
        if named := next((one for one in usual if one and one in fields), None):
            headers = headers | {header: named for header in spellings if header not in headers}
    feeds = {HEALTH: health, ARMOUR: defence, "initiative": ()}
    return DeclaredColumns.unchecked(
        {"system": "declared", "headers": headers, "feeds": feeds, "dice": dice, "game": game}
        | {"has_armour_class": False, "abilities": ()}
    )
