"""Gauges and tracks as screens show them, and what keeps a character from acting."""

from rules.core.phrase import msg
from rules.games.declared.declaration import End, Hindrance
from rules.games.declared.values import Values
from rules.world.character import Gauge

STANDING = "standing"
"""The key of the one-point gauge with which the GM fells a character, in a game that has no gauges."""


def gauge_of(values: Values, key: str) -> Gauge:
    """A gauge whose formula fails shows as full, and `rule_violations` reports it."""
    rule = values.game.gauges[key]
    current, maximum = values.number(key), values.number(f"{key}.max")
    if current is None or maximum is None:
        return Gauge(rule.label(key), 1, 1)
    return Gauge(rule.label(key), current, maximum, rule.rises)


def shown_gauges(values: Values) -> dict[str, Gauge]:
    """A foe shows its health, and the other gauges only once they are given or used."""
    if not values.game.gauges:
        return {STANDING: Gauge(msg("declared.standing"), int(not values.sheet.harm.get(STANDING)), 1)}
    used = {next(iter(values.game.gauges)), *values.sheet.fixed, *values.sheet.harm}
    gauges = {
        key: gauge_of(values, key) for key in values.game.gauges if values.character.is_hero or key in used
    }
    return {key: gauge for key, gauge in gauges.items() if gauge.maximum}


def has_ended(values: Values, key: str) -> bool:
    gauge = gauge_of(values, key)
    return gauge.maximum > 0 and gauge.left == 0


def hindrances(values: Values) -> set[Hindrance]:
    return {entry.hinders for key in values.game.lists for entry in values.entries(key).values()}


def is_down(values: Values) -> bool:
    game = values.game
    ends = (has_ended(values, key) for key in game.gauges if game.end_of(key) is not End.NOTHING)
    is_felled = not game.gauges and bool(values.sheet.harm.get(STANDING))
    return is_felled or any(ends) or Hindrance.DOWN in hindrances(values)
