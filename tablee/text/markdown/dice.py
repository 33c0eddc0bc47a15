"""Finding dice in running text."""

import re
from collections.abc import Iterator

from rules.core.refusal import Refusal
from rules.dice.notation import read_formula, split_rolls

_TERM = r"\d*d(?:\d+|%|F)(?:!p?|(?:k[hl]?|d[hl]|r[or]|cs|min|max)(?:[<>]?=)?\d*|(?:[<>]=|d)\d+)*(?!\w)"
_SPACE = r"[ \u00a0\u202f]?"
_DICE = re.compile(rf"(?<!\w){_TERM}(?:{_SPACE}[-+−–×*]{_SPACE}(?:{_TERM}|\d+(?![\w%]|[.,]\d)))*", re.I)


def dice_in(text: str) -> Iterator[re.Match[str]]:
    return (found for found in _DICE.finditer(text) if is_roll(found[0]))


def is_roll(text: str) -> bool:
    """Whether the whole text is a roll. A bare number is not, nor are dice followed by words."""
    if not re.search(r"d[\d%F{]", text, re.I):
        return False
    try:
        return not any(read_formula(one).comment for one in split_rolls(text))
    except Refusal:
        return False
