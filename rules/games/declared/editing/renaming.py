"""Gives something another key, wherever the file names it."""

import re
from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

from rules.formulas import DiceFormula, Formula
from rules.games.declared.editing.references import formula_prefixes, mentions
from rules.games.declared.editing.shapes import places
from rules.games.declared.editing.tables import Tables, value_at, with_value
from rules.games.declared.history import Rename, TablePath


def renamed(tables: Tables, renames: Iterable[Rename]) -> Tables:
    """If the thing itself already has its new key, what still names the old one follows."""
    return reduce(_renamed, renames, tables)


def _renamed(tables: Tables, rename: Rename) -> Tables:
    changed = tables
    for path, shape, formula in places(tables):
        if issubclass(shape.kind, Formula | DiceFormula) and isinstance(formula, str):
            for prefix in formula_prefixes(tables, path, rename.table):
                # The text may be unreadable as a formula, in a draft.
                name = re.compile(rf"(?<=@{re.escape(prefix)}){re.escape(rename.old)}(?!\w)")
                formula = rename.new.join(name.split(formula))
                changed = with_value(changed, path, formula)
    for path in [*(path for path, _ in mentions(tables, rename.table)), rename.table]:
        changed = with_value(changed, path, with_key(value_at(changed, path), rename.old, rename.new))
    return changed


def with_key(held: Any, old: str, new: str) -> Any:
    """Replaces a key, an item of a list, or the key of a table, which keeps its place."""
    if isinstance(held, Mapping):
        kept = {key: one for key, one in held.items() if key != new or old not in held}
        return {new if key == old else key: one for key, one in kept.items()}
    if isinstance(held, list | tuple):
        return type(held)(new if one == old else one for one in held)
    return new if held == old else held


def renamed_path(path: TablePath, renames: Iterable[Rename]) -> TablePath:
    for rename in renames:
        if path[: (depth := len(rename.table) + 1)] == (*rename.table, rename.old):
            path = (*rename.table, rename.new, *path[depth:])
    return path
