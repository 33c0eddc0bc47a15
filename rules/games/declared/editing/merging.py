"""Joins two people's changes to one game file."""

from collections.abc import Mapping
from typing import Any

from rules.games.declared.history import TablePath


def are_the_same(one: Any, other: Any) -> bool:
    """Unlike `==`, this minds the order of keys, which a game depends on."""
    return repr(one) == repr(other)


def merged(base: Any, kept: Any, other: Any, path: TablePath = ()) -> tuple[Any, list[TablePath]]:
    """Both sets of changes to `base`, and the places that both changed. There, `kept` wins."""
    if are_the_same(kept, base):
        return other, []
    if are_the_same(other, base) or are_the_same(other, kept):
        return kept, []
    if not all(isinstance(one, Mapping) for one in (base or {}, kept, other)):
        return kept, [path]
    base, table, conflicts = base or {}, dict[str, Any](), []
    is_reordered = [key for key in kept if key in base] != [key for key in base if key in kept]
    for key in {**kept, **other} if is_reordered else {**other, **kept}:
        value, inner = merged(base.get(key), kept.get(key), other.get(key), (*path, key))
        table |= {} if value is None else {key: value}
        conflicts += inner
    return table, conflicts
