"""Every formula of a game, with the @names that it may use."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.formulas import DiceFormula, Formula
from rules.games.declared.declaration import ActionRule, Declaration, Effect, GameRoll, Timing

KeyPath = tuple[str | int, ...]
"""A place in a game file: the keys of its tables, from the outermost."""
Names = frozenset[str]

BUILT_IN = ("level", "xp")
RESERVED = (*BUILT_IN, "roll", "target", "blow")
"""The names that a game cannot give to anything that formulas read."""


class Place(NamedTuple):
    path: KeyPath
    formula: Formula | DiceFormula
    scopes: tuple[Names, ...]
    """Kept apart, since a sheet may have thousands of names."""
    throws: Names = frozenset()

    @property
    def names(self) -> list[str]:
        return sorted(self.throws.union(*self.scopes))


def sheet_names(game: Declaration) -> Names:
    names = {*BUILT_IN, *game.scores, *game.derived, *game.gauges, *game.lists}
    names.update(f"{key}.max" for key in game.gauges)
    names.update(f"{key}.{part}" for key, one in game.lists.items() for part in (*one.fields, *one.entries))
    return frozenset(names)


def result_names(roll: GameRoll | None, prefix: str = "roll") -> Names:
    parts = ("value", *roll.parameters, *roll.events, *roll.counts, *roll.options) if roll else ()
    return frozenset(f"{prefix}.{part}" for part in parts)


def formulas_of(game: Declaration) -> Iterator[Place]:
    """All but a roll's own dice, value and events, which name only its parameters and throws."""
    sheet = sheet_names(game)
    target = frozenset(f"target.{name}" for name in sheet)
    chosen = {key: _chosen(game, (key,)) for key in game.groups}
    for key, group in game.groups.items():
        yield from _at(("groups", key), group, "start dice points", sheet)
        yield from _at(("groups", key), group, "cap", sheet, chosen[key])
        yield from _at(("groups", key), group, "cost xp", sheet, chosen[key], frozenset({"score"}))
    for key, score in game.scores.items():
        yield from _at(("scores", key), score, "start dice linked", sheet)
    for key, derived in game.derived.items():
        yield from _at(("derived", key), derived, "formula", sheet)
    for key, gauge in game.gauges.items():
        yield from _at(("gauges", key), gauge, "max start night scene", sheet)
        yield from _in_effects(("gauges", key), gauge.effects, sheet)
    for key, list_ in game.lists.items():
        yield from _at(("lists", key), list_, "most xp fields", sheet)
        for entry_key, entry in list_.entries.items():
            yield from _at(("lists", key, "entries", entry_key), entry, "fields modifiers requires", sheet)
    any_chosen = frozenset[str]().union(*chosen.values())
    for key, roll in game.rolls.items():
        yield from _in_roll(("rolls", key), roll, sheet, _chosen(game, roll.choose), any_chosen)
    for key, action in game.actions.items():
        yield from _in_action(("actions", key), action, game, sheet, target, _chosen(game, action.choose))
    if game.fight:
        yield from _at(("fight",), game.fight, "initiative actions armour", sheet)
    yield from _at(("advancement",), game.advancement, "next_level gains", sheet)
    for table, characters in ("heroes", game.heroes), ("foes", game.foes):
        for key, character in characters.items():
            yield from _at((table, key), character, "values")


def names_at(game: Declaration, path: KeyPath) -> list[str]:
    """The names that the formula at this path may use."""
    match path:
        case ("rolls", str(key), "dice", _) if key in game.rolls:
            return list(game.rolls[key].parameters)
        case ("rolls", str(key), "value") if key in game.rolls:
            return [*game.rolls[key].parameters, *game.rolls[key].dice]
        case ("rolls", str(key), "events", *_) if key in game.rolls:
            return [*game.rolls[key].parameters, *game.rolls[key].dice, "value"]
    return next((place.names for place in formulas_of(game) if place.path == path), sorted(sheet_names(game)))


def _at(path: KeyPath, model: object, fields: str, *scopes: Names) -> Iterator[Place]:
    for field in fields.split():
        held = getattr(model, field)
        if isinstance(held, dict):
            yield from (Place((*path, field, key), formula, scopes) for key, formula in held.items())
        elif held is not None:
            yield Place((*path, field), held, scopes)


def _chosen(game: Declaration, choose: tuple[str, ...]) -> Names:
    groups = [key for key in choose if key in game.groups]
    parts = (f"{key}.{part}" for key in groups for part in ("linked", *game.scores_of(key)))
    return frozenset((*groups, *parts))


def _in_effects(path: KeyPath, effects: Mapping[str, Effect], *scopes: Names) -> Iterator[Place]:
    for key, effect in effects.items():
        yield from _at((*path, "effects", key), effect, "when harm restore", *scopes)


def _in_roll(
    path: KeyPath, roll: GameRoll, sheet: Names, chosen: Names, any_chosen: Names
) -> Iterator[Place]:
    """Its options and effects also serve the actions that use it, whatever those choose from."""
    parameters, results = frozenset(roll.parameters), result_names(roll)
    yield from _at(path, roll, "sheet", sheet, chosen)
    yield from (one._replace(throws=frozenset(roll.dice)) for one in _at(path, roll, "counts", parameters))
    for key, option in roll.options.items():
        known = (
            frozenset(f"roll.{name}" for name in parameters) if option.timing is Timing.BEFORE else results
        )
        yield from _at((*path, "options", key), option, "cost add when forced", sheet, any_chosen, known)
        yield from _at((*path, "options", key), option, "dice", parameters)
        yield from _at((*path, "options", key), option, "keep", frozenset({"face"}))
    yield from _in_effects(path, roll.effects, sheet, any_chosen, results)


def _in_action(path: KeyPath, action: ActionRule, game: Declaration, *scopes: Names) -> Iterator[Place]:
    yield from _at(path, action, "when cost sheet", *scopes)
    scopes += (result_names(game.rolls.get(action.roll or "")),)
    for key, defence in action.defences.items():
        yield from _at((*path, "defences", key), defence, "sheet when", *scopes)
    scopes += tuple(result_names(game.rolls.get(one.roll), "target.roll") for one in action.defences.values())
    yield from _at(path, action, "hit damage", *scopes)
    yield from _at(path, action, "loss", *scopes, frozenset({"blow.damage"}))
    yield from _in_effects(path, action.effects, *scopes, frozenset({"blow.hit", "blow.damage"}))
