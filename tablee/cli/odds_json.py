"""What `tablee odds` and `tablee roll` print for scripts."""

import json
from collections.abc import Mapping
from dataclasses import asdict

from rules import Odds, Result
from rules.dice.notation.expression import Expression
from rules.dice.roll import Roll, RollKind


def print_odds(roll: Roll, odds: Odds) -> None:
    report = {
        "events": {event: str(chance) for event, chance in odds.events.items()},
        "distribution": {value: str(chance) for value, chance in odds.distribution.items()},
        "tail": str(odds.tail),
        "mean": odds.mean,
    }
    print(json.dumps(report | _expression(roll)))


def print_result(roll: Roll, result: Result) -> None:
    dice = [asdict(die) | {"faces": die.shown} for die in result.dice]
    print(
        json.dumps({"value": result.value, "events": sorted(result.events), "dice": dice} | _expression(roll))
    )


def print_rolls(systems: Mapping[str, Mapping[str, RollKind]]) -> None:
    def described(kind: RollKind) -> dict[str, object]:
        parameters = {name: asdict(parameter) for name, parameter in kind.parameters.items()}
        return {"description": kind.description, "events": kind.events, "parameters": parameters}

    listing = {
        system: {name: described(kind) for name, kind in rolls.items()} for system, rolls in systems.items()
    }
    print(json.dumps(listing))


def _expression(roll: Roll) -> dict[str, str]:
    return {"expression": roll.canonical} if isinstance(roll, Expression) else {}
