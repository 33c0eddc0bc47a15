"""Takes something out of a game file, and puts it back."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.games.declared.editing.references import declared_things, mentions
from rules.games.declared.editing.shapes import shape_at
from rules.games.declared.editing.tables import Tables, moved, table_at, value_at, with_value
from rules.games.declared.history import Removed, TablePath


def without_thing(tables: Tables, path: TablePath) -> Tables:
    """What only mentions it goes too. A formula that names it stays, for its author to rewrite."""
    for place, _ in list(_mentions_of(tables, path)):
        held = value_at(tables, place)
        is_list = isinstance(held, list)
        tables = with_value(tables, place, [one for one in held if one != path[-1]] if is_list else None)
    return with_value(tables, path, None)


def _mentions_of(tables: Tables, path: TablePath) -> Iterator[tuple[TablePath, Any]]:
    key = path[-1]
    for place, held in mentions(tables, path[:-1]):
        if isinstance(held, Mapping):
            yield from [((*place, key), held[key])] if key in held else ()
        elif isinstance(held, list):
            yield from [(place, [key])] if key in held else ()
        elif held == key:
            yield place, key


def missing_paths(before: Tables, after: Tables) -> list[TablePath]:
    """What `before` declares and `after` does not. A part of something missing is not listed again."""
    things = declared_things(before)
    gone = [path for path in things if value_at(after, path) is None]
    return [path for path in gone if path[:-2] not in things or value_at(after, path[:-2]) is not None]


def removal_of(tables: Tables, path: TablePath) -> Removed:
    position = list(table_at(tables, path[:-1])).index(path[-1])
    content, mentioned = value_at(tables, path), tuple(_mentions_of(tables, path))
    return Removed(path=path, position=position, content=content, mentions=mentioned)


def can_come_back(tables: Tables, removed: Removed) -> bool:
    return value_at(tables, removed.path) is None and value_at(tables, removed.path[:-2]) is not None


def with_thing_back(tables: Tables, removed: Removed) -> Tables:
    tables = moved(with_value(tables, removed.path, removed.content), removed.path, removed.position)
    for place, value in removed.mentions:
        held = value_at(tables, place)
        if isinstance(held, list) and isinstance(value, list):
            tables = with_value(tables, place, [*held, *(one for one in value if one not in held)])
        elif held is None and value_at(tables, _owner(place)) is not None:
            tables = with_value(tables, place, value)
    return tables


def _owner(place: TablePath) -> TablePath:
    """The innermost thing with fields, such as a hero or an effect, that holds this place."""
    outer = (place[:depth] for depth in reversed(range(len(place))))
    return next(path for path in outer if (shape := shape_at(path)) and shape.is_model)
