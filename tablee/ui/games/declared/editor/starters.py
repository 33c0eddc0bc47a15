"""What something new holds at first, so that it works before anything else is typed."""

from typing import Any

from rules.games.declared.editing.tables import Tables, table_at
from rules.games.declared.history import TablePath
from tablee.ui.session.language import t


def starter(tables: Tables, table: TablePath) -> Any:
    first_roll = next(iter(table_at(tables, ("rolls",))), None)
    match table:
        case ("scores",):
            groups = list(table_at(tables, ("groups",)))
            return {"group": groups[-1]} if groups else {}
        case ("groups",):
            return {"min": 0, "max": 5}
        case ("rolls",):
            return _roll()
        case ("actions", _, "defences"):
            return {"roll": first_roll or ""}
        case ("rolls", _, "dice"):
            return "1d6"
        case ("rolls", _, "parameters" | "events" | "counts") | ("lists", _, "fields"):
            return 0
    return {}


def _roll() -> dict[str, Any]:
    return {
        "parameters": {"bonus": 0, "difficulty": 10},
        "difficulty": "difficulty",
        "dice": {"total": "1d20 + @bonus"},
        "value": "@total",
        "events": {"success": "@total >= @difficulty"},
        "labels": {key: t(f"editor.starter.{key}") for key in ("bonus", "difficulty", "total", "success")},
    }
