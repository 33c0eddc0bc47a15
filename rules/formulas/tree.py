"""A formula's tree, and its evaluation.

Evaluation is partial: `simplify` works out what is known and returns the rest as a smaller tree. So one
function serves a sheet, a roll whose throws fall one by one, and the odds, which merge equal trees.
"""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from rules.core.refusal import Refusal

LARGEST = 10**9
"""The limit on a formula's result and on any number in it, in either sign."""

TOTAL = "total"
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_FOLDS: dict[str, Callable[[list[int]], int]] = {"+": sum, "min": min, "max": max}
"""The operations whose known operands can be combined before the others are known."""
_OPERATIONS: dict[str, Callable[..., int]] = {
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "-": operator.neg,
    "abs": abs,
    "not": lambda value: int(not value),
}


class Variable(NamedTuple):
    """`@name`, or a function of a throw's dice such as `count(@name, 5, 6)`."""

    name: str
    function: str = TOTAL
    operands: tuple["Node", ...] = ()


class Operation(NamedTuple):
    sign: str
    """An operator or a function. A chain such as `1 < @a <= 5` has its signs joined by spaces."""
    operands: tuple["Node", ...]


Node: TypeAlias = int | Variable | Operation
Lookup: TypeAlias = Callable[[Variable], int | None]
"""Gives a variable's value, or None if it is not known yet."""


def simplify(node: Node, lookup: Lookup) -> Node:
    if isinstance(node, int):
        return node
    if isinstance(node, Variable):
        if node.operands:
            node = Variable(node.name, node.function, tuple(simplify(one, lookup) for one in node.operands))
        value = lookup(node) if is_ready(node) else None
        return node if value is None else value
    sign, (first, *others) = node
    first = simplify(first, lookup)
    if isinstance(first, int) and sign in ("if", "and", "or"):
        return _decided(sign, first, others, lookup)
    operands = (first, *[simplify(one, lookup) for one in others])
    known = [one for one in operands if isinstance(one, int)]
    if sign in _FOLDS and known:
        unknown = [one for one in operands if not isinstance(one, int)]
        return Operation(sign, (*unknown, _FOLDS[sign](known))) if unknown else _FOLDS[sign](known)
    # A division by zero stays in the tree, since it may be in a branch that is never taken.
    if sign in _OPERATIONS and len(known) == len(operands) and not (sign in ("//", "%") and known[1] == 0):
        return _OPERATIONS[sign](*known)
    return _compared(sign.split(), operands) if sign[0] in "<=!>" else Operation(sign, operands)


def _decided(sign: str, first: int, others: list[Node], lookup: Lookup) -> Node:
    """An `if`, an `and` or an `or` whose first operand is known. What it skips is not worked out."""
    if sign == "if":
        return simplify(others[0 if first else 1], lookup)
    if not others or bool(first) == (sign == "or"):
        return int(bool(first))
    return simplify(Operation(sign, tuple(others)), lookup)


def _compared(signs: list[str], operands: tuple[Node, ...]) -> Node:
    for place, sign in enumerate(signs):
        left, right = operands[place : place + 2]
        if not (isinstance(left, int) and isinstance(right, int)):
            return Operation(" ".join(signs[place:]), operands[place:])
        if not COMPARISONS[sign](left, right):
            return 0
    return 1


def is_ready(variable: Variable) -> bool:
    """Whether it can be looked up. The range of a `count` may itself depend on dice."""
    return not variable.operands or all(isinstance(one, int) for one in variable.operands)


def walk(node: Node) -> Iterator[Node]:
    """The node and all that it holds, in the order of evaluation."""
    yield node
    for operand in () if isinstance(node, int) else node.operands:
        yield from walk(operand)


def variables_in(node: Node) -> Iterator[Variable]:
    return (one for one in walk(node) if isinstance(one, Variable))


def next_needed(node: Variable | Operation, can_ask: Callable[[Variable], bool]) -> Variable:
    """The variable without which the evaluation of a simplified tree cannot go on."""
    if isinstance(node, Variable) and can_ask(node):
        return node
    for operand in node.operands:
        if not isinstance(operand, int):
            return next_needed(operand, can_ask)
    raise Refusal("division_by_zero", "A formula divides by zero.")


def within_limit(value: int) -> int:
    if abs(value) > LARGEST:
        message = "A formula gives too large a number: the limit is {limit}."
        raise Refusal("formula_too_large", message, limit=LARGEST)
    return value
