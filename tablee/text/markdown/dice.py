"""Finding dice in running text."""

import re

from rules.core.refusal import Refusal
from rules.dice.notation import read_formula, split_rolls

_TERM = r"\d*d(?:\d+|%|F)(?:!p?|(?:k[hl]?|d[hl]|r[or]|cs|min|max)(?:[<>]?=)?\d*|(?:[<>]=|d)\d+)*(?!\w)"
_SPACE = r"[ \u00a0\u202f]?"
DICE = re.compile(rf"(?<!\w){_TERM}(?:{_SPACE}[-+−–×*]{_SPACE}(?:{_TERM}|\d+(?![\w%]|[.,]\d)))*", re.I)
"""What looks like a roll. `is_roll` says whether it is one."""
DIE = re.compile(r"d[\d%F{]", re.I)


def is_roll(text: str) -> bool:
    """Whether the whole text is a roll. Dice followed by words are not."""
    try:
        return not any(read_formula(one).comment for one in split_rolls(text))
    except Refusal:
        return False
