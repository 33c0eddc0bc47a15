"""Reads a JSON list of creatures, flat or nested. Its keys are matched as a spreadsheet's headers are."""

import json
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from typing import Any, NamedTuple

from rules.core.refusal import Refusal
from tablee.transfer.bestiary.attacks import DICE, Attack, first_attack
from tablee.transfer.bestiary.columns import HEALTH, FoeColumns
from tablee.transfer.bestiary.creatures import SCORES, Creature, as_spreadsheet
from tablee.transfer.spreadsheets.cells import normalized
from tablee.transfer.spreadsheets.column_matching import NAME, NOTES, UNUSED
from tablee.transfer.spreadsheets.reader import Spreadsheet
from tablee.transfer.spreadsheets.rows import too_many_rows

Object = dict[str, Any]

_START = re.compile(r'\s*(?:\[\s*(?:[\[{"\]]|$)|\{(?!\{))')
_SPACE = re.compile(r"\s*")
_NUMBER_KEYS = (
    "value",
    "valeur",
    "max",
    "maximum",
    "average",
    "flat",
    "ac",
    "score",
    "total",
    "base",
    "special",
)
_DETAIL_KEYS = "notes", "formula", "from"
_TEXT_KEYS = "desc", "description", "text", "content", "entries", "items", "entry", "value", "system", "data"
_NOT_SCORES = re.compile(
    r"sav(?:e|ing)|skill|proficien|sense|modifiers|bonuses|resist|immun|vulnerab|token|flags|effects|spell|source|document"
)
"""Under such a key, `dex` or `name` is not the creature's own."""
_GROUPS = re.compile(
    r"stats|statistics|system|data|attributes|abilities|abilityscores|scores|fields|caracteristiques"
)
_ATTACKS = re.compile(r"actions?|attacks?|attaques?|items|weapons?|armes?")
_SIX_SCORES = "STR", "DEX", "CON", "INT", "WIS", "CHA"
_TAG = re.compile(r"\{@(\w+) ?([^{}|]*)[^{}]*\}")
_TAG_WORDS = {
    "h": "Hit: ",
    "atk": "Attack:",
    "atkr": "Attack Roll:",
    "dc": "DC {}",
    "recharge": "(Recharge {})",
}
_HTML = re.compile(r"</?[a-z][^<>]{0,500}>|\*\*+|(?<!\w)_|_(?!\w)")


class _Field(NamedTuple):
    path: tuple[str, ...]
    value: Any


def is_json(text: str) -> bool:
    return _START.match(text) is not None


def read_json(text: str, columns: FoeColumns, most: int) -> Spreadsheet:
    try:
        reader = _Reader(columns)
        found = list(reader.creatures_in(_documents(text)))
        if len(found) > most:
            raise too_many_rows(most)
        creatures = [reader.creature(rank, one) for rank, one in enumerate(found, 1)]
    except json.JSONDecodeError as error:
        message = "Line {line}, character {column}: this JSON is damaged or cut short."
        raise Refusal("json_damaged", message, line=error.lineno, column=error.colno) from error
    except RecursionError as error:
        raise _no_creatures() from error
    if not any(creature.values for creature in creatures):
        raise _no_creatures()
    return as_spreadsheet(creatures, [])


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


def _get(node: Any, *keys: str) -> Any:
    """The value of the first of these keys that has one."""
    by_key = {normalized(key): value for key, value in node.items()} if isinstance(node, dict) else {}
    return next((by_key[key] for key in keys if by_key.get(key) not in (None, "", [], {})), None)


def _plain(text: str) -> str:
    """Without HTML, or the tags of 5etools, as in `{@hit 4}`."""

    def untagged(tag: re.Match[str]) -> str:
        if tag[1] == "hit":
            return f"+{tag[2]}" if tag[2].isdigit() else tag[2]
        return _TAG_WORDS.get(tag[1], "{}").format(tag[2])

    return unescape(_HTML.sub("", re.sub(r"</p>|<br ?/?>", "\n", _TAG.sub(untagged, text)))).strip()


def _text(value: Any) -> str:
    """A lone surrogate, which JSON allows, could not be stored."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    if isinstance(value, bool):
        return str(value).lower()
    return value.encode(errors="replace").decode().strip() if isinstance(value, str) else ""


def _cell(value: Any, *first_keys: str) -> str:
    """The one value of a score that may be nested, as in `{"average": 7, "formula": "2d6"}`."""
    if isinstance(value, list) and value and (isinstance(value[0], dict) or _text(value[0]).isdigit()):
        return _cell(value[0])
    if not isinstance(value, dict):
        return _text(value)
    if (modifier := _cell(_get(value, "mod", "bonus"))) and not _get(value, *_NUMBER_KEYS):
        return f"+{modifier}" if modifier.isdigit() else modifier
    number = _cell(_get(value, *first_keys, *_NUMBER_KEYS, "current", "name", "fr", "en"))
    detail = _plain(_text(_get(value, *_DETAIL_KEYS))).strip("()")
    return f"{number} ({detail})" if number and detail else number


def _prose(node: Any) -> str:
    if isinstance(node, list):
        return " ".join(filter(None, map(_prose, node)))
    if not isinstance(node, dict):
        return _plain(_text(node))
    return ". ".join(
        filter(None, (_plain(_text(_get(node, "name", "nom"))), _prose(_get(node, *_TEXT_KEYS))))
    )


def _nested(node: Any, *keys: str) -> str:
    """The first text under one of these keys, at any depth."""
    if isinstance(found := _get(node, *keys), str):
        return _text(found)
    children = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    return next(filter(None, (_nested(child, *keys) for child in children)), "")


def _attack(action: Any) -> Attack:
    """Its description comes first, since some lists leave the bonus out of their dice."""
    if (described := first_attack(_prose(action))).damage:
        return described
    dice = _nested(action, "damagedice", "damage", "degats", "dmg")
    if sides := _nested(action, "damagedietype"):
        dice = _nested(action, "damagediecount") + sides.lower()
    if not (found := re.search(DICE, dice)) or "@" in dice:
        return Attack()
    dice, extra = found[0], _nested(action, "damagebonus")
    if re.fullmatch(r"-?[1-9]\d?", extra) and not re.search("[-+]", dice):
        dice += f"{int(extra):+}"
    bonus = _cell(_get(action, "bonus")) or _nested(action, "attackbonus", "tohitmod", "tohit", "toucher")
    return Attack(bonus, dice)


class _Reader:
    def __init__(self, columns: FoeColumns) -> None:
        self._columns = columns

    def _is_score(self, key: str) -> bool:
        return self._columns.meaning_of(key) not in (NAME, NOTES, UNUSED) or normalized(key) in SCORES

    def _fields(self, creature: Object) -> Iterator[_Field]:
        """The shallowest first. It stops at lists, and at the keys that name something."""
        queue = deque([_Field((), creature)])
        while queue:
            path, node = queue.popleft()
            for key, value in node.items():
                is_known = self._is_score(key) or self._columns.meaning_of(key) != UNUSED
                is_attack = _ATTACKS.fullmatch(normalized(key))
                if not isinstance(value, dict) or is_attack or (is_known and (_cell(value) or _prose(value))):
                    yield _Field((*path, key), value)
                elif not key.startswith("_") and not _NOT_SCORES.search(normalized(key)):
                    queue.append(_Field((*path, key), value))

    def _has_scores(self, node: Any) -> bool:
        return isinstance(node, dict) and any(self._is_score(one.path[-1]) for one in self._fields(node))

    def _has_name(self, node: Any) -> bool:
        return isinstance(node, dict) and NAME in map(self._columns.meaning_of, node)

    def creatures_in(self, node: Any) -> Iterator[Object]:
        """A list may be wrapped, as an API's results are, or be an object with a key for each creature."""
        if isinstance(node, list):
            for one in node:
                inner = [] if self._has_scores(one) else list(self.creatures_in(one))
                is_group = not isinstance(one, dict) or any(map(self._has_scores, inner))
                yield from inner if is_group else [one]
        elif isinstance(node, dict):
            yield from self._in_object(node)

    def _is_part(self, key: str, value: Any) -> bool:
        """Whether it is a group of one creature's scores, and holds no creature itself."""
        is_group = _GROUPS.fullmatch(normalized(key)) is not None and self._has_scores(value)
        return is_group and not any(map(self._has_name, (value, *value.values())))

    def _in_object(self, node: Object) -> Iterator[Object]:
        is_named = self._has_name(node)
        if (is_named and self._has_scores(node)) or any(
            self._is_score(key) and _cell(node[key]) for key in node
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
            entries = value if isinstance(value, list) else [value]
            is_attack = _ATTACKS.fullmatch(normalized(key)) is not None
            if meaning == NOTES:
                creature.notes += filter(None, [_prose(value)])
            elif _GROUPS.fullmatch(normalized(key)) and len(entries) == 6 and _text(value)[:1].isdigit():
                for header, score in zip(_SIX_SCORES, entries, strict=True):
                    creature.add(header, _text(score))
            elif (is_attack and re.search(DICE, _text(value))) or (
                any(isinstance(one, dict) for one in entries)
                and (is_attack or not (meaning == NAME or self._is_score(key)))
            ):
                described = [_prose(one) for one in entries if is_attack or _get(one, *_TEXT_KEYS[:5])]
                creature.notes += filter(None, described)
                attacks += entries if is_attack else []
            elif meaning != UNUSED or self._is_score(key):
                text = _cell(value, "max", "maximum") if meaning == HEALTH else _cell(value)
                if text and not creature.add(key, text) and meaning != NAME:
                    creature.notes.append(f"{key}: {text}")
            elif (text := _text(value)) and not key.startswith("_"):
                creature.add(_text(".".join(path)), _plain(text))
        creature.add_attack(next((one for one in map(_attack, attacks) if one.damage), Attack()))
        return creature

    def _priority(self, field: _Field) -> tuple[bool, bool]:
        """Of two keys for one score, a number wins, and then a maximum."""
        if not self._is_score(key := field.path[-1]):
            return True, True
        return not _cell(field.value)[:1].isdigit(), "max" not in key.lower()


def _unpacked(value: Any) -> Any:
    """Improved Initiative's export holds each creature as a JSON text."""
    if isinstance(value, str) and value.startswith("{"):
        with suppress(json.JSONDecodeError):
            return _documents(value)
    return value
