"""Which parts of a game file name which others, by key or in a formula."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from rules.games.declared.declaration import ListKind
from rules.games.declared.editing.shapes import Shape, places, shape_at
from rules.games.declared.editing.tables import Tables, table_at, value_at
from rules.games.declared.fields import ConditionKey, KeyOf
from rules.games.declared.history import TablePath
from rules.games.declared.names import RESERVED
from rules.games.declared.rolls import LONGEST_KEY

SHEET_TABLES = ("groups", "scores", "derived", "gauges", "lists")
"""Formulas name their keys directly."""
_ROLL_TABLES = ("parameters", "dice", "events", "counts", "options")


def named_tables(tables: Tables, path: TablePath, shape: Shape) -> list[TablePath] | None:
    """The tables from which this value, its items or its own keys are taken. None if they are free."""
    match path:
        case ("rolls", roll, "sheet" | "difficulty") | ("rolls", roll, "options", _, "add"):
            return [("rolls", roll, "parameters")]
        case ("rolls", roll, "options", _, "dice"):
            return [("rolls", roll, "dice")]
        case ("rolls", roll, "labels"):
            return [("rolls", roll, part) for part in ("parameters", "dice", "events", "counts")]
        case ("actions", _, "sheet") | ("actions", _, "defences", _, "sheet"):
            return [("rolls", str(value_at(tables, (*path[:-1], "roll"))), "parameters")]
        case ("lists", list_, "labels") | ("lists", list_, "entries", _, "fields"):
            return [("lists", list_, "fields")]
        case ("heroes" | "foes", _, "has", list_):
            return [("lists", list_, "entries")]
    for mark in (shape.key or shape.item or shape).marks:
        if isinstance(mark, KeyOf):
            return [(table,) for table in mark.tables]
        if isinstance(mark, ConditionKey):
            kinds = {key: value_at(one, ("kind",)) for key, one in table_at(tables, ("lists",)).items()}
            return [("lists", key, "entries") for key, kind in kinds.items() if kind == ListKind.CONDITION]
    return None


def mentions(tables: Tables, table: TablePath) -> Iterator[tuple[TablePath, Any]]:
    """The places that hold keys of this table."""
    for path, shape, value in places(tables):
        if table in (named_tables(tables, path, shape) or ()):
            yield path, value


def declared_things(tables: Tables) -> dict[TablePath, Any]:
    """All that the file gives a key of its own."""
    return {
        (*path, key): content
        for path, shape, value in places(tables)
        if shape.key and isinstance(value, Mapping) and named_tables(tables, path, shape) is None
        for key, content in value.items()
    }


def formula_prefixes(tables: Tables, formula: TablePath, table: TablePath) -> list[str]:
    """What the formula at this path writes between the @ and a key of this table."""
    match formula:
        case ("rolls", _, "options", _, "keep"):
            return []
        case ("rolls", own, "dice" | "value" | "events" | "counts", *_) | (
            ("rolls", own, "options", _, "dice", _)
        ):
            return [""] if table in (("rolls", own, "parameters"), ("rolls", own, "dice")) else []
    match table:
        case ("scores",):
            return ["", "target.", *(f"{group}." for group in table_at(tables, ("groups",)))]
        case (name,) if name in SHEET_TABLES:
            return ["", "target."]
        case ("lists", list_, "fields" | "entries"):
            return [f"{list_}.", f"target.{list_}."]
        case ("rolls", roll, "parameters" | "events" | "counts" | "options"):
            owner = table_at(tables, formula[:2])
            is_rolled = formula[:2] == ("rolls", roll) or owner.get("roll") == roll
            defences = [value_at(one, ("roll",)) for one in table_at(owner, ("defences",)).values()]
            return ["roll."] * is_rolled + ["target.roll."] * (roll in defences)
    return []


def taken_keys(tables: Tables, table: TablePath) -> set[str]:
    """The keys that something new in this table cannot have."""
    rivals, reserved = [table], set[str]()
    match table:
        case (name,) if name in SHEET_TABLES:
            rivals, reserved = [(one,) for one in SHEET_TABLES], set(RESERVED)
        case ("rolls" | "actions",):
            rivals = [("rolls",), ("actions",)]
        case ("lists", list_, _):
            rivals = [("lists", list_, part) for part in ("fields", "entries")]
        case ("rolls", roll, part) if part in _ROLL_TABLES:
            rivals, reserved = [("rolls", roll, one) for one in _ROLL_TABLES], {"value"}
    return reserved.union(*(table_at(tables, one) for one in rivals))


def new_key(tables: Tables, table: TablePath, name: str) -> str:
    """A free key that resembles the name: "Points de vie" gives `points_de_vie`."""
    spelt = name.casefold().replace("œ", "oe").replace("æ", "ae")
    letters = "".join(one for one in unicodedata.normalize("NFKD", spelt) if not unicodedata.combining(one))
    stem = "_".join(re.findall(r"[a-z0-9]+", letters))[: LONGEST_KEY - 6]
    stem, taken = stem if stem[:1].isalpha() else f"n{stem}", taken_keys(tables, table)
    return next(key for n in count(1) if (key := stem if n == 1 else f"{stem}_{n}") not in taken)


def name_path(path: TablePath) -> TablePath | None:
    """Where the name of the thing at this path is written, if it can have one."""
    match path:
        case ("rolls", roll, "parameters" | "dice" | "events" | "counts", key):
            return "rolls", roll, "labels", key
        case ("lists", list_, "fields", key):
            return "lists", list_, "labels", key
    return (*path, "name") if shape_at((*path, "name")) else None
