"""A formula that may hold dice, such as `max(1, 1d8 + @might)`: damage, healing, initiative."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.formulas import DiceFormula, Formula
from rules.formulas.parser import NAME
from rules.formulas.tree import Node, Operation, Variable, simplify, variables_in
from rules.games.declared.rolls import DeclaredRoll, RollRule

MOST_THROWS = 10

_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"
_MODIFIERS = r"(?:(?:[a-z]+|!)(?:[<>=]=?(?=\d))?\d*)*"
_DICE = re.compile(rf"(?<![\w@.])(?:\d+|{_BRACKETS})?d(?:\d+|%|F\b|{_BRACKETS}){_MODIFIERS}", re.IGNORECASE)
_DICE_OR_NAME = re.compile(f"{NAME.pattern}|{_DICE.pattern}", re.IGNORECASE)


class Amount(DiceFormula):
    __slots__ = ()

    def _check_syntax(self) -> None:
        _parts(self)

    @property
    def throws(self) -> tuple[DiceFormula, ...]:
        return _parts(self).throws

    @property
    def arithmetic(self) -> Formula:
        """The formula with 1 in the place of each throw, and every other character where it was."""
        return _parts(self).arithmetic

    def filled(self, numbers: Mapping[str, int], text_of: Callable[[str], str]) -> "Amount":
        """The same without names. `text_of` gives a name's number or dice.

        A part that cannot be worked out is refused only if it is on a side that may be chosen.
        """
        failures: list[Refusal] = []

        def fill(found: re.Match[str]) -> str:
            try:
                if found[0].startswith("@"):
                    return text if (text := text_of(found[0][1:])).isalnum() else f"({text})"
                return _amount(DiceFormula(found[0]).notation(numbers))
            except Refusal as refusal:
                failures.append(refusal)
                return f"@f{len(failures) - 1}"

        text = _DICE_OR_NAME.sub(fill, self)
        if failures:
            for variable in variables_in(simplify(_with_named_throws(text)[0].tree, lambda _: None)):
                if variable.name.startswith("f"):
                    raise failures[int(variable.name[1:])]
        return _amount(NAME.sub("0", text))

    @property
    def outcome(self) -> DeclaredRoll | int:
        """For an amount without names: the roll that gives it, or the number if no die has to fall."""
        return _outcome(self)

    @property
    def shortened(self) -> str:
        """For an amount without names: what a sheet shows, with the arithmetic done."""
        value, dice = _with_named_throws(self)
        return _spelt(simplify(value.tree, lambda _: None), dice) or str(self)


_amount = lru_cache(maxsize=4096)(Amount)


class _Parts(NamedTuple):
    arithmetic: Formula
    throws: tuple[DiceFormula, ...]


@lru_cache(maxsize=4096)
def _parts(text: str) -> _Parts:
    arithmetic = Formula(_DICE.sub(lambda found: "1".ljust(len(found[0])), text))
    arithmetic.check(arithmetic.names)
    if len(throws := _DICE.findall(text)) > MOST_THROWS:
        raise Refusal("declared.many_throws", "A formula holds at most {limit} throws.", limit=MOST_THROWS)
    return _Parts(arithmetic, tuple(map(DiceFormula, throws)))


def _with_named_throws(text: str) -> tuple[Formula, dict[str, str]]:
    dice: dict[str, str] = {}

    def name(found: re.Match[str]) -> str:
        dice[key := f"t{len(dice)}"] = found[0]
        return f"@{key}"

    return Formula(_DICE.sub(name, text)), dice


@lru_cache(maxsize=4096)
def _outcome(text: str) -> DeclaredRoll | int:
    value, dice = _with_named_throws(text)
    if not any(variables_in(simplify(value.tree, lambda _: None))):
        return value.evaluate({})
    return RollRule.model_validate({"dice": dice, "value": value, "labels": dice}).roll()


def _spelt(node: Node, dice: Mapping[str, str]) -> str | None:
    """None for anything but a sum of dice and numbers."""
    match node:
        case int():
            return str(node).replace("-", "−")
        case Variable(name):
            return dice[name]
        case Operation("-", (Variable(name),)):
            return f"−{dice[name]}"
        case Operation("+", operands):
            terms = [_spelt(one, dice) for one in operands if one != 0]
            return " + ".join(map(str, terms)).replace("+ −", "− ") if all(terms) else None
    return None
