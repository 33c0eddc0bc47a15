"""The exception for any rejected request, and the refusals that several modules raise."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from pydantic import ValidationError
from pydantic_core import InitErrorDetails

from rules.core.phrase import Value


class Refusal(ValueError):
    """A request that cannot be met. The message is English; the code and values allow other languages."""

    def __init__(self, code: str, message: str, /, **values: Value) -> None:
        super().__init__(message.format(**values))
        self.code = code
        self.template = message
        self.values = values

    def with_values(self, **values: Value) -> "Refusal":
        """The same refusal, with some of its values replaced."""
        return type(self)(self.code, self.template, **(self.values | values))

    @staticmethod
    def of(error: ValidationError) -> "Refusal":
        """Convert the first validation error into a refusal that names the field."""
        problem = error.errors()[0]
        limits = problem.get("ctx", {})
        if isinstance(limits.get("error"), Refusal):
            return cast(Refusal, limits["error"])
        field = next((part for part in reversed(problem["loc"]) if isinstance(part, str)), "value")
        match problem["type"]:
            case "greater_than_equal":
                message = "{field} must be at least {limit}."
                return Refusal("too_low", message, field=field, limit=limits["ge"])
            case "less_than_equal":
                message = "{field} must be at most {limit}."
                return Refusal("too_high", message, field=field, limit=limits["le"])
            case "string_too_long" | "too_long":
                message = "{field} is too long: the limit is {limit}."
                return Refusal("too_long", message, field=field, limit=limits["max_length"])
            case "string_unicode":
                return broken_character()
            case "missing" | "string_too_short" | "too_short":
                return Refusal("missing", "{field} must be given.", field=field)
        value = repr(problem["input"])[:40]
        return Refusal("impossible", "{field} cannot be {value}.", field=field, value=value)


@contextmanager
def located(*path: str | int) -> Iterator[None]:
    """In a model's validator, reports a refusal at a path below that model."""
    try:
        yield
    except Refusal as refusal:
        error = InitErrorDetails(type="value_error", loc=path, input=None, ctx={"error": refusal})
        raise ValidationError.from_exception_data("Refusal", [error]) from None


def broken_character() -> Refusal:
    return Refusal("broken_character", "This text holds a broken character. Type it again.")


def gone() -> Refusal:
    return Refusal("gone", "That is no longer there.")


def not_allowed() -> Refusal:
    return Refusal("not_allowed", "Your seat cannot do that.")


def unable(who: Value) -> Refusal:
    return Refusal("unable", "{who} is in no state to act.", who=who)


def edited_meanwhile(label: Value) -> Refusal:
    return Refusal("edited_meanwhile", "Someone else has just changed this: {label}.", label=label)


def bad_link() -> Refusal:
    return Refusal("bad_link", "This link is wrong or no longer valid. Ask your GM for a new one.")


def file_newer() -> Refusal:
    return Refusal("file_newer", "This file comes from a newer Tablée. Upgrade first.")


def file_too_big(most_bytes: int) -> Refusal:
    return Refusal("file_too_big", "The file is too big: the limit is {limit} kB.", limit=most_bytes // 1000)


def other_game() -> Refusal:
    return Refusal("other_game", "That character belongs to another game.")
