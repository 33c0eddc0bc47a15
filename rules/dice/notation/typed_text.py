"""Separates the dice from what surrounds them when pasted: a chat command, a comment, typographic signs."""

import re
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.core.typed_text import check_characters
from rules.dice.notation import limits
from rules.dice.notation.rewrites import Rewrite, reading_between

LABEL = re.compile(r"\[[^\[\]]*\]")

_COMMAND = re.compile(r"[/!]r(?:oll)?(?: |(?=[0-9(\[{]|d[0-9%f]))|! ?", re.I)
_INLINE_ROLL = re.compile(r"\[\[(?P<dice>(?:(?!\[\[).)*)\]\](?P<comment> ?#.*| [^\W\d].*|)")
_DICE = r"[0-9]*d(?:[0-9%{\[]|f)"
_SOME_DICE = re.compile(_DICE, re.I)
_BETWEEN_COMMAS = re.compile("[^,]+")
_BARE = re.compile(rf"[0-9d][0-9a-wyz!<>=+*-]{{0,{limits.CHARACTERS - 1}}}")
"""Most texts, which have nothing to take off."""
_REPEAT = re.compile(rf"(?P<times>[1-9][0-9]*) ?[x#] ?(?=[(\[{{]*{_DICE})", re.I)
_FIRST_WORD = re.compile(r"(?<=[\w)\]}%!]) (?!d[0-9%{\[]|df\b)(?=[^\W\d_])", re.I)
_ARITHMETIC = re.compile(r"[\d+*/×÷<>≤≥=!%½²]|(?<!\w)[-−‐-―]|[-−‐-―](?!\w)")
_TERM_PART = re.compile(
    r"(?:k[hl]?|d[hl]?|p[hl]?|r[or]?|xo?|e|c[sf]?|f|s[ad]?|m[ia]|min|max){1,3}(?: |$)", re.I
)
_INSTRUCTION = re.compile(
    r"\b(?:adv|dis|(?:dis)?advantage|(?:d[ée]s)?avantage|keep|drop|garde[rz]?|rerolls?|relance[rsz]?"
    r"|explod\w+|explosi\w+|best|worst|highest|lowest|meilleure?s?|pires?|plus|minus|moins|times|twice|fois"
    r"|doubl\w+|half|halved|moitié|divi[sd](?:ed|é)|mini?(?:mum)?|maxi?(?:mum)?)\b",
    re.I,
)
_SIGNS = {"×": "*", "÷": "/", "≥": ">=", "≤": "<="} | dict.fromkeys("−‐‑‒–—―﹘﹣－", "-")
_WORDS_OR_SIGN = re.compile(rf"\[[^\[\]]*(?:[^\W\d]|#)[^\[\]]*\]|[{''.join(_SIGNS)}]")


class Unwrapped(NamedTuple):
    dice: str
    """With single spaces, and ASCII signs outside its labels."""
    comment: str
    is_wrapped: bool
    """Whether a command or a comment was taken off."""


def roll_texts(typed: str) -> list[str]:
    """The text of each roll in `6x4d6kh3`, `3#1d20` or `1d20+1, 1d20+4`. Any other text is one roll."""
    rolls, comment = _rolls_and_comment(_without_command(_tidied(typed)))
    return [typed] if len(rolls) == 1 else [f"{one} # {comment}" if comment else one for one in rolls]


def unwrap(typed: str) -> Unwrapped:
    """The parts of one roll."""
    if _BARE.fullmatch(typed):
        return Unwrapped(typed, "", is_wrapped=False)
    text = _tidied(typed)
    (dice, *others), comment = _rolls_and_comment(_without_command(text))
    if others:
        message = "These are several rolls, where one is needed. Start with '{rewrite}'."
        raise Refusal("several_rolls", message, rewrite=Rewrite(dice))
    plain = _WORDS_OR_SIGN.sub(lambda found: _SIGNS.get(found[0], found[0]), dice)
    return Unwrapped(plain, comment, is_wrapped=dice != text)


def _tidied(typed: str) -> str:
    if len(typed) > limits.CHARACTERS:
        message = "The expression is too long: the limit is {limit} characters."
        raise Refusal("expression_too_long", message, limit=limits.CHARACTERS)
    return " ".join(check_characters(typed).split())


def _without_command(text: str) -> str:
    if command := _COMMAND.match(text):
        text = text[command.end() :]
    inline = _INLINE_ROLL.fullmatch(text)
    return inline["dice"].strip() + inline["comment"] if inline else text


def _rolls_and_comment(text: str) -> tuple[list[str], str]:
    repeat = _REPEAT.match(text)
    times, start = (int(repeat["times"]), repeat.end()) if repeat else (1, 0)
    with reading_between(text[:start], ""):
        dice, comment = _split_comment(text[start:])
    listed = [
        dice[slice(*found.span())].strip() for found in _BETWEEN_COMMAS.finditer(outside_brackets(dice))
    ]
    # A comma between numbers is more likely a decimal one, which the grammar refuses.
    rolls = listed if len(listed) > 1 and not repeat and all(map(_has_dice, listed)) else [dice]
    if len(rolls) * times > limits.ROLLS:
        raise Refusal("too_many_rolls", "Too many rolls: the limit is {limit} at once.", limit=limits.ROLLS)
    return rolls * times, comment


def without_labels(text: str) -> str:
    """The text at the same length, with underscores inside square brackets."""
    return LABEL.sub(lambda label: f"[{'_' * (len(label[0]) - 2)}]", text)


def outside_brackets(text: str) -> str:
    """The text at the same length, with underscores inside brackets of any kind."""
    depth, kept = 0, []
    for character in without_labels(text):
        depth -= character in ")}"
        kept.append("_" if depth > 0 else character)
        depth += character in "({"
    return "".join(kept)


def _has_dice(text: str) -> bool:
    return bool(_SOME_DICE.search(without_labels(text)))


def _split_comment(text: str) -> tuple[str, str]:
    """All that follows `#` is a comment. So are last words, unless they may be meant to change the roll."""
    end = without_labels(text).find("#")
    dice, comment = (text, "") if end < 0 else (text[:end].strip(), text[end + 1 :].strip())
    first_word = _FIRST_WORD.search(outside_brackets(dice))
    if not first_word or not _has_dice(dice[: first_word.start()]):
        return dice, comment
    dice, words = dice[: first_word.start()], dice[first_word.end() :]
    comment = f"{words} {comment}".strip()
    if _ARITHMETIC.search(words) or _TERM_PART.match(words) or _INSTRUCTION.search(words):
        message = (
            "'{words}' is not notation, and would not change the roll. Say it in dice, as in '2d20kh1+5' or "
            "'1d8[fire]+1d6', or write '{rewrite}' if it is only a comment."
        )
        raise Refusal("unclear_words", message, words=words, rewrite=Rewrite(f"{dice} # {comment}"))
    return dice, comment
