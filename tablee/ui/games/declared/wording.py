"""A game's formulas and entries, in words that a player can read."""

import re
from collections.abc import Iterator

from rules.core.phrase import Name, Text, msg
from rules.formulas.parser import NAME
from rules.games.declared.declaration import Declaration, GameRoll, Hindrance
from rules.games.declared.fields import name_or_key
from rules.games.declared.values import Values, displayed
from tablee.ui.session.language import t, translate

_SIGNS = {"//": "÷", "*": "×", ">=": "≥", "<=": "≤", "==": "=", "!=": "≠", "-": "−"}
_WORDS = "if", "else", "and", "or", "not", "highest", "lowest", "count", "matching"
_BUILT_IN = "level", "xp", "score", "face", "blow.hit", "blow.damage"
_PART = re.compile("|".join([NAME.pattern, *map(re.escape, _SIGNS), *(rf"\b{one}\b" for one in _WORDS)]))


def field_name(key: str) -> Name:
    return name_or_key("", key)


def readable(game: Declaration, formula: str, roll: GameRoll | None = None, *, is_own: bool = False) -> str:
    """`roll` is the roll that the formula reads. One of the roll's own formulas names only its parts."""

    def word(found: re.Match[str]) -> str:
        if not found[0].startswith("@"):
            return _SIGNS.get(found[0]) or t(f"own.word.{found[0]}")
        if roll and is_own and found[0] == "@value" and "value" not in roll.labels:
            return t("own.name.value")
        return translate(
            roll.label(found[0][1:]) if roll and is_own else name_label(game, found[0][1:], roll)
        )

    return _PART.sub(word, formula)


def name_label(game: Declaration, name: str, roll: GameRoll | None = None) -> Text:
    key, _, part = name.partition(".")
    if key == "target":
        return msg("own.name.target", name=name_label(game, part))
    if key == "roll":
        if part == "value":
            return msg("own.name.value")
        return (
            roll.options[part].label(part)
            if roll and part in roll.options
            else roll.label(part)
            if roll
            else field_name(part)
        )
    tables = game.scores, game.derived, game.gauges, game.lists, game.groups
    if (label := next((table[key].label(key) for table in tables if key in table), None)) is None:
        return msg(f"own.name.{name.replace('.', '_')}") if name in _BUILT_IN else field_name(name)
    if key in game.lists and part:
        entry = game.lists[key].entries.get(part)
        return (
            entry.label(part)
            if entry
            else msg("own.name.part", name=label, part=game.lists[key].field_label(part))
        )
    if key in game.groups and part in game.scores:
        return msg("own.name.chosen", name=game.scores[part].label(part))
    if part:
        return msg("own.maximum" if key in game.gauges else "own.name.linked", name=label)
    return label


def entry_traits(game: Declaration, list_: str, key: str) -> Iterator[Text]:
    rule = game.lists[list_]
    entry = rule.entries[key]
    for field, amount in (rule.fields | entry.fields).items():
        if amount != "0" or field in entry.fields:
            yield msg("score", label=rule.field_label(field), value=readable(game, amount))
    for changed, formula in entry.modifiers.items():
        amount_text = readable(game, formula)
        signed = amount_text if amount_text.startswith(("−", "+")) else f"+{amount_text}"
        yield msg("score", label=name_label(game, changed), value=signed)
    if entry.requires != "1":
        yield msg("own.requires", formula=readable(game, entry.requires))
    if entry.hinders is not Hindrance.NONE:
        yield msg(f"editor.choice.{entry.hinders}")
    if entry.each_round:
        yield msg("own.each_round", action=game.playable[entry.each_round].label(entry.each_round))


def how_chosen(values: Values, key: str) -> str:
    """One line on how this hero chooses a group's scores."""
    group = values.game.groups[key]
    low, high = (displayed(one, group.display) for one in (group.min, group.max))
    array = ", ".join(displayed(one, group.display) for one in group.array)
    points = values.attempt(group.points)
    sentences = (
        t("own.chosen.range", low=low, high=high),
        array and t("own.chosen.array", array=array),
        group.dice and t("own.chosen.dice", dice=readable(values.game, group.dice)),
        points and t("own.chosen.points", count=points),
    )
    return " ".join(str(one) for one in sentences if one)
