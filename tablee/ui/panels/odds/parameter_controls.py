"""Controls made from a roll's declared parameters, for the odds page and the roll page."""

from typing import Any

from streamlit.delta_generator import DeltaGenerator

from rules.dice.parameters import Parameter, ParameterKind, ParameterValue
from rules.dice.roll import RollKind
from tablee.ui.panels.odds.query import RollSettings, is_unused
from tablee.ui.panels.odds.wording import setting_value
from tablee.ui.session.language import plain_label, t
from tablee.ui.widgets import scoped
from tablee.ui.widgets.controls import dropdown, expression_field, optional_number, switch, whole_number

_LARGEST = 10**15
"""Above every rule's limit, but still exact as a JavaScript number."""


def setting_controls(
    kind: RollKind, settings: RollSettings, *, key: str, within: DeltaGenerator
) -> RollSettings:
    """`settings` are the initial values. House rules are collapsed unless one differs from its default."""
    parameters = kind.parameters
    house_rules = [name for name, parameter in parameters.items() if parameter.is_house_rule]

    def control(name: str) -> ParameterValue:
        return _control(kind, parameters[name], settings[name], f"{key}-{kind.system}.{kind.name}-{name}")

    switches_last = sorted(parameters, key=lambda name: parameters[name].kind is ParameterKind.BOOLEAN)
    chosen: dict[str, ParameterValue] = {}
    with within:
        for name in switches_last:
            if name not in house_rules:
                chosen[name] = None if is_unused(kind, name, chosen) else control(name)
    if house_rules:
        in_force = any(settings[name] != parameters[name].default for name in house_rules)
        with scoped.expander(t("odds.house_rules"), in_force, icon=":material/tune:"):
            chosen |= {name: control(name) for name in house_rules}
    return {name: chosen[name] for name in parameters}


def _control(kind: RollKind, parameter: Parameter, start: Any, key: str) -> ParameterValue:
    label = plain_label(kind.parameter_names[parameter.name])
    match parameter.kind:
        case ParameterKind.INTEGER if parameter.optional:
            return optional_number(label, key=key, default=start and clamped(start), placeholder="—")
        case ParameterKind.INTEGER:
            return whole_number(label, key=key, default=clamped(start))
        case ParameterKind.BOOLEAN:
            return switch(label, key=key, default=start)
        case ParameterKind.CHOICE:
            options = {choice: setting_value(kind, parameter, choice) for choice in parameter.choices}
            return dropdown(label, options, key=key, default=str(start))
        case ParameterKind.NOTATION:
            return expression_field(label, key=key, default=start)


def clamped(number: int) -> int:
    return max(-_LARGEST, min(number, _LARGEST))
