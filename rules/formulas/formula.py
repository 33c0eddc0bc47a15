"""Formulas as fields of a model: text that is checked when it is validated."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, Self

from pydantic_core import CoreSchema, core_schema

from rules.core.refusal import Refusal
from rules.core.typed_text import check_characters
from rules.dice import notation
from rules.dice.parameters import nearest, quoted
from rules.formulas.parser import NAME, check_length, parse
from rules.formulas.tree import TOTAL, Node, Variable, next_needed, simplify, variables_in, within_limit

_TRIAL_VALUES = (1, 2, 6, 20)
"""A throw is well written if it can be read with one of these in the place of every name."""


class _TextWithNames(str):
    __slots__ = ()

    def __new__(cls, text: str | int) -> Self:
        if not isinstance(text, str | int) or isinstance(text, bool):
            message = "A formula is a whole number or a text such as '@a + 1', not '{value}'."
            raise Refusal("not_a_formula", message, value=quoted(text))
        made = super().__new__(cls, text)
        check_length(made)
        check_characters(made)
        made._check_syntax()
        return made

    def _check_syntax(self) -> None:
        raise NotImplementedError

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        as_text = core_schema.plain_serializer_function_ser_schema(str)
        return core_schema.no_info_plain_validator_function(cls, serialization=as_text)

    @property
    def names(self) -> tuple[str, ...]:
        """Without their @, in the order in which they are written."""
        return tuple(dict.fromkeys(NAME.findall(self)))

    def check(self, known: Collection[str]) -> None:
        """Refuses the first name that is not known."""
        for found in NAME.finditer(self):
            if found[1] not in known:
                raise unknown_name(found[1], known, position=found.start() + 1)

    def renamed(self, old: str, new: str) -> Self:
        """Also renames what begins with `old` and a dot."""

        def replace(found: re.Match[str]) -> str:
            return f"@{new}{found[1][len(old) :]}" if f"{found[1]}.".startswith(f"{old}.") else found[0]

        return type(self)(NAME.sub(replace, self))


def unknown_name(name: str, known: Collection[str], *, position: int) -> Refusal:
    if not known:
        message = "Unknown name '@{name}' at character {position}. No name can be used here."
        return Refusal("no_name_here", message, name=quoted(name), position=position)
    message = "Unknown name '@{name}' at character {position}. Did you mean '@{nearest}'?"
    return Refusal(
        "unknown_name", message, name=quoted(name), position=position, nearest=nearest(name, known)
    )


class Formula(_TextWithNames):
    """Whole-number arithmetic on names, such as `max(1, @level // 2)`."""

    __slots__ = ()

    def _check_syntax(self) -> None:
        parse(self)

    @property
    def tree(self) -> Node:
        return parse(self)

    def check(self, known: Collection[str], throws: Collection[str] = ()) -> None:
        """Only `throws` have dice that a function such as `highest` can read."""
        super().check([*known, *throws] if throws else known)
        for variable in variables_in(self.tree):
            if variable.function != TOTAL and variable.name not in throws:
                raise self._not_a_throw(variable)

    def _not_a_throw(self, variable: Variable) -> Refusal:
        message = "{function}() reads the dice of a throw, and '@{name}' is not one."
        name, position = variable.name, self.lower().find(variable.function) + 1
        return Refusal("not_a_throw", message, function=variable.function, name=name, position=position)

    def evaluate(self, values: Mapping[str, int]) -> int:
        def lookup(variable: Variable) -> int | None:
            value = values.get(variable.name) if variable.function == TOTAL else None
            return None if value is None else int(value)

        result = simplify(self.tree, lookup)
        if isinstance(result, int):
            return within_limit(result)
        missing = next_needed(result, lambda _: True)
        if missing.function != TOTAL:
            raise self._not_a_throw(missing)
        raise unknown_name(missing.name, values, position=self.find(f"@{missing.name}") + 1)


class DiceFormula(_TextWithNames):
    """Dice notation with names, such as `2d6 + @stat`. Brackets may hold a formula: `(1 + @level // 2)d6`."""

    __slots__ = ()

    def _check_syntax(self) -> None:
        _check_notation(self)

    def notation(self, values: Mapping[str, int]) -> str:
        """Plain dice notation, with a number in the place of each name or bracketed formula."""
        text = _spelt([part.evaluate(values) if isinstance(part, Formula) else part for part in _parts(self)])
        # `(@dice)d6>=5` counts successes, but with one die the notation would take it for a comparison.
        with suppress(Refusal):
            if "=" in text and (read := notation.read_formula(text)).counts_one_die:
                return str(read.total)
        return text


@lru_cache(maxsize=1024)
def _check_notation(text: str) -> None:
    refusals = []
    for value in _TRIAL_VALUES:
        try:
            notation.parse(_spelt([value if isinstance(part, Formula) else part for part in _parts(text)]))
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return
    raise refusals[-2]


@lru_cache(maxsize=1024)
def _parts(text: str) -> tuple[str, ...]:
    """Plain notation and formulas, in turn."""
    parts: list[str] = []
    done = 0
    for start, end in _names_and_brackets(text):
        if start >= done and "@" in text[start:end]:
            with suppress(Refusal):
                parts += [text[done:start], Formula(text[start:end])]
                done = end
    return (*parts, text[done:])


def _names_and_brackets(text: str) -> Iterator[tuple[int, int]]:
    """The span of each, the outer ones first."""
    spans, opened = [found.span() for found in NAME.finditer(text)], []
    for place, character in enumerate(text):
        if character == "(":
            opened.append(place)
        elif character == ")" and opened:
            spans.append((opened.pop(), place + 1))
    yield from sorted(spans)


def _spelt(parts: list[str | int]) -> str:
    text = ""
    for part, following in zip(parts, [*parts[1:], ""], strict=True):
        if isinstance(part, str):
            text += part
            continue
        # Without brackets, the number would join the digits or the function's name beside it.
        joins = re.search(r"(?i)(?:[0-9]|abs|floor|ceil|round)$", text) or str(following)[:1].isdigit()
        is_signed = part < 0 and not text.endswith(("=", "<", ">"))
        text += f"({part})" if joins or is_signed else str(part)
    return text
