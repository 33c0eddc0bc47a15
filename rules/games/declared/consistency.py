"""The mistakes that show only between the parts of a game: unknown names and keys, clashes and cycles."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from math import prod
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.dice.parameters import nearest, quoted
from rules.formulas import Formula
from rules.games.declared.amounts import Amount
from rules.games.declared.declaration import Declaration, Effect, Group, ListKind, ReadyMade, Subject
from rules.games.declared.dependencies import Dependencies, Uses, dependencies, names_with_dice
from rules.games.declared.names import RESERVED, KeyPath, Place, formulas_of

LONGEST_CHAIN = 20
"""How many values may each be worked out from the next."""
MOST_TRIED = 200
"""How many sets of choices are tried for one action."""
MOST_WORK = 1_000_000
"""The characters of formulas that may be read to list what a character can do."""
MOST_STEPS = 1000
MOST_STEPS_PRICED_APART = 100
"""In a group whose cost reads the score, so that each score has prices of its own."""


class Mistake(NamedTuple):
    path: KeyPath
    refusal: Refusal


Mistakes = Iterator[Mistake]


def inconsistencies(game: Declaration) -> Mistakes:
    tables = "groups", "scores", "derived", "gauges", "lists"
    yield from _clashes([(table, key) for table in tables for key in getattr(game, table)], RESERVED)
    yield from _clashes((table, key) for table in ("rolls", "actions") for key in getattr(game, table))
    for check in _in_scores, _in_gauges, _in_lists, _in_rolls, _in_actions, _in_characters:
        yield from check(game)
    dice = names_with_dice(game)
    for place in formulas_of(game):
        try:
            _check_formula(place, dice)
        except Refusal as refusal:
            yield Mistake(place.path, refusal)
    graph = dependencies(game)
    yield from _cycles(graph.uses)
    yield from _heavy_choices(game, graph)


def unknown_key(key: object, known: Collection[str]) -> Refusal:
    if not known:
        return Refusal("declared.none_declared", "The game declares no '{name}'.", name=quoted(key))
    message = "Unknown key '{name}'. Did you mean '{nearest}'?"
    return Refusal("declared.unknown_key", message, name=quoted(key), nearest=nearest(key, known))


def _known(path: KeyPath, keys: str | Iterable[str] | None, known: Collection[str]) -> Mistakes:
    for key in [keys] if isinstance(keys, str) else keys or ():
        if key not in known:
            yield Mistake((*path, key) if isinstance(keys, Mapping) else path, unknown_key(key, known))


def _clashes(paths: Iterable[KeyPath], reserved: Collection[str] = ()) -> Mistakes:
    first: dict[str | int, KeyPath] = {}
    for path in paths:
        if (key := path[-1]) in reserved:
            message = "Formulas already use the name '{name}'. Choose another key."
            yield Mistake(path, Refusal("declared.reserved_key", message, name=key))
        elif (other := first.setdefault(key, path)) != path:
            message = "'{name}' is already the key of {other}. Choose another."
            yield Mistake(path, Refusal("declared.key_taken", message, name=key, other=dotted(other)))


def dotted(path: KeyPath) -> str:
    return ".".join(quoted(key) for key in path if isinstance(key, str))


def _in_scores(game: Declaration) -> Mistakes:
    for key, group in game.groups.items():
        yield from _in_group(("groups", key), group)
    for key, score in game.scores.items():
        yield from _known(("scores", key, "group"), score.group, game.groups)
    yield from _known(("advancement", "gains"), game.advancement.gains, game.scores)


def _in_group(path: KeyPath, group: Group) -> Mistakes:
    is_priced_apart = any(name.partition(".")[0] == path[-1] for name in group.cost.names)
    limit = MOST_STEPS_PRICED_APART if is_priced_apart else MOST_STEPS
    if not 0 <= (group.max - group.min) // group.step <= limit:
        message = "The highest score must be from 0 to {limit} steps above the lowest."
        yield Mistake((*path, "max"), Refusal("declared.bad_range", message, limit=limit))
    elif any(not group.min <= value <= group.max for value in group.array):
        yield Mistake((*path, "array"), _out_of_range(group))
    if group.array and group.dice:
        message = "Scores come from an array or from dice, and not from both."
        yield Mistake((*path, "dice"), Refusal("declared.array_and_dice", message))


def _out_of_range(group: Group) -> Refusal:
    message = "The scores of this group go from {low} to {high}."
    return Refusal("declared.out_of_range", message, low=group.min, high=group.max)


def _in_effects(game: Declaration, path: KeyPath, effects: Mapping[str, Effect]) -> Mistakes:
    conditions = [key for one in game.lists_of(ListKind.CONDITION).values() for key in one.entries]
    for key, effect in effects.items():
        at = (*path, "effects", key)
        yield from _known((*at, "harm"), effect.harm, game.gauges)
        yield from _known((*at, "restore"), effect.restore, game.gauges)
        yield from _known((*at, "condition"), effect.condition, conditions)
        yield from _known((*at, "cures"), effect.cures, conditions)
        yield from _known((*at, "roll"), effect.roll, _without_target(game))
        if effect.on is Subject.TARGET and path[0] != "actions":
            yield Mistake((*at, "on"), Refusal("declared.no_target", "Only an action has a target."))


def _without_target(game: Declaration) -> list[str]:
    return [key for key, action in game.playable.items() if not action.has_target]


def _in_gauges(game: Declaration) -> Mistakes:
    for key, gauge in game.gauges.items():
        others = [other for other in game.gauges if other != key]
        yield from _known(("gauges", key, "overflow"), gauge.overflow, others)
        yield from _in_effects(game, ("gauges", key), gauge.effects)


def _in_lists(game: Declaration) -> Mistakes:
    values, actions = {*game.scores, *game.derived, *game.gauges}, _without_target(game)
    for key, list_ in game.lists.items():
        yield from _clashes(
            ("lists", key, part, one) for part in ("fields", "entries") for one in getattr(list_, part)
        )
        for entry_key, entry in list_.entries.items():
            path = "lists", key, "entries", entry_key
            yield from _known((*path, "fields"), entry.fields, list_.fields)
            yield from _known((*path, "modifiers"), entry.modifiers, values)
            yield from _known((*path, "each_round"), entry.each_round, actions)
    conditions = game.lists_of(ListKind.CONDITION).items()
    yield from _clashes(("lists", key, "entries", entry) for key, one in conditions for entry in one.entries)


def _choices(game: Declaration) -> list[str]:
    return [*game.groups, *game.lists]


def _in_rolls(game: Declaration) -> Mistakes:
    for key, roll in game.rolls.items():
        path = "rolls", key
        yield from _known((*path, "choose"), roll.choose, _choices(game))
        yield from _known((*path, "sheet"), roll.sheet, roll.parameters)
        own = [(*path, part, one) for part in ("counts", "options") for one in getattr(roll, part)]
        yield from _clashes(own, {"value", *roll.parameters, *roll.events})
        for option_key, option in roll.options.items():
            at = (*path, "options", option_key)
            yield from _known((*at, "cost"), option.cost, game.gauges)
            yield from _known((*at, "add"), option.add, roll.parameters)
            yield from _known((*at, "dice"), option.dice, roll.dice)
        yield from _in_effects(game, path, roll.effects)


def _in_use_of_roll(
    game: Declaration, path: KeyPath, roll: str | None, sheet: Mapping[str, Formula]
) -> Mistakes:
    yield from _known((*path, "roll"), roll, game.rolls)
    if roll is None or roll in game.rolls:
        yield from _known((*path, "sheet"), sheet, game.rolls[roll].parameters if roll else ())


def _in_actions(game: Declaration) -> Mistakes:
    for key, action in game.actions.items():
        path = "actions", key
        yield from _known((*path, "choose"), action.choose, _choices(game))
        yield from _known((*path, "cost"), action.cost, game.gauges)
        yield from _in_use_of_roll(game, path, action.roll, action.sheet)
        for defence_key, defence in action.defences.items():
            yield from _in_use_of_roll(game, (*path, "defences", defence_key), defence.roll, defence.sheet)
        yield from _in_effects(game, path, action.effects)
    if game.fight:
        yield from _known(("fight", "gauge"), game.fight.gauge, game.gauges)
        yield from _known(("fight", "dying"), game.fight.dying, _without_target(game))


def _in_characters(game: Declaration) -> Mistakes:
    for table, characters in ("heroes", game.heroes), ("foes", game.foes):
        for key, character in characters.items():
            yield from _in_character(game, (table, key), character)


def _in_character(game: Declaration, path: KeyPath, character: ReadyMade) -> Mistakes:
    yield from _known((*path, "values"), character.values, {*game.scores, *game.derived, *game.gauges})
    yield from _known((*path, "texts"), character.texts, game.texts)
    lists = {key: one for key, one in game.lists.items() if one.kind is not ListKind.CONDITION}
    yield from _known((*path, "has"), character.has, lists)
    for key in lists.keys() & character.has.keys():
        yield from _known((*path, "has", key), character.has[key], lists[key].entries)
    for key, amount in character.values.items():
        try:
            if not amount.names and not isinstance(amount.outcome, int) and key not in game.derived:
                raise dice_for_a_number(key)
        except Refusal as refusal:
            yield Mistake((*path, "values", key), refusal)


def dice_for_a_number(name: str) -> Refusal:
    return Refusal(
        "declared.dice_for_number", "'@{name}' holds dice, and a number is needed here.", name=name
    )


def _check_formula(place: Place, dice: Collection[str]) -> None:
    formula = place.formula
    known = [name for name in formula.names if any(name in scope for scope in place.scopes)]
    # Listing every name is slow in a large game, and only a refusal needs it.
    names = known if len(known) == len(formula.names) else place.names
    formula.check(names, place.throws) if isinstance(formula, Formula) else formula.check(names)
    if place.path[0] != "rolls" or not (place.throws or place.path[-2] == "dice"):
        for part in formula.throws if isinstance(formula, Amount) else (formula,):
            for name in part.names:
                if name.removeprefix("target.") in dice:
                    raise dice_for_a_number(name)


def _heavy_choices(game: Declaration, graph: Dependencies) -> Mistakes:
    """To offer an action, its `when` is worked out afresh for each thing that can be chosen."""
    work = 0
    for key, action in game.actions.items():
        if not (action.choose and (names := set(action.when.names))):
            continue
        tables = [
            game.lists[one].entries if one in game.lists else game.scores_of(one) for one in action.choose
        ]
        for group in {name.partition(".")[0] for name in names} & game.groups.keys():
            for score_key, score in game.scores_of(group).items():
                names.update((score_key, *score.linked.names))
        tries = min(prod(len(one) or 1 for one in tables), MOST_TRIED)
        work += tries * (len(action.when) + graph.work(names, action.choose))
        if work > MOST_WORK:
            message = "The actions' conditions are too much work. Shorten them, or offer fewer choices."
            yield Mistake(("actions", key, "when"), Refusal("declared.heavy_choices", message))
            return


def _cycles(uses: Uses) -> Mistakes:
    depth = dict[str, int]()
    try:
        order = list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
        message = "'{name}' is worked out from itself: {cycle}."
        refusal = Refusal("formula_cycle", message, name=cycle[0], cycle=" → ".join(cycle))
        yield Mistake(uses[cycle[0]][cycle[1]], refusal)
        return
    for name in order:
        depth[name] = 1 + max((depth[used] for used in uses.get(name, ())), default=0)
        if depth[name] > LONGEST_CHAIN:
            message = "'{name}' is worked out through more than {limit} other values, one after another."
            refusal = Refusal("declared.long_chain", message, name=name, limit=LONGEST_CHAIN)
            yield Mistake(uses[name][max(uses[name], key=depth.__getitem__)], refusal)
            return
