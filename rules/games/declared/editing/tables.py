"""Reads and changes one place in a file's tables. A change returns a copy."""

from collections.abc import Mapping
from typing import Any

from rules.games.declared.history import TablePath

Tables = Mapping[str, Any]


def value_at(tables: Any, path: TablePath) -> Any:
    """None if there is nothing there, which TOML cannot otherwise say."""
    for key in path:
        tables = tables.get(key) if isinstance(tables, Mapping) else None
    return tables


def table_at(tables: Any, path: TablePath) -> Tables:
    found = value_at(tables, path)
    return found if isinstance(found, Mapping) else {}


def with_value(tables: Tables, path: TablePath, value: Any) -> Tables:
    """None removes what is there."""
    if value is None and value_at(tables, path) is None:
        return tables
    key, rest = path[0], path[1:]
    changed = {**tables, key: with_value(table_at(tables, (key,)), rest, value) if rest else value}
    return {key: one for key, one in changed.items() if one is not None}


def moved(tables: Tables, path: TablePath, position: int) -> Tables:
    table = table_at(tables, path[:-1])
    keys = [key for key in table if key != path[-1]]
    keys.insert(max(0, position), path[-1])
    return with_value(tables, path[:-1], {key: table[key] for key in keys if key in table})
