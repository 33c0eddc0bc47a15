"""Tells a comment from words that were meant to change the roll, such as `adv` or `x 10`."""

import re

from rules.core.refusal import Refusal
from rules.dice.notation.rewrites import Rewrite

_ARITHMETIC = re.compile(r"[\d+*/×÷<>≤≥=!%½²]|(?<!\w)[-−‐-―]|[-−‐-―](?!\w)")
_TERM_PART = re.compile(r"(?:k[hl]?|d[hl]?|p[hl]?|r[or]?|xo?|e|c[sf]?|f)(?:k[hl]?|d[hl])?(?: |$)", re.I)
_ADVANTAGE = r"adv|advantaged?|av|avantag[eé]e?"
_DISADVANTAGE = r"dis|disadv|disadvantaged?|d[ée]sav|d[ée]savantag[eé]e?"
_INSTRUCTION = re.compile(
    rf"\b(?:{_ADVANTAGE}|{_DISADVANTAGE}|keep|drop|garde[rz]?|rerolls?|relance[rsz]?"
    r"|explod\w+|explosi\w+|best|worst|highest|lowest|meilleure?s?|pires?|plus|minus|moins|times|twice|fois"
    r"|(?:doubl|tripl|multipl)\w+|half|halved|moitié|divi[sd](?:ed|é)|mini?(?:mum)?|maxi?(?:mum)?)\b",
    re.I,
)
_LONE_D20 = r"1?d20(?P<bonus> ?[-+].*|)"
_USUAL_MEANINGS = (
    (rf"{_LONE_D20} # (?:with |avec )?(?:{_ADVANTAGE})\.?", r"2d20kh1\g<bonus>"),
    (rf"{_LONE_D20} # (?:with |avec )?(?:{_DISADVANTAGE})\.?", r"2d20kl1\g<bonus>"),
    (r"(\d*d\d+|\([^()]+\)) # x ?(\d+)", r"\1*\2"),
    (r"(\d+d\d+) # drop (?:the )?lowest", r"\1dl1"),
    (rf"({_LONE_D20}) # (?:(?:vs\.?|contre|AC|CA|DC|DD) ?){{1,2}}(?P<goal>\d+)", r"\1 >= \g<goal>"),
)
"""Patterns of `dice # words`, each with the notation that says the same."""


def refuse_instructions(dice: str, words: str, comment: str) -> None:
    """`comment` is what followed a `#`, after the words."""
    if not (_ARITHMETIC.search(words) or _TERM_PART.match(words) or _INSTRUCTION.search(words)):
        return
    rewrite = Rewrite(f"{dice} # {words} {comment}".strip())
    for pattern, notation in _USUAL_MEANINGS:
        if found := re.fullmatch(pattern, f"{dice} # {words}", re.I):
            message = (
                "'{words}' is not notation. Write '{meant}' to apply it, "
                "or '{rewrite}' if it is only a comment."
            )
            meant = Rewrite(found.expand(notation) + (comment and f" # {comment}"))
            raise Refusal("words_for_notation", message, words=words, meant=meant, rewrite=rewrite)
    message = (
        "'{words}' is not notation, and would not change the roll. Say it in dice, as in '2d20kh1+5' or "
        "'1d8[fire]+1d6', or write '{rewrite}' if it is only a comment."
    )
    raise Refusal("unclear_words", message, words=words, rewrite=rewrite)
