"""Checks the tables of a game file, and says where each mistake is."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, cast, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.core.refusal import Refusal, broken_character, file_newer
from rules.dice.parameters import quoted
from rules.games.declared.consistency import Mistake, inconsistencies, unknown_key
from rules.games.declared.declaration import VERSION, Declaration
from rules.games.declared.names import KeyPath

MOST_REPORTED = 20


def checked(tables: Mapping[str, Any]) -> tuple[Declaration | None, list[Mistake]]:
    """The declaration is None if the tables lack its shape. It can be played only if there is no mistake."""
    if type(version := tables.get("version")) is int and version > VERSION:
        return None, [Mistake(("version",), file_newer())]
    try:
        game = Declaration.model_validate(tables)
    except ValidationError as error:
        # A misspelt key comes first, since it is often why another one is missing.
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        found: dict[KeyPath, Refusal] = {}
        for problem in problems[:MOST_REPORTED]:
            path = _path_in(tables, problem)
            found[path] = _cause(problem) if path not in found or "ctx" in problem else found[path]
        return None, [Mistake(*one) for one in found.items()]
    return game, list(islice(inconsistencies(game), MOST_REPORTED))


def _path_in(tables: Any, problem: ErrorDetails) -> KeyPath:
    """Pydantic's location, without the steps that it adds for a union or for a dictionary's key."""
    path: list[str | int] = []
    for step in problem["loc"]:
        if (isinstance(tables, Mapping) and step in tables) or (
            isinstance(tables, list) and type(step) is int
        ):
            path.append(step)
            tables = cast(Any, tables)[step]
    return (*path, problem["loc"][-1]) if problem["type"] == "missing" else tuple(path)


def _keys_beside(location: KeyPath) -> list[str]:
    """The keys of the table that holds this location."""
    model: Any = Declaration
    steps = iter(location[:-1])
    for step in steps:
        kind = model.model_fields[step].annotation if step in model.model_fields else model
        if getattr(kind, "__origin__", None) is dict:
            next(steps, None)
        kinds = (one for one in (kind, *get_args(kind)) if isinstance(one, type))
        model = next((one for one in kinds if issubclass(one, BaseModel)), model)
    return list(model.model_fields)


def _cause(problem: ErrorDetails) -> Refusal:
    context, value = problem.get("ctx", {}), quoted(problem["input"])
    if isinstance(context.get("error"), Refusal):
        return cast(Refusal, context["error"])
    match problem["type"]:
        case "extra_forbidden":
            return unknown_key(problem["loc"][-1], _keys_beside(problem["loc"]))
        case "missing" | "too_short":
            return Refusal("declared.missing", "This must be given.")
        case "greater_than_equal":
            return Refusal("declared.too_low", "This must be at least {limit}.", limit=context["ge"])
        case "less_than_equal":
            return Refusal("declared.too_high", "This must be at most {limit}.", limit=context["le"])
        case "too_long" | "string_too_long":
            return Refusal(
                "declared.too_long", "This is too long: the limit is {limit}.", limit=context["max_length"]
            )
        case "enum" | "literal_error":
            choices = context["expected"].replace(" or ", ", ")
            message = "'{value}' is not one of {choices}."
            return Refusal("declared.not_a_choice", message, value=value, choices=choices)
        case "string_unicode":
            return broken_character()
        case "dict_type" | "model_type":
            return Refusal("declared.not_a_table", "A table is needed here, such as {{ key = 1 }}.")
        case "tuple_type":
            return Refusal("declared.not_a_list", "A list in square brackets is needed here.")
        case "string_type":
            return Refusal("declared.not_in_quotes", "A text in quotes is needed here.")
        case "bool_type" | "bool_parsing" if "parameters" not in problem["loc"]:
            return Refusal("declared.not_a_switch", "Write true or false, without quotes.")
    return Refusal("declared.not_a_number", "A whole number is needed here, and not '{value}'.", value=value)
