"""What a character can do, and what is left to choose before the dice fall."""

from collections.abc import Iterator, Mapping
from itertools import islice, product

from rules.core.phrase import Name
from rules.core.refusal import gone
from rules.formulas import Formula
from rules.games.declared.consistency import MOST_TRIED
from rules.games.declared.declaration import ActionRule, Declaration, ListKind, RollOption, Timing, Users
from rules.games.declared.values import Values, values_of
from rules.world.character import Character

NOTHING = ""
"""The pick of a character who has no item of a list, and uses its fields' defaults."""


def action_named(game: Declaration, key: str) -> ActionRule:
    if key not in game.playable:
        raise gone()
    return game.playable[key]


def is_for(action: ActionRule, character: Character) -> bool:
    return action.by is Users.ALL or (action.by is Users.HEROES) == character.is_hero


def candidates(values: Values, action: ActionRule, table: str) -> list[str]:
    """A group's scores, or the entries of a list that the character has."""
    if table in values.game.groups:
        return list(values.game.scores_of(table))
    is_optional = values.game.lists[table].kind is ListKind.ITEM and not action.consumes
    return values.owned(table) or ([NOTHING] if is_optional else [])


def possible_picks(values: Values, action: ActionRule) -> Iterator[dict[str, str]]:
    """The picks that the action's `when` allows: the highest scores and the equipped items first."""
    ranked = [
        sorted(candidates(values, action, table), key=lambda one: -(values.number(one) or 0))
        if table in values.game.groups
        else candidates(values, action, table)
        for table in action.choose
    ]
    for picked in islice(product(*ranked), MOST_TRIED):
        picks = dict(zip(action.choose, picked, strict=True))
        if _may_hold(action.when, values, picks):
            yield picks


def _may_hold(formula: Formula, values: Values, picks: Mapping[str, str]) -> bool:
    """A formula that needs a target, a roll or a score not yet chosen, or that fails, is judged later."""
    if any(name.startswith(("target.", "roll.")) for name in formula.names):
        return True
    if values.game.groups.keys() & {name.partition(".")[0] for name in formula.names} - picks.keys():
        return True
    return (values.picking(picks) if formula.names else values).attempt(formula) != 0


def offered(character: Character, game: Declaration) -> dict[str, ActionRule]:
    values = values_of(character, game)
    return {
        key: action
        for key, action in game.playable.items()
        if is_for(action, character) and next(possible_picks(values, action), None) is not None
    }


def choices(character: Character, game: Declaration, key: str) -> dict[str, dict[str, Name]]:
    """For each group or list that the action chooses from, what can be picked. A list may offer nothing."""
    values, action = values_of(character, game), action_named(game, key)
    possible = list(possible_picks(values, action))
    return {
        table: {one: pick_label(game, table, one) for one in game.scores_of(table)}
        if table in game.groups
        else {one[table]: pick_label(game, table, one[table]) for one in possible if one[table]}
        for table in action.choose
    }


def pick_label(game: Declaration, table: str, pick: str) -> Name:
    return (game.scores[pick] if table in game.groups else game.lists[table].entries[pick]).label(pick)


def free_parameters(game: Declaration, key: str) -> dict[str, int]:
    """What whoever rolls may set, with its default. A parameter that only options add to is left out."""
    action = action_named(game, key)
    if action.roll is None:
        return {}
    roll = game.rolls[action.roll]
    paid = {name for option in roll.options.values() for name in option.add} - {roll.difficulty}
    return {name: value for name, value in roll.parameters.items() if name not in {*action.sheet, *paid}}


def options_before(character: Character, game: Declaration, key: str) -> dict[str, RollOption]:
    values, action = values_of(character, game), action_named(game, key)
    return {
        option_key: option
        for option_key, option in (game.rolls[action.roll].options if action.roll else {}).items()
        if option.timing is Timing.BEFORE and (option.when is None or _may_hold(option.when, values, {}))
    }
