"""Free notation such as `4d6kh3+2`: read into a tree, then rolled, or turned into exact odds."""

from rules.dice.notation.exact import distributions
from rules.dice.notation.fields import FormulaText, Notation
from rules.dice.notation.formula import Formula, parse, read_formula, split_rolls
from rules.dice.notation.rolling import total
from rules.dice.typed_dice import check_typed_dice

__all__ = [
    "Formula",
    "FormulaText",
    "Notation",
    "check_typed_dice",
    "distributions",
    "parse",
    "read_formula",
    "split_rolls",
    "total",
]
