"""The arithmetic around the terms. `str` gives the canonical spelling of any node."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from rules.dice.notation.term import Keep, Term

Exact: TypeAlias = int | Fraction


def _divide(dividend: Exact, divisor: Exact) -> Exact:
    """A whole quotient stays an int, on which arithmetic is twenty times faster."""
    quotient = Fraction(dividend, divisor)
    return quotient.numerator if quotient.denominator == 1 else quotient


def absolute(value: Exact) -> Exact:
    return max(value, -value)


OPERATIONS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "//": operator.floordiv,
}
ROUNDINGS: dict[str, Callable[[Exact], int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
}

_CRITICAL_RANGE, _SUM, _PRODUCT, _SIGNED, _LABELLED, _ATOM = range(6)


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


@dataclass(frozen=True, slots=True)
class Absolute:
    operand: "Node"

    def __str__(self) -> str:
        return f"abs({self.operand})"


@dataclass(frozen=True, slots=True)
class Group:
    """The sum of the highest or the lowest of several totals."""

    members: tuple["Node", ...]
    keep: Keep

    def __str__(self) -> str:
        members = ",".join(map(str, self.members))
        if self.keep.dice == 1:
            return f"{'max' if self.keep.highest else 'min'}({members})"
        return f"{{{members}}}{self.keep}"


@dataclass(frozen=True, slots=True)
class RolledCount:
    """A number of dice given by another roll, as in `(1d4)d6`."""

    count: "Node"
    die: Term

    def term(self, count: int) -> Term:
        return self.die._replace(count=count)

    def __str__(self) -> str:
        return f"({self.count}){str(self.die).removeprefix('1')}"


@dataclass(frozen=True, slots=True)
class Shorthand:
    """A node that is spelt more briefly than it is computed, as `1d66` is."""

    spelling: str
    operand: "Node"

    def __str__(self) -> str:
        return self.spelling


Node: TypeAlias = (
    Number | Term | Operation | Negative | Rounded | Labelled | Absolute | Group | RolledCount | Shorthand
)


def _binding(node: Node) -> int:
    if isinstance(node, Operation):
        return _SUM if node.sign in ("+", "-") else _PRODUCT
    if isinstance(node, Term) and node.counted and (node.kept, node.sides) == (1, 20):
        # Without brackets, `1d20cs=20+5` would be taken for Roll20's critical range.
        return _CRITICAL_RANGE
    return {Negative: _SIGNED, Labelled: _LABELLED}.get(type(node), _ATOM)


def _bracketed(node: Node, needed: int) -> str:
    return str(node) if _binding(node) >= needed else f"({node})"


def has_dice(node: Node) -> bool:
    match node:
        case Term() | RolledCount():
            return True
        case Number():
            return False
        case Operation(_, left, right):
            return has_dice(left) or has_dice(right)
        case Group(members):
            return any(map(has_dice, members))
        case _:
            return has_dice(node.operand)


def with_dice_times(node: Node, factor: int) -> Node:
    """The same expression with each term's result multiplied, and its numbers left alone."""
    match node:
        case Term() | RolledCount() | Shorthand():
            return Operation("*", node, Number(factor))
        case Number():
            return node
        case Operation(sign, left, right):
            return Operation(sign, with_dice_times(left, factor), with_dice_times(right, factor))
        case Group(members, keep):
            return Group(tuple(with_dice_times(member, factor) for member in members), keep)
        case _:
            return replace(node, operand=with_dice_times(node.operand, factor))
