"""Converts a query to and from URL parameters, which have the same names as on the command line."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress

from rules.core.refusal import Refusal
from rules.dice.notation.expression import canonical_text
from rules.dice.parameters import ParameterKind, ParameterValue, nearest, quoted, whole_number
from rules.games.declared.rolls import DECLARED, RollRule
from rules.lookup import NOTATION, no_rolls
from rules.world.world import Settings
from tablee.ui.panels.odds.query import LETTERS, Display, Query, RollSettings, house_rules, rolls_in

_EXPRESSION = "expression"
_LOST_PLUS = re.compile(r"(?<=[\w%!)\]}]) (?=[0-9({]|d[0-9%f{\[]|[a-z]+\()", re.I)
_TRACKERS = ("fbclid", "gclid", "utm_")
"""Tracking parameters that other sites add to shared links."""
_PAGE_PARAMS = {"system", "roll", "rule", "variant", "event", "view", "rows", "columns", "vary", "chance"}
_FIRST_VARIANT = "a."
"""The prefix of a declared parameter that has the name of one of the page's own."""
_LONGEST_RULE = 100_000
_DISPLAY_PARAMS = {Display.GRID: ("rows", "columns"), Display.NEEDED: ("vary", "chance")}


def address_of(query: Query, campaign: Settings | None = None) -> dict[str, str]:
    """`system=aossyale&roll=test&dice=6`, then `b.dice=7` for a variant, then `view=at_least`."""
    default = Query.about(query.system, query.roll, rule=query.rule)
    # Omit a house rule only if the URL means the same with and without a seat.
    in_force = house_rules(query.kind, campaign)
    given = {
        name: value
        for name, value in query.settings.items()
        if value != query.parameters[name].default or value != in_force.get(name, value)
    }
    params = {"system": query.system, "roll": query.roll} | _to_params(query, given)
    if query.rule:
        params["rule"] = _packed(query.rule)
    # A variant with no changes still needs one parameter to appear in the URL.
    unchanged = dict(list(query.settings.items())[:1])
    for letter, changes in zip(LETTERS[1:].lower(), query.changes, strict=False):
        params |= _to_params(query, changes or unchanged, f"{letter}.")
    if query.selected:
        params["variant"] = LETTERS[query.selected].lower()
    if query.event != default.event:
        params["event"] = query.event
    if query.display != default.display:
        params["view"] = str(query.display)
    return params | {param: str(getattr(query, param)) for param in _DISPLAY_PARAMS.get(query.display, ())}


def _to_params(query: Query, settings: RollSettings, prefix: str = "") -> dict[str, str]:
    def spell(value: ParameterValue) -> str:
        return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)

    def param(name: str) -> str:
        if query.system == NOTATION and name == _EXPRESSION:
            return f"{prefix}roll"
        return (
            prefix or (_FIRST_VARIANT if name in _PAGE_PARAMS or name.startswith(_TRACKERS) else "")
        ) + name

    return {param(name): spell(value) for name, value in settings.items()}


def _packed(rule: RollRule) -> str:
    return (
        urlsafe_b64encode(zlib.compress(rule.model_dump_json(exclude_defaults=True).encode()))
        .decode()
        .rstrip("=")
    )


def _unpacked(text: str) -> RollRule:
    try:
        return RollRule.model_validate_json(
            zlib.decompressobj().decompress(urlsafe_b64decode(f"{text}=="), _LONGEST_RULE)
        )
    except (ValueError, zlib.error):
        raise Refusal(
            "broken_rule", "The roll that this link carries is incomplete. Ask for the whole link."
        ) from None


def query_at(address: Mapping[str, str], campaign: Settings | None = None) -> Query:
    """Missing parameters take the campaign's house rule, or else the typical value."""
    params = {param: value for param, value in address.items() if not param.startswith(_TRACKERS)}
    query = _take_roll(params, campaign).under(campaign)
    changes = [_take_variant(params, f"{letter}.") for letter in LETTERS[1:].lower()]
    query = query.but(changes=tuple(_parse_settings(query, one) for one in changes if one))
    letters = list(LETTERS[: len(query.variants)].lower())

    def choice(param: str, choices: Sequence[str], default: str) -> str:
        return _one_of(param, params.pop(param), choices) if param in params else default

    query = query.but(
        selected=letters.index(choice("variant", letters, letters[0])),
        display=Display(choice("view", query.displays, query.display)),
        event=choice("event", query.kind.events, query.event),
        rows=choice("rows", query.axes, query.rows),
        columns=choice("columns", query.axes, query.columns),
        vary=choice("vary", query.scales, query.vary),
        chance=whole_number("chance", params.pop("chance", query.chance)),
    )
    return query.but(
        settings={**query.settings, **_parse_settings(query, _take_variant(params, _FIRST_VARIANT) | params)}
    )


def _take_roll(params: dict[str, str], campaign: Settings | None) -> Query:
    """In free notation, `roll` holds the expression, so it is left among the parameters."""
    system = params.pop("system", NOTATION)
    if system == DECLARED and "rule" in params:
        return Query.about(system, quoted(params.pop("roll", "roll")), rule=_unpacked(params.pop("rule")))
    if not (rolls := list(rolls_in(system, campaign))):
        raise no_rolls()
    if system == NOTATION and params.get("roll") != _EXPRESSION:
        return Query.about(system, _EXPRESSION)
    return Query.about(system, _one_of("roll", params.pop("roll", rolls[0]), rolls), campaign)


def _take_variant(params: dict[str, str], prefix: str) -> dict[str, str]:
    return {
        param.removeprefix(prefix): params.pop(param) for param in list(params) if param.startswith(prefix)
    }


def _one_of(param: str, value: str, choices: Sequence[str]) -> str:
    if value in choices:
        return value
    if not choices:
        raise Refusal("needless_word", "This roll has no use for '{word}'.", word=param)
    message = "'{word}' cannot be '{name}'. Did you mean '{nearest}'?"
    raise Refusal("unknown_word", message, word=param, name=quoted(value), nearest=nearest(value, choices))


def _parse_settings(query: Query, params: Mapping[str, str]) -> RollSettings:
    settings = {}
    for param, value in params.items():
        name = _EXPRESSION if (query.system, param) == (NOTATION, "roll") else param
        parameter = query.kind.parameter(name)
        settings[name] = parameter.read(
            _restore_plus(value) if parameter.kind is ParameterKind.NOTATION else value
        )
    return settings


def _restore_plus(expression: str) -> str:
    """In an address written by hand, `1d20+5` arrives as `1d20 5`."""
    for reading in (expression, _LOST_PLUS.sub("+", expression)):
        with suppress(Refusal):
            canonical_text(reading)
            return reading
    return expression
