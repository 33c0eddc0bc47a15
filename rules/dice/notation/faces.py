"""Dice whose faces are not simply 1 to their number of sides."""

import re
from functools import partial, reduce

from rules.core.refusal import Refusal
from rules.dice.notation import limits
from rules.dice.notation.term import Term
from rules.dice.notation.tree import Node, Number, Operation, Shorthand

_FACE_OR_RANGE = re.compile(r"(?P<low>-?[0-9]+)(?:(?:\.\.|-)(?P<high>-?[0-9]+))?")


def listed_dice(count: int, listing: str) -> Term:
    """Dice such as `2d{0,0,1,2}` or `4d[-1..1]`. `listing` includes its brackets."""
    faces: list[int] = []
    for part in listing[1:-1].split(","):
        found = _FACE_OR_RANGE.fullmatch(part.strip())
        low, high = (int(found["low"]), int(found["high"] or found["low"])) if found else (1, 0)
        if not -limits.SIDES <= low <= high <= limits.SIDES:
            message = "'{faces}' is not a list of faces from -{limit} to {limit}, as in '2d{{0,0,1..3}}'."
            raise Refusal("bad_faces", message, faces=listing, limit=limits.SIDES)
        faces += range(low, high + 1)
    faces.sort()
    if faces == [-1, 0, 1]:
        return Term(count, 3, fudge=True)
    return Term(count, len(faces), listed=() if faces == [*range(1, len(faces) + 1)] else tuple(faces))


def digit_dice(count: int, digits: int) -> Node:
    """`d66` or `d666`: a d6 for each digit, the highest first."""
    limits.check_dice(count, limits.DICE_READ_AS_DIGITS)
    d6: Node = Term(1, 6)
    one = reduce(lambda left, right: Operation("+", Operation("*", left, Number(10)), right), [d6] * digits)
    total = reduce(partial(Operation, "+"), [one] * count) if count else Number(0)
    return Shorthand(f"{count}d{'6' * digits}", total)
