"""Labels and number formats for the odds page."""

from collections.abc import Mapping
from fractions import Fraction

from babel.numbers import format_decimal

from rules.core.phrase import Text, msg
from rules.dice.display import NEGLIGIBLE
from rules.dice.notation import read_formula
from rules.dice.parameters import Parameter, ParameterKind, ParameterValue
from rules.dice.roll import RollKind
from tablee.text.translator import Translator
from tablee.ui.panels.odds.query import Query


def roll_names(rolls: Mapping[str, RollKind]) -> dict[str, Text]:
    return {name: kind.title for name, kind in rolls.items()}


def event_name(i18n: Translator, kind: RollKind, event: str) -> str:
    return i18n.event(kind.system, event, kind.event_labels)


def setting_value(kind: RollKind, parameter: Parameter, value: ParameterValue) -> Text:
    if value is None:
        return msg("odds.unset")
    match parameter.kind:
        case ParameterKind.INTEGER:
            return str(value).replace("-", "−")
        case ParameterKind.BOOLEAN:
            return msg("button.yes" if value else "button.no")
        case ParameterKind.CHOICE:
            return msg(f"{kind.system}.parameter.{parameter.name}_{value}")
        case ParameterKind.NOTATION:
            return str(read_formula(str(value)))


def setting_text(kind: RollKind, parameter: Parameter, value: ParameterValue) -> Text:
    """Expressions and choices show only their value, and a switch that is on shows only its name."""
    name, shown = kind.parameter_names[parameter.name], setting_value(kind, parameter, value)
    if parameter.kind in (ParameterKind.NOTATION, ParameterKind.CHOICE):
        return shown
    return name if value is True else msg("odds.setting", name=name, value=shown)


def variant_texts(query: Query) -> list[list[Text]]:
    """The settings in which the variants differ. Expressions are always included, as parsed."""
    first, *others = query.variants
    spelt = {name for name, parameter in query.parameters.items() if parameter.kind is ParameterKind.NOTATION}
    changed = [{name for name in first if other[name] != first[name]} for other in others]
    of_first = {name for names in changed for name in names if first[name] is not False}
    return [
        [
            setting_text(query.kind, query.parameters[name], value)
            for name, value in settings.items()
            if name in names | spelt
        ]
        for settings, names in zip(query.variants, [of_first, *changed], strict=True)
    ]


def decimal(i18n: Translator, number: float) -> str:
    return format_decimal(number, "0.##", locale=i18n.language).replace("-", "−")


def percent(i18n: Translator, chance: Fraction) -> str:
    """Two decimals. It shows 0 % or 100 % only when that is exact."""
    if 0 < chance <= NEGLIGIBLE:
        return i18n("chance.under", figure=decimal(i18n, 0.01))
    if 0 < 1 - chance <= NEGLIGIBLE:
        return i18n("chance.over", figure=decimal(i18n, 99.99))
    return i18n("chance.about", figure=decimal(i18n, float(100 * chance)))
