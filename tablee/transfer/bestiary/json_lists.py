"""Reads a JSON list of creatures, flat or nested. Its keys are matched as a spreadsheet's headers are."""

import json
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from rules.core.refusal import Refusal
from tablee.transfer.bestiary.attacks import DICE, Attack
from tablee.transfer.bestiary.columns import HEALTH, FoeColumns
from tablee.transfer.bestiary.creatures import OTHER_ARMOUR_CLASSES, SCORES, Creature, as_spreadsheet
from tablee.transfer.bestiary.foundry import worked_out
from tablee.transfer.bestiary.json_values import (
    TEXT_KEYS,
    attack_in,
    cell_in,
    first_of,
    prose_in,
    text_in,
    untagged_text,
)
from tablee.transfer.bestiary.other_rules import convert_scores
from tablee.transfer.spreadsheets.cells import normalized
from tablee.transfer.spreadsheets.column_matching import NAME, NOTES, UNUSED
from tablee.transfer.spreadsheets.reader import Spreadsheet
from tablee.transfer.spreadsheets.rows import too_many_rows

Object = dict[str, Any]

_START = re.compile(r'\s*(?:\[\s*(?:[\[{"\]]|$)|\{(?!\{))')
_COMMENT = re.compile(r"(?m)^[ \t]*+//.*")
_SPACE = re.compile(r"[\s,]*")
_NOT_SCORES = re.compile(
    r"sav(?:e|ing)|skill|proficien|sense|modifiers|bonuses|resist|immun|vulnerab|token|flags|effects|spell|source|document"
)
"""Under such a key, `dex` or `name` is not the creature's own."""
_GROUPS = re.compile(
    r"stats|statistics|system|data|attributes|abilities|abilityscores|scores|fields|caracteristiques|attribs"
)
_ATTACKS = re.compile(r"actions?(?:json|description)?|attacks?|attaques?|items|weapons?|armes?")
_AROUND_SCORE = re.compile(r"(?i)(?:npc|average|ability_?score)_?(.+)|(.+?)_?(?:points|score)")
_SIX_SCORES = "STR", "DEX", "CON", "INT", "WIS", "CHA"


class _Field(NamedTuple):
    path: tuple[str, ...]
    value: Any


def is_json(text: str) -> bool:
    return _START.match(_COMMENT.sub("", text)) is not None


def read_json(text: str, columns: FoeColumns, most: int) -> Spreadsheet:
    try:
        reader = _Reader(columns)
        found = list(reader.creatures_in(_documents(_COMMENT.sub("", text))))
        if len(found) > most:
            raise too_many_rows(most)
        creatures = [reader.creature(rank, worked_out(one)) for rank, one in enumerate(_completed(found), 1)]
    except json.JSONDecodeError as error:
        message = "Line {line}, character {column}: this JSON is damaged or cut short."
        raise Refusal("json_damaged", message, line=error.lineno, column=error.colno) from error
    except RecursionError as error:
        raise _no_creatures() from error
    if not any(creature.values for creature in creatures):
        raise _no_creatures()
    return as_spreadsheet(creatures, list(convert_scores(creatures)))


def _no_creatures() -> Refusal:
    return Refusal("json_no_creatures", "This JSON holds no creature: each needs keys such as name and hp.")


def _documents(text: str) -> Any:
    """One value, or a list of several, since some tools write a creature on each line."""
    # Numbers stay as they are written, and are checked as a spreadsheet's are.
    decoder, values, at = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str), [], 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = decoder.raw_decode(text, space.end())
        values.append(value)
    return values if values[1:] else values[0]


class _Reader:
    def __init__(self, columns: FoeColumns) -> None:
        self._columns = columns

    def _is_score(self, key: str) -> bool:
        is_known = self._columns.meaning_of(key) not in (NAME, NOTES, UNUSED)
        return is_known or normalized(key) in SCORES or normalized(key) in OTHER_ARMOUR_CLASSES

    def _header(self, key: str) -> str:
        """Without what a tool puts around a score's name, as in `npc_ac` or `strPoints`."""
        bare = "".join(found.groups("")) if (found := _AROUND_SCORE.fullmatch(key)) else key
        return bare if not self._is_score(key) and self._is_score(bare) else key

    def _fields(self, creature: Object) -> Iterator[_Field]:
        """The shallowest first. It stops at lists, and at the keys that name something."""
        queue = deque([_Field((), creature)])
        while queue:
            path, node = queue.popleft()
            for key, value in node.items():
                key, value = self._header(key), _keyed(key, value)
                is_known = self._is_score(key) or self._columns.meaning_of(key) != UNUSED
                is_attack = _ATTACKS.fullmatch(normalized(key))
                if (
                    not isinstance(value, dict)
                    or is_attack
                    or (is_known and (cell_in(value) or prose_in(value)))
                ):
                    yield _Field((*path, key), value)
                elif not key.startswith("_") and not _NOT_SCORES.search(normalized(key)):
                    queue.append(_Field((*path, key), value))

    def _has_scores(self, node: Any) -> bool:
        return isinstance(node, dict) and any(self._is_score(one.path[-1]) for one in self._fields(node))

    def _has_name(self, node: Any) -> bool:
        return isinstance(node, dict) and NAME in map(self._columns.meaning_of, node)

    def creatures_in(self, node: Any) -> Iterator[Object]:
        """A list may be wrapped, as an API's results are, or be an object with a key for each creature."""
        if isinstance(node := self._as_records(node), list):
            for one in filter(None, node):
                inner = [] if self._has_scores(one) else list(self.creatures_in(one))
                is_group = not isinstance(one, dict) or any(map(self._has_scores, inner))
                yield from inner if is_group else [one]
        elif isinstance(node, dict):
            yield from self._in_object(node)

    def _as_records(self, node: Any) -> Any:
        """A table may be saved as rows under their headers, or as a list or an object for each column."""
        if isinstance(node, list) and node[1:] and all(isinstance(row, list) for row in node):
            headers = list(map(text_in, node[0]))
            if self._has_name(dict.fromkeys(headers)):
                return [dict(zip(headers, row, strict=False)) for row in node[1:]]
        elif self._has_name(node) and all(isinstance(column, list | dict) for column in node.values()):
            columns = [
                one if isinstance(one, dict) else {str(rank): cell for rank, cell in enumerate(one)}
                for one in node.values()
            ]
            if all(one.keys() == columns[0].keys() and "0" in one for one in columns):
                return [dict(zip(node, (one[rank] for one in columns), strict=True)) for rank in columns[0]]
        return node

    def _is_part(self, key: str, value: Any) -> bool:
        """Whether it is a group of one creature's scores, and holds no creature itself."""
        is_group = _GROUPS.fullmatch(normalized(key)) is not None and self._has_scores(value)
        return is_group and not any(map(self._has_name, (value, *value.values())))

    def _in_object(self, node: Object) -> Iterator[Object]:
        is_named = self._has_name(node)
        if (is_named and self._has_scores(node)) or any(
            self._is_score(key) and cell_in(node[key]) for key in node
        ):
            yield node
            return
        children = {key: _unpacked(value) for key, value in node.items() if not self._is_part(key, value)}
        found = {key: list(self.creatures_in(child)) for key, child in children.items()}
        scored = {key: some for key, some in found.items() if any(map(self._has_scores, some))}
        has_name_apart = any(self._has_name(child) for key, child in children.items() if key not in scored)
        if scored and not (has_name_apart and not any(self._has_name(some[0]) for some in scored.values())):
            for key, some in scored.items():
                names = (self._columns.meaning_of(one.path[-1]) == NAME for one in self._fields(some[0]))
                is_keyed = some == [children[key]] and not any(names)
                yield from [{"name": key} | some[0]] if is_keyed else some
        elif lists := [some for key, some in found.items() if some and isinstance(children[key], list)]:
            yield from [node] if is_named or self._has_scores(node) else max(lists, key=len)
        else:
            yield node

    def creature(self, rank: int, node: Object) -> Creature:
        creature, attacks = Creature(rank, self._columns), list[Any]()
        for path, value in sorted(self._fields(node), key=self._priority):
            key, meaning = path[-1], self._columns.meaning_of(path[-1])
            is_attack = _ATTACKS.fullmatch(normalized(key)) is not None
            value = _unpacked(value) if is_attack else value
            entries = value if isinstance(value, list) else [value]
            if meaning == NOTES:
                creature.notes += filter(None, [prose_in(value)])
            elif _GROUPS.fullmatch(normalized(key)) and len(entries) == 6 and cell_in(value)[:1].isdigit():
                for header, score in zip(_SIX_SCORES, entries, strict=True):
                    creature.add(header, cell_in(score))
            elif (is_attack and re.search(DICE, text_in(value))) or (
                any(isinstance(one, dict) for one in entries)
                and (is_attack or not (meaning == NAME or self._is_score(key)))
            ):
                described = [prose_in(one) for one in entries if is_attack or first_of(one, *TEXT_KEYS[:5])]
                creature.notes += filter(None, described)
                attacks += entries if is_attack else []
            elif meaning != UNUSED or self._is_score(key):
                text = cell_in(value, "max", "maximum") if meaning == HEALTH else cell_in(value)
                if text and not creature.add(key, text) and meaning != NAME:
                    creature.notes.append(f"{key}: {text}")
            elif (text := text_in(value)) and not key.startswith("_"):
                creature.add(text_in(".".join(path)), untagged_text(text))
        creature.add_attack(next((one for one in map(attack_in, attacks) if one.damage), Attack()))
        return creature

    def _priority(self, field: _Field) -> tuple[bool, bool]:
        """Of two keys for one score, a number wins, and then a maximum or an ascending class."""
        if not self._is_score(key := field.path[-1]):
            return True, True
        return not cell_in(field.value)[:1].isdigit(), "max" not in key.lower() and key != "aac"


def _keyed(key: str, value: Any) -> Any:
    """A list of scores such as `[{"name": "hp", "value": 7}]` becomes an object."""
    if isinstance(value, list) and _GROUPS.fullmatch(normalized(key)):
        names = [text_in(first_of(one, "name", "nom")) for one in value]
        if (
            names
            and all(names)
            and all(first_of(one, "value", "valeur", "current", "max") for one in value[:1])
        ):
            return dict(zip(names, value, strict=True))
    return value


def _completed(creatures: list[Object]) -> Iterator[Object]:
    """In 5etools, a creature may give only what differs from the one that it copies."""
    by_name = {text_in(one.get("name")): one for one in creatures if "_copy" not in one}
    for one in creatures:
        copied = text_in(first_of(one.get("_copy"), "name"))
        yield by_name.get(copied, {}) | one if copied else one


def _unpacked(value: Any) -> Any:
    """Improved Initiative's export holds each creature as a JSON text."""
    if isinstance(value, str) and value.startswith(("{", "[{")):
        with suppress(json.JSONDecodeError):
            return _documents(value)
    return value
