"""How low and how high an expression can go, known without computing its odds."""

from math import lcm, log
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.dice.notation import limits, tree
from rules.dice.notation.term import Term
from rules.dice.notation.tree import OPERATIONS, ROUNDINGS, Exact, Node, Number, Operation

OUT_OF_REACH = 1e-11
"""Two hundred characters hold at most fifty exploding terms, whose tails then add up to under 1e-9."""


class Bounds(NamedTuple):
    low: Exact
    high: Exact
    """For exploding dice, a bound that each term exceeds with a chance under `OUT_OF_REACH`."""
    denominator: int = 1
    """A common denominator of all possible values."""
    unbounded: bool = False


def bounds(node: Node) -> Bounds:
    """The node's bounds. Refuses it if any part exceeds `limits.MAGNITUDE`."""
    found = _bounds(node)
    if max(-found.low, found.high) > limits.MAGNITUDE:
        message = "'{part}' is too large: the limit on any total is {limit}."
        raise Refusal("total_too_large", message, part=str(node), limit=limits.MAGNITUDE)
    return found


def constant(node: Node) -> Exact | None:
    """The node's value if it holds no dice."""
    return None if tree.has_dice(node) else bounds(node).low


def _bounds(node: Node) -> Bounds:
    match node:
        case Term():
            return _of_term(node)
        case Number(value):
            return Bounds(value, value)
        case Operation(sign, left, right):
            return _of_operation(sign, bounds(left), bounds(right))
        case tree.Negative(operand):
            inner = bounds(operand)
            return inner._replace(low=-inner.high, high=-inner.low)
        case tree.Rounded(function, operand):
            inner = bounds(operand)
            return Bounds(ROUNDINGS[function](inner.low), ROUNDINGS[function](inner.high), 1, inner.unbounded)
        case tree.Absolute(operand):
            inner = bounds(operand)
            low = max(inner.low, 0 if inner.unbounded else -inner.high, 0)
            return inner._replace(low=low, high=max(-inner.low, inner.high))
        case tree.Labelled() | tree.Shorthand():
            return bounds(node.operand)
        case tree.Group():
            return _of_group(node)
        case tree.RolledCount(count):
            counts = bounds(count)
            few, many = (_of_term(node.term(int(number))) for number in (counts.low, counts.high))
            return Bounds(min(few.low, many.low), max(few.high, many.high), unbounded=many.unbounded)


def _of_group(group: tree.Group) -> Bounds:
    members, (kept, highest) = [bounds(member) for member in group.members], group.keep
    finite = [one.high for one in members if not one.unbounded]
    unbounded = len(finite) < (len(members) if highest else kept)
    highs = [one.high for one in members] if unbounded else finite
    low, high = (sum(sorted(ends, reverse=highest)[:kept]) for ends in ([one.low for one in members], highs))
    return Bounds(low, high, lcm(*(one.denominator for one in members)), unbounded)


def _of_operation(sign: str, left: Bounds, right: Bounds) -> Bounds:
    corners = [OPERATIONS[sign](a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    grains = {
        "*": left.denominator * right.denominator,
        "/": left.denominator * abs(right.low.numerator),
        "//": 1,
    }
    denominator = grains.get(sign, lcm(left.denominator, right.denominator))
    return Bounds(min(corners), max(corners), denominator, left.unbounded or right.unbounded)


def _of_term(term: Term) -> Bounds:
    faces, most_dice = term.faces, term.kept * (2 if term.explodes_once else 1)
    if term.counted:
        explosions = most_explosions(term) if term.unbounded else 0
        return Bounds(-term.kept if term.failed else 0, most_dice + explosions, unbounded=term.unbounded)
    if not term.unbounded:
        return Bounds(term.kept * term.clamped(faces[0]), most_dice * term.clamped(faces[-1]))
    triggers = term.triggers
    lowest_stop = triggers.stop if faces[0] in triggers else faces[0]
    highest_stop = triggers.start - 1 if faces[-1] in triggers else faces[-1]
    from_explosions = most_explosions(term) * triggers[-1]
    if term.keep and not term.keep.highest:
        # The lowest dice never hold more than their share of the whole.
        from_explosions = from_explosions * term.kept // term.count
    return Bounds(term.kept * lowest_stop, term.kept * highest_stop + from_explosions, unbounded=True)


def most_explosions(term: Term) -> int:
    """A number of explosions exceeded with a chance under `OUT_OF_REACH`, by Chernoff's bound."""
    dice, chance = term.count, len(term.triggers) / term.sides

    def log_chance(explosions: int) -> float:
        throws = dice + explosions
        return explosions * log(chance * throws / explosions) + dice * log((1 - chance) * throws / dice)

    most = int(dice * chance / (1 - chance)) + 1
    while log_chance(most + 1) > log(OUT_OF_REACH):
        most += 1 + most // 16
    return most
