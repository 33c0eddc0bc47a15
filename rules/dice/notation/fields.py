"""Model fields that hold dice as text.

A stored record must load even if its dice are refused today, so a model accepts any text. Dice are checked
when they are typed, by `check_typed_dice`, and again whenever they are rolled.
"""

from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator

from rules.core.refusal import Refusal
from rules.dice.notation.formula import parse, read_formula
from rules.dice.notation.typed_text import unwrap
from rules.dice.typed_dice import ReadBy


def _without_comment(text: str) -> str:
    """Games append bonuses to the text, and a comment would swallow them. It becomes a `[label]`."""
    with suppress(Refusal):
        tree = parse(text)
        if unwrap(text).is_wrapped:
            return str(tree)
    return text


Notation = Annotated[str, AfterValidator(_without_comment), ReadBy(parse)]
"""Dice that give a number, such as damage."""
FormulaText = Annotated[str, ReadBy(read_formula)]
"""Dice whose total may also be compared with a number."""
