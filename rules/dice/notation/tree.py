"""The arithmetic around the terms. `str` gives the canonical spelling of any node."""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from rules.dice.notation.term import Term

Exact: TypeAlias = int | Fraction


def _divide(dividend: Exact, divisor: Exact) -> Exact:
    """A whole quotient stays an int, on which arithmetic is twenty times faster."""
    quotient = Fraction(dividend, divisor)
    return quotient.numerator if quotient.denominator == 1 else quotient


OPERATIONS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "//": operator.floordiv,
}
ROUNDINGS: dict[str, Callable[[Exact], int]] = {"floor": math.floor, "ceil": math.ceil}

_SUM, _PRODUCT, _SIGNED, _LABELLED, _ATOM = range(5)


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"

    def __str__(self) -> str:
        binding = _binding(self)
        return f"{_bracketed(self.left, binding)}{self.sign}{_bracketed(self.right, binding + 1)}"


@dataclass(frozen=True, slots=True)
class Negative:
    operand: "Node"

    def __str__(self) -> str:
        return f"-{_bracketed(self.operand, _SIGNED)}"


@dataclass(frozen=True, slots=True)
class Rounded:
    function: str
    operand: "Node"

    def __str__(self) -> str:
        return f"{self.function}({self.operand})"


@dataclass(frozen=True, slots=True)
class Labelled:
    operand: "Node"
    label: str

    def __str__(self) -> str:
        return f"{_bracketed(self.operand, _ATOM)}[{self.label}]"


Node: TypeAlias = Number | Term | Operation | Negative | Rounded | Labelled


def _binding(node: Node) -> int:
    if isinstance(node, Operation):
        return _SUM if node.sign in ("+", "-") else _PRODUCT
    return {Negative: _SIGNED, Labelled: _LABELLED}.get(type(node), _ATOM)


def _bracketed(node: Node, needed: int) -> str:
    return str(node) if _binding(node) >= needed else f"({node})"


def terms(node: Node) -> Iterator[Term]:
    match node:
        case Term():
            yield node
        case Operation(_, left, right):
            yield from terms(left)
            yield from terms(right)
        case Negative() | Rounded() | Labelled():
            yield from terms(node.operand)


def evaluate(node: Node, value_of: Callable[[Term], int]) -> Exact:
    """The node's value, unrounded. The terms are asked for theirs from left to right."""
    match node:
        case Term():
            return value_of(node)
        case Number(value):
            return value
        case Operation(sign, left, right):
            return OPERATIONS[sign](evaluate(left, value_of), evaluate(right, value_of))
        case Negative(operand):
            return -evaluate(operand, value_of)
        case Rounded(function, operand):
            return ROUNDINGS[function](evaluate(operand, value_of))
        case Labelled(operand):
            return evaluate(operand, value_of)


def constant(node: Node) -> Exact | None:
    """The node's value if it holds no dice."""
    return None if any(terms(node)) else evaluate(node, lambda _: 0)


def with_dice_times(node: Node, factor: int) -> Node:
    """The same expression with each term's result multiplied, and its numbers left alone."""
    match node:
        case Term():
            return Operation("*", node, Number(factor))
        case Number():
            return node
        case Operation(sign, left, right):
            return Operation(sign, with_dice_times(left, factor), with_dice_times(right, factor))
        case _:
            return replace(node, operand=with_dice_times(node.operand, factor))
