"""Choosing one of the game's rolls or actions: from a sheet, on a turn, or as the GM's call."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from rules.engine.action import CharacterAction
from rules.games.declared.choices import choices, offered, possible_picks
from rules.games.declared.declaration import ActionRule, Users
from rules.games.declared.perform import Perform, PerformOn
from rules.games.declared.values import Values
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.declared.advancement import level_offer
from tablee.ui.games.declared.roll_options import parameter_inputs, priced, taken_options
from tablee.ui.games.declared.settings import declaration, sheet_values
from tablee.ui.games.shared.roll_options import hide_difficulty_switch
from tablee.ui.games.shared.targets import known_others
from tablee.ui.panels.combat.targets import pick_target
from tablee.ui.panels.roll_panel import roll_panel
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import hint, show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets.controls import per_character, pick, pick_character
from tablee.ui.widgets.scoped import box


def sheet_rolls(client: SeatClient, character: CharacterView) -> None:
    level_offer(client, character)
    actions = offered(character.full, declaration(client))
    _action_form(client, character, actions, key="roll")


def turn(client: SeatClient, character: CharacterView) -> None:
    """Attacks come first, and then the other actions that have a target."""
    actions = offered(character.full, declaration(client)).items()
    ranked = sorted(actions, key=lambda one: (not one[1].is_attack, not one[1].has_target))
    _action_form(client, character, dict(ranked), key="attack")


def _pick_action(actions: Mapping[str, ActionRule], key: str) -> str:
    labels = {name: action.label(name) for name, action in actions.items()}
    with box(key="own-actions"):
        return pick(t("own.action"), labels, key=key) if len(labels) > 1 else next(iter(labels))


def _action_form(
    client: SeatClient, character: CharacterView, actions: Mapping[str, ActionRule], *, key: str
) -> None:
    if not actions:
        hint(t("own.no_action"))
        return
    name = _pick_action(actions, per_character(f"action-{key}", character.id))
    action, values = actions[name], sheet_values(client, character)
    inputs: dict[str, Any] = {"actor": character.id, "action": name}
    with box(key="own-picks"):
        inputs["picks"] = picks = _picks(values, name)
    with box():
        if action.has_target:
            if (target := _target(client, character, action)) is None:
                return
            inputs["target"] = target.id
    suffix = per_character(f"-for-one-{key}", character.id)
    above = box()
    inputs["taken"] = taken_options(values, name, suffix=suffix)
    panel, below = box(), box()
    # In a fight, the odds and the button must stay on a phone's screen.
    with below if action.has_target else above:
        inputs |= parameter_inputs(values.game, name, key=key, suffix=suffix)

    def forget_options() -> None:
        for one in [one for one in ui_state if one.endswith(suffix)]:
            del ui_state[one]

    with panel:
        kind = PerformOn if action.has_target else Perform
        roll_panel(client, lambda: kind(**inputs), key=key, then=forget_options)
    lists = values.game.lists
    entries = [lists[table].entries[one] for table, one in picks.items() if table in lists]
    show(*(tag("p.hint.written", one.description) for one in (action, *entries) if one.description))


def _picks(values: Values, name: str) -> dict[str, str]:
    action, picks = values.game.playable[name], {}
    best = next(possible_picks(values, action), {})
    for table, names in choices(values.character, values.game, name).items():
        labels: dict[str, Text] = {
            one: msg("score", label=label, value=values.text(one))
            if table in values.game.groups
            else priced(values.picking(best | {table: one}), label, action.cost)
            for one, label in names.items()
        }
        key = per_character(f"pick-{name}-{table}", values.character.id)
        if len(labels) > 1:
            picks[table] = pick(plain_label(values.label(table)), labels, key=key, default=best.get(table))
        elif labels:
            picks[table] = next(iter(labels))
    return picks


def _target(client: SeatClient, actor: CharacterView, action: ActionRule) -> CharacterView | None:
    """Anything but an attack may be meant for an ally, fallen or not, or for oneself."""
    if action.is_attack and client.view.fight:
        return pick_target(client, actor)
    others = known_others(client, actor)
    targets = sorted(others, key=lambda one: one.is_ally_of(actor) == action.is_attack)
    if not action.is_attack:
        targets.insert(sum(one.is_ally_of(actor) for one in others), actor)
    if not targets:
        hint(t("fight.no_target"))
        return None
    return pick_character(t("fight.target"), targets, key=per_character("meant-for", actor.id), titled=True)


def call_form(client: SeatClient) -> Callable[..., CharacterAction]:
    """Each hero uses their best entry of a list, since they do not all have the same."""
    game = declaration(client)
    actions = {
        key: action
        for key, action in game.playable.items()
        if action.roll and not action.has_target and action.by is not Users.FOES
    }
    if not actions:
        raise Refusal("declared.nothing_to_call", "This game has no roll that the GM can call for.")
    name, picks = _pick_action(actions, "call-action"), {}
    with box(key="own-picks"):
        for group in dict.fromkeys(actions[name].choose):
            if scores := {key: score.label(key) for key, score in game.scores_of(group).items()}:
                picks[group] = pick(plain_label(game.groups[group].label(group)), scores, key=f"call-{group}")
    inputs = parameter_inputs(game, name, key="call", suffix="-for-one-call")
    with box():
        is_hidden = "difficulty" in inputs and hide_difficulty_switch()
    return partial(Perform, action=name, picks=picks, difficulty_hidden=is_hidden, **inputs)
