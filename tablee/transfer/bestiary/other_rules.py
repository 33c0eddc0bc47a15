"""Scores that were written under another game's rules, and would mean something else in this one."""

import re
from collections.abc import Iterator, Sequence

from rules.core.phrase import Phrase, msg
from tablee.transfer.bestiary.columns import ARMOUR, HEALTH
from tablee.transfer.bestiary.creatures import Creature
from tablee.transfer.spreadsheets.cells import normalized, one_line
from tablee.transfer.spreadsheets.reader import first_few

_BOTH_CLASSES = re.compile(r"(-?\d\d?) ?([\[(/]) ?(-?\d\d?)(?![\dd])")
_DICE_THEN_TOTAL = re.compile(r"(?i)(\d*d\d[^(]*?) ?\((\d+)[^()]*\)")
_WOUNDED = re.compile(r"(\d{1,4}) ?/ ?(\d{1,4})")
_LEADING_NUMBER = re.compile(r"[-+]?\d{1,4}(?![\dd])")
_PLAIN_ARMOUR = "armor", "armour", "armure"
_UNARMOURED_CLASS = 10
_HIGHEST_ABILITY = 30
_FEW = 3
"""Fewer abilities than this may be skills or saving throws."""


def convert_scores(creatures: Sequence[Creature]) -> Iterator[Phrase]:
    """Changes the creatures, and tells what was assumed."""
    rows: dict[str, list[int]] = {}
    for creature in creatures:
        _put_first(creature, HEALTH, _full_health(creature.text(HEALTH)))
        _put_first(creature, ARMOUR, _ascending_class(creature.text(ARMOUR)))
        if creature.columns.has_armour_class:
            for kind in filter(None, (_armour(creature), _abilities(creature))):
                rows.setdefault(kind, []).append(creature.number)
    for kind, numbers in rows.items():
        yield msg(f"imports.other_rules.{kind}", count=len(numbers), rows=first_few(numbers))


def _put_first(creature: Creature, key: str, text: str) -> None:
    if text:
        creature.values[key] = creature.values[key][0], text


def _full_health(text: str) -> str:
    if rolled := _DICE_THEN_TOTAL.fullmatch(text):
        return f"{rolled[2]} ({rolled[1]})"
    wounded = _WOUNDED.fullmatch(text)
    return f"{wounded[2]} ({text})" if wounded and int(wounded[1]) < int(wounded[2]) else ""


def _ascending_class(text: str) -> str:
    """Old-school books give both classes, which add up to 19 or 20."""
    if not (both := _BOTH_CLASSES.match(one_line(text))):
        return ""
    classes = int(both[1]), int(both[3])
    return f"{max(classes)} ({text})" if both[2] == "[" or sum(classes) in (19, 20) else ""


def _leading_number(creature: Creature, key: str) -> str:
    found = _LEADING_NUMBER.match(one_line(creature.text(key)))
    return found[0] if found else ""


def _armour(creature: Creature) -> str:
    if not (number := _leading_number(creature, ARMOUR)) or int(number) >= _UNARMOURED_CLASS:
        return ""
    if normalized(creature.values[ARMOUR][0]) in _PLAIN_ARMOUR:
        creature.move_to_notes(ARMOUR)
        return "armour_points"
    return "low_class" if len(creature.values) <= 2 * _FEW else ""


def _abilities(creature: Creature) -> str:
    columns = creature.columns
    keys = [key for key in creature.values if set(columns.fields(key)) & set(columns.abilities)]
    numbers = {key: number for key in keys if (number := _leading_number(creature, key))}
    if sum(int(number) > _HIGHEST_ABILITY for number in numbers.values()) > 1:
        for key in numbers:
            creature.move_to_notes(key)
        return "percentages"
    small = {key: int(number) for key, number in numbers.items() if int(number) < _UNARMOURED_CLASS}
    if len(numbers) < _FEW or not any(number[0] in "+-" for number in numbers.values()):
        return ""
    signed = {key: int(number) for key, number in numbers.items() if number[0] in "+-"}
    if len(small | signed) < len(numbers):
        return ""
    for key, modifier in (small | signed).items():
        _put_first(creature, key, f"{max(1, 10 + 2 * modifier)} ({modifier:+})")
    return "modifiers"
