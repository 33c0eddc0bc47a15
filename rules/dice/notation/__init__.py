"""Free notation such as `4d6kh3+2`: read into a tree, then rolled, or turned into exact odds."""

from rules.dice.notation.exact import spreads
from rules.dice.notation.parser import Notation, parse
from rules.dice.notation.rolling import total

__all__ = ["Notation", "parse", "spreads", "total"]
