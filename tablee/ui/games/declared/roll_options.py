"""What is set before a roll: the numbers that no sheet gives, and the game's options."""

from collections.abc import Mapping
from typing import Any

from rules.core.phrase import Text, msg
from rules.formulas import Formula
from rules.games.declared.choices import free_parameters, options_before
from rules.games.declared.declaration import Declaration
from rules.games.declared.values import Values
from tablee.ui.session.language import plain_label, t
from tablee.ui.widgets.controls import pick, pick_many, row, switch, whole_number
from tablee.ui.widgets.scoped import box


def parameter_inputs(game: Declaration, action: str, *, key: str, suffix: str) -> dict[str, Any]:
    """The difficulty outlasts a roll. The widgets of the other numbers have keys that end in `suffix`."""
    free, roll = free_parameters(game, action), game.playable[action].roll
    numbers: dict[str, int] = {}
    inputs: dict[str, Any] = {"numbers": numbers}
    with row("grid-parameters"):
        for name, default in free.items():
            rule = game.rolls[roll or ""]
            label, slot = plain_label(rule.label(name)), f"parameter-{key}-{roll}-{name}-{default}"
            if name == rule.difficulty:
                inputs["difficulty"] = whole_number(label, key=slot, default=int(default))
            elif isinstance(default, bool):
                numbers[name] = switch(label, key=f"{slot}{suffix}", default=default)
            else:
                numbers[name] = whole_number(label, key=f"{slot}{suffix}", default=default)
    return inputs


def taken_options(values: Values, action: str, *, suffix: str) -> dict[str, int]:
    options = options_before(values.character, values.game, action) if action in values.game.playable else {}
    labels = {key: priced(values, option.label(key), option.cost) for key, option in options.items()}
    once = {key: label for key, label in labels.items() if options[key].most == 1}
    with box(key="own-options"):
        ticked = pick_many(t("own.options"), once, key=f"taken{suffix}", titled=False) if once else []
        taken = dict.fromkeys(ticked, 1)
        for key, option in options.items():
            if option.most > 1:
                times = {n: str(n) for n in range(option.most + 1)}
                taken[key] = pick(plain_label(labels[key]), times, key=f"taken-{key}{suffix}", titled=True)
    return {key: times for key, times in taken.items() if times}


def priced(values: Values, label: Text, costs: Mapping[str, Formula]) -> Text:
    """A cost that depends on a roll or on a target is not known yet, and is left out."""
    known = {
        gauge: values.attempt(cost)
        for gauge, cost in costs.items()
        if not any(name.startswith(("roll.", "target.")) for name in cost.names)
    }
    prices = tuple(
        msg("modifier", label=values.label(gauge), amount=cost if values.game.gauges[gauge].rises else -cost)
        for gauge, cost in known.items()
        if cost
    )
    return msg("own.priced", label=label, prices=prices) if prices else label
