"""The exact distribution of a whole expression. Its cost is estimated and checked before it is computed.

Exploding dice may only raise the total, so totals up to some value depend on each term only up to some
value. That cutoff is passed down the tree as `through`, and whatever lies beyond it is the tail.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import floor

from rules.core.refusal import Refusal
from rules.dice.notation import limits, tree
from rules.dice.notation.bounds import Bounds, bounds, constant
from rules.dice.notation.distribution import Distribution
from rules.dice.notation.groups import plan_group, plan_rolled_count
from rules.dice.notation.plan import (
    STEPS_ON_FRACTIONS,
    STEPS_TO_STORE,
    Plan,
    steps_to_add,
    steps_to_multiply,
    steps_to_reduce,
    values_over,
)
from rules.dice.notation.term import Term
from rules.dice.notation.term_odds import plan_term
from rules.dice.notation.tree import OPERATIONS, ROUNDINGS, Exact, Node, Number, Operation


def distributions(nodes: Sequence[Node], through: int | None = None) -> tuple[Distribution, ...]:
    """The distribution of each total. Unbounded ones are all cut at one value, `through` or more."""
    found = [bounds(node) for node in nodes]
    totals = tuple(
        n if b.denominator == 1 else tree.Rounded("floor", n) for n, b in zip(nodes, found, strict=True)
    )
    reaches = [floor(one.high) for one in found if one.unbounded]
    return _distributions(totals, max(*reaches, through or 0, 0) if reaches else 0)


@lru_cache(maxsize=4)
def _distributions(nodes: tuple[Node, ...], through: int) -> tuple[Distribution, ...]:
    plans = [_plan(node, through) for node in nodes]
    steps = sum(plan.steps + plan.size * steps_to_reduce(plan.bits) for plan in plans)
    limits.check_work(steps, max(plan.bits for plan in plans))
    return tuple(plan.run().cut_after(through) for plan in plans)


def _plan(node: Node, through: Exact) -> Plan:
    match node:
        case Term():
            return plan_term(node, floor(through))
        case Number(value):
            return Plan(lambda: Distribution({value: 1}, 1), steps=0, size=1, bits=0)
        case tree.Labelled() | tree.Shorthand():
            return _plan(node.operand, through)
        case tree.Negative(operand):
            return _plan(Operation("-", Number(0), operand), through)
        case Operation("//", left, right):
            return _plan(tree.Rounded("floor", Operation("/", left, right)), through)
        case Operation():
            return _plan_operation(node, through)
        case tree.Rounded():
            return _plan_rounding(node, through)
        case tree.Absolute(operand):
            inner = _plan_through(operand, max(through, -bounds(operand).low))
            steps = inner.steps + inner.size * (STEPS_ON_FRACTIONS + steps_to_reduce(inner.bits))
            return inner._replace(run=lambda: inner.run().mapped(tree.absolute), steps=steps)
        case tree.Group():
            return _plan_group(node, through)
        case tree.RolledCount(count):
            counts = bounds(count)
            numbers = range(int(counts.low), int(counts.high) + 1)
            by_count = {number: _plan_through(node.term(number), through) for number in numbers}
            return plan_rolled_count(_plan(count, 0), by_count, size=_value_count(bounds(node), through))


def _plan_through(node: Node, through: Exact) -> Plan:
    """Plan a node, dropping the values past `through`, whose weights may be incomplete."""
    plan = _plan(node, through)
    return plan._replace(run=lambda: plan.run().cut_after(through))


def _plan_group(node: tree.Group, through: Exact) -> Plan:
    whole, members = bounds(node), [bounds(member) for member in node.members]
    low = min(one.low for one in members)
    # A member past this cannot be part of a total that is asked for, nor be beaten by a finite member.
    reach = (through if whole.unbounded else whole.high) - (node.keep.dice - 1) * min(low, 0)
    reach = max(reach, *(one.high for one in members))
    plans = [_plan_through(member, reach) for member in node.members]
    values = _value_count(whole._replace(low=low, high=max(one.high for one in members)), reach)
    plan = plan_group(plans, node.keep, values=values, past=reach + 1, whole=whole.denominator == 1)

    def run() -> Distribution:
        result = plan.run()
        return result._replace(unbounded_mean=result.mean).cut_after(through) if whole.unbounded else result

    return plan._replace(run=run, size=min(plan.size, _value_count(whole, through)))


def _plan_rounding(node: tree.Rounded, through: Exact) -> Plan:
    before = bounds(node.operand)
    if before.denominator == 1:
        return _plan(node.operand, through)
    inner = _plan(node.operand, through + 1)
    steps = inner.size * (2 if before.unbounded else 0.5) * (STEPS_ON_FRACTIONS + steps_to_reduce(inner.bits))
    size = min(inner.size, _value_count(bounds(node), through + 2))
    return Plan(lambda: inner.run().mapped(ROUNDINGS[node.function]), inner.steps + steps, size, inner.bits)


def _plan_operation(node: Operation, through: Exact) -> Plan:
    """Choose the cheapest method that applies: all pairs, a convolution, or one plain die at a time."""
    if node.sign == "*" and 0 in (constant(node.left), constant(node.right)):
        return _plan(Number(0), through)
    left, right = bounds(node.left), bounds(node.right)
    first = _plan(node.left, _operand_cutoff(node, through, right, rises=True) if left.unbounded else 0)
    second = _plan(
        node.right, _operand_cutoff(node, through, left, rises=node.sign != "-") if right.unbounded else 0
    )
    whole = bounds(node)
    size, bits = min(first.size * second.size, _value_count(whole, through)), first.bits + second.bits
    fractions = node.sign == "/" or whole.denominator > 1
    per_pair = steps_to_multiply(first.bits, second.bits)

    def plan(run: Callable[[], Distribution], steps: float) -> Plan:
        last = max(through, whole.low)
        return Plan(lambda: run().cut_after(last), first.steps + steps + size * STEPS_TO_STORE, size, bits)

    plans = [
        plan(
            lambda: first.run().combined(second.run(), OPERATIONS[node.sign]),
            second.steps + first.size * second.size * (per_pair + (STEPS_ON_FRACTIONS if fractions else 2)),
        )
    ]
    width = _value_count(left, through - right.low if node.sign == "+" else through + right.high)
    if node.sign == "+" and not fractions:
        other_width = _value_count(right, through - left.low)
        pairs = width * other_width / (2 if left.unbounded and right.unbounded else 1)
        steps = second.steps + pairs * (per_pair - 1) + (width + other_width) * 3 * STEPS_TO_STORE
        plans.append(plan(lambda: first.run().plus(second.run(), through), steps))
    dice = node.right.operand if isinstance(node.right, tree.Labelled) else node.right
    if node.sign in ("+", "-") and not fractions and isinstance(dice, Term) and dice.plain:
        faces = dice.face_range if node.sign == "+" else range(-dice.faces[-1], -dice.faces[0] + 1)
        steps = (width + second.size) * (2 * dice.count * steps_to_add(bits) + STEPS_TO_STORE)
        plans.append(plan(lambda: first.run().plus_dice(dice.count, faces), steps))
    return min(plans, key=lambda one: one.steps)


def _operand_cutoff(node: Operation, through: Exact, other: Bounds, *, rises: bool) -> Exact:
    """The cutoff that an unbounded operand needs for the result to be exact up to `through`."""
    if node.sign in ("*", "/") and (other.unbounded or other.low != other.high):
        message = "'{part}' can be rolled, but has no exact odds: multiply exploding dice by a number only."
        raise Refusal("explosion_times_dice", message, part=str(node))
    if not rises or (node.sign in ("*", "/") and other.low <= 0):
        message = "'{part}' can be rolled, but has no exact odds: add exploding dice, or drop the explosion."
        raise Refusal("explosion_subtracted", message, part=str(node).removeprefix("0"))
    inverse = {"+": "-", "-": "+", "*": "/", "/": "*"}[node.sign]
    return OPERATIONS[inverse](through, other.high if node.sign == "-" else other.low)


def _value_count(found: Bounds, through: Exact) -> int:
    """How many values fit within the bounds."""
    return values_over(floor(((through if found.unbounded else found.high) - found.low) * found.denominator))
