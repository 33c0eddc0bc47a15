"""The columns of a campaign's DataFrames, which are the same in every game."""

from collections import Counter
from collections.abc import Iterable, Mapping

import pandas as pd

from rules.engine.facts import Check
from rules.world.character import Character, Role
from tablee.analysis.history import History, PastFight, PastRoll
from tablee.records.journal import player_of, success_of
from tablee.records.state import State
from tablee.text.translator import translator_for

Row = Mapping[str, object]

TEXT, NUMBER, SWITCH, TIME = "string", "int64", "bool", "datetime64[us, UTC]"
OPTIONAL_NUMBER, OPTIONAL_SWITCH = "Int64", "boolean"

_MOMENT = {"entry": NUMBER, "at": TIME, "day": NUMBER, "fight": OPTIONAL_NUMBER, "round": OPTIONAL_NUMBER}
_ROLLS = _MOMENT | {
    "player": TEXT,
    "character": TEXT,
    "role": TEXT,
    "title": TEXT,
    "roll": TEXT,
    "target": TEXT,
    "difficulty": OPTIONAL_NUMBER,
    "faces": TEXT,
    "value": NUMBER,
    "events": TEXT,
    "success": OPTIONAL_SWITCH,
    "chance": "float64",
    "damage": OPTIONAL_NUMBER,
    "real_dice": SWITCH,
    "secret": SWITCH,
    "character_id": TEXT,
    "target_id": TEXT,
}
_HARM = _MOMENT | {
    "source": TEXT,
    "source_role": TEXT,
    "target": TEXT,
    "target_role": TEXT,
    "damage": NUMBER,
    "by_hand": SWITCH,
    "secret": SWITCH,
    "source_id": TEXT,
    "target_id": TEXT,
}
_FIGHTS = {
    "fight": NUMBER,
    "started": TIME,
    "ended": TIME,
    "day": NUMBER,
    "rounds": NUMBER,
    "heroes": NUMBER,
    "foes": NUMBER,
    "foe_names": TEXT,
    "damage_to_heroes": NUMBER,
    "damage_to_foes": NUMBER,
}
_CHARACTERS = {
    "name": TEXT,
    "role": TEXT,
    "status": TEXT,
    "player": TEXT,
    "health": NUMBER,
    "max_health": NUMBER,
    "money": NUMBER,
    "hidden": SWITCH,
    "id": TEXT,
}


def _frame(columns: Mapping[str, str], rows: Iterable[Row]) -> pd.DataFrame:
    rows = list(rows)
    return pd.DataFrame(
        {name: pd.Series([row[name] for row in rows], dtype=dtype) for name, dtype in columns.items()}
    )


def _character(history: History, column: str, id_: str | None) -> Row:
    """Under their last name, so that a renamed character is still one group."""
    name, role = history.names.get(id_ or ""), history.roles.get(id_ or "")
    return {column: name, f"{column}_id": id_, f"{column}_role": role and role.value}


def _difficulty(check: Check) -> int | None:
    goal = check.roll.arguments[check.roll.goal] if check.judged and check.roll.goal else None
    return goal if isinstance(goal, int) else None


def rolls(state: State, history: History) -> pd.DataFrame:
    english = translator_for("en", daggers=False)

    def row(roll: PastRoll) -> Row:
        report = roll.report
        who = _character(history, "character", report.who.id if report.who else None)
        player = state.seats.get(player_of(report, roll.seat, state))
        return {
            **roll.moment._asdict(),
            **who,
            **_character(history, "target", roll.targets[0] if len(roll.targets) == 1 else None),
            "player": player.name if player else None,
            "role": who["character_role"],
            "title": english.of(report.check.title),
            "roll": report.check.roll.tag,
            "difficulty": _difficulty(report.check),
            "faces": " ".join(str(face) for die in report.dice for face in die.faces),
            "value": report.value,
            "events": " ".join(report.events),
            "success": success_of(report),
            "chance": report.chance,
            "damage": roll.damage,
            "real_dice": report.real,
        }

    return _frame(_ROLLS, map(row, history.rolls))


def harm(history: History) -> pd.DataFrame:
    rows = (
        {
            **one._asdict(),
            **one.moment._asdict(),
            **_character(history, "source", one.source),
            **_character(history, "target", one.target),
        }
        for one in history.harm
    )
    return _frame(_HARM, rows)


def fights(history: History) -> pd.DataFrame:
    suffered = Counter[tuple[int | None, Role | None]]()
    for one in history.harm:
        suffered[one.moment.fight, history.roles.get(one.target)] += one.damage

    def row(fight: PastFight) -> Row:
        foes = sorted(history.names[id_] for id_ in fight.combatants if history.roles.get(id_) is Role.FOE)
        return vars(fight) | {
            "fight": fight.number,
            "rounds": fight.round,
            "heroes": sum(history.roles.get(id_) is Role.HERO for id_ in fight.combatants),
            "foes": len(foes),
            "foe_names": ", ".join(foes),
            "damage_to_heroes": suffered[fight.number, Role.HERO],
            "damage_to_foes": suffered[fight.number, Role.FOE],
        }

    return _frame(_FIGHTS, map(row, history.fights))


def characters(state: State) -> pd.DataFrame:
    def row(character: Character) -> Row:
        health, player = state.game.gauges(character, state.campaign.settings)[0], state.player_of(character)
        return dict(character) | {
            "role": character.role.value,
            "status": character.status.value,
            "player": player.name if player else None,
            "health": health.left,
            "max_health": health.maximum,
        }

    return _frame(_CHARACTERS, map(row, state.characters.values()))
