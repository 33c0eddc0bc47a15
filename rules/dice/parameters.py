"""Describes a roll's parameters for forms and commands, and reads their values."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from numbers import Integral
from typing import cast, get_args

from pydantic.fields import FieldInfo

from rules.core.refusal import Refusal

ParameterValue = int | bool | str | None

_WHOLE_NUMBER = re.compile(r"\s*[-+−]?[0-9]{1,100}\s*")
_LONGEST_QUOTE = 40


class ParameterKind(StrEnum):
    INTEGER = "integer"
    BOOLEAN = "boolean"
    CHOICE = "choice"
    NOTATION = "notation"


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: ParameterKind
    description: str
    required: bool
    default: ParameterValue
    typical: ParameterValue
    """A value to start a form with. It differs from the default only where that is None."""
    minimum: int | None = None
    maximum: int | None = None
    choices: tuple[str, ...] = ()

    @property
    def is_house_rule(self) -> bool:
        return self.description.startswith("House rule")

    @property
    def optional(self) -> bool:
        """Whether it can be left with no value at all."""
        return not self.required and self.default is None

    def read(self, value: object) -> ParameterValue:
        """Convert a Python value or a typed string to this parameter's type."""
        if self.optional and (value is None or (isinstance(value, str) and not value)):
            return None
        match self.kind:
            case ParameterKind.INTEGER:
                return whole_number(self.name, value)
            case ParameterKind.BOOLEAN:
                if (word := str(value).lower()) not in ("true", "false"):
                    message = "{field} must be true or false, not '{value}'."
                    raise Refusal("not_a_boolean", message, field=self.name, value=quoted(value))
                return word == "true"
            case ParameterKind.CHOICE:
                return self._read_choice(value)
            case ParameterKind.NOTATION:
                return str(value)

    def _read_choice(self, value: object) -> str:
        if str(value) in self.choices:
            return str(value)
        message = "Unknown {field} '{name}'. Did you mean '{nearest}'? The choices are: {choices}."
        name, guess, choices = quoted(value), nearest(value, self.choices), ", ".join(self.choices)
        raise Refusal("unknown_choice", message, field=self.name, name=name, nearest=guess, choices=choices)


def quoted(value: object) -> str:
    """Shorten user input to fit in a one-line error message."""
    text = " ".join(str(value).encode(errors="replace").decode().split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def nearest(name: object, valid: Iterable[str]) -> str:
    return get_close_matches(quoted(name).lower(), list(valid), n=1, cutoff=0)[0]


def whole_number(field: str, value: object) -> int:
    """Accept an integer (NumPy's too) or its digits. Booleans are refused as a likely mistake."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value):
        return int(value.replace("−", "-"))
    message = "{field} must be a whole number, not '{value}'."
    raise Refusal("not_a_whole_number", message, field=field, value=quoted(value))


def describe_field(name: str, field: FieldInfo) -> Parameter:
    held = next(iter(get_args(field.annotation)), field.annotation)
    choices = tuple(map(str, held)) if isinstance(held, type) and issubclass(held, StrEnum) else ()
    kinds = {int: ParameterKind.INTEGER, bool: ParameterKind.BOOLEAN, str: ParameterKind.NOTATION}
    limits = {
        side: getattr(one, side) for one in field.metadata for side in ("ge", "le") if hasattr(one, side)
    }
    default = None if field.is_required() else field.default
    return Parameter(
        name=name,
        kind=ParameterKind.CHOICE if choices else kinds[cast(type, held)],
        description=field.description or "",
        required=field.is_required(),
        default=default,
        typical=(field.examples or [limits.get("ge")])[0] if default is None else default,
        minimum=limits.get("ge"),
        maximum=limits.get("le"),
        choices=choices,
    )


def unknown_parameter(name: str, known: Collection[str]) -> Refusal:
    if not known:
        return Refusal("no_parameters", "This roll has no parameters, so no '{name}'.", name=quoted(name))
    message = "Unknown parameter '{name}'. Did you mean '{nearest}'?"
    return Refusal("unknown_parameter", message, name=quoted(name), nearest=nearest(name, known))
