"""Reads one value of a creature in JSON, however it is nested: a score, a text or an attack."""

import re
from html import unescape
from typing import Any

from tablee.transfer.bestiary.attacks import DICE, Attack, first_attack, weapon_in
from tablee.transfer.spreadsheets.cells import normalized

_NUMBER_KEYS = (
    "value",
    "valeur",
    "max",
    "maximum",
    "average",
    "avg",
    "flat",
    "ac",
    "score",
    "total",
    "base",
    "special",
)
_DAMAGE_KEYS = "damagedice", "damage", "degats", "dmg", "dm"
_DETAIL_KEYS = "notes", "formula", "from"
TEXT_KEYS = "desc", "description", "text", "content", "entries", "items", "entry", "value", "system", "data"
_TAG = re.compile(r"\{@(\w+) ?([^{}|]*)[^{}]*\}")
_TAG_WORDS = {
    "h": "Hit: ",
    "atk": "Attack:",
    "atkr": "Attack Roll:",
    "dc": "DC {}",
    "recharge": "(Recharge {})",
}
_HTML = re.compile(r"</?[a-z][^<>]{0,500}>|\[\[/[^\[\]]{0,200}\]\]\.?|\*\*+|(?<!\w)_|_(?!\w)")


def first_of(node: Any, *keys: str) -> Any:
    """The value of the first of these keys that has one."""
    by_key = {normalized(key): value for key, value in node.items()} if isinstance(node, dict) else {}
    return next((by_key[key] for key in keys if by_key.get(key) not in (None, "", [], {})), None)


def untagged_text(text: str) -> str:
    """Without HTML, or the tags of 5etools, as in `{@hit 4}`."""

    def untagged(tag: re.Match[str]) -> str:
        if tag[1] == "hit":
            return f"+{tag[2]}" if tag[2].isdigit() else tag[2]
        return _TAG_WORDS.get(tag[1], "{}").format(tag[2])

    return unescape(_HTML.sub("", re.sub(r"</p>|<br ?/?>", "\n", _TAG.sub(untagged, text)))).strip()


def text_in(value: Any) -> str:
    """A lone surrogate, which JSON allows, could not be stored."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(text_in, value)))
    if isinstance(value, bool):
        return str(value).lower()
    return value.encode(errors="replace").decode().strip() if isinstance(value, str) else ""


def cell_in(value: Any, *first_keys: str) -> str:
    """The one value of a score that may be nested, as in `{"average": 7, "formula": "2d6"}`."""
    if isinstance(value, list) and value and (isinstance(value[0], dict) or text_in(value[0]).isdigit()):
        return cell_in(value[0])
    if not isinstance(value, dict):
        return text_in(value)
    if (modifier := cell_in(first_of(value, "mod", "bonus"))) and not first_of(value, *_NUMBER_KEYS):
        return f"+{modifier}" if modifier.isdigit() else modifier
    number = cell_in(first_of(value, *first_keys, *_NUMBER_KEYS, "current", "name", "fr", "en"))
    detail = untagged_text(text_in(first_of(value, *_DETAIL_KEYS))).strip("()")
    return f"{number} ({detail})" if number and detail else number


def prose_in(node: Any) -> str:
    if isinstance(node, list):
        return " ".join(filter(None, map(prose_in, node)))
    if not isinstance(node, dict):
        return untagged_text(text_in(node))
    return ". ".join(
        filter(
            None,
            (untagged_text(text_in(first_of(node, "name", "nom"))), prose_in(first_of(node, *TEXT_KEYS))),
        )
    )


def _nested(node: Any, *keys: str) -> str:
    """The first text under one of these keys, at any depth."""
    if isinstance(found := first_of(node, *keys), str):
        return text_in(found)
    children = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    return next(filter(None, (_nested(child, *keys) for child in children)), "")


def attack_in(action: Any) -> Attack:
    """Its description comes first, since some lists leave the bonus out of their dice."""
    if first_of(action, "type") == "spell":
        return Attack()
    if (described := first_attack(prose_in(action))).damage or isinstance(action, str):
        return described if described.damage else weapon_in(action)
    damage = first_of(action, *_DAMAGE_KEYS)
    dice = _nested(action, *_DAMAGE_KEYS) or _nested(damage, "dice", "formula", "des")
    if sides := _nested(action, "damagedietype") or _nested(damage, "sides", "faces"):
        dice = f"{_nested(action, 'damagediecount', 'count', 'number')}d{sides.lower().removeprefix('d')}"
    if not (found := re.search(DICE, dice)) or "@" in dice:
        return Attack()
    dice, extra = (
        found[0],
        _nested(action, "damagebonus") or _nested(damage, "bonus", "modifier", "mod", "flat"),
    )
    if re.fullmatch(r"[-+]?[1-9]\d?", extra) and not re.search("[-+]", dice):
        dice += f"{int(extra):+}"
    bonus = cell_in(
        first_of(action, "bonus", "hit", "modifier")
        or first_of(first_of(first_of(action, "system"), "bonus"), "value")
    )
    return Attack(bonus or _nested(action, "attackbonus", "tohitmod", "tohit", "toucher"), dice)
