"""Separates the dice from what surrounds them when pasted: a chat command, a comment, typographic signs."""

import re
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.core.typed_text import check_characters
from rules.dice.notation import limits
from rules.dice.notation.last_words import refuse_instructions
from rules.dice.notation.rewrites import Rewrite, reading_between

LABEL = re.compile(r"\[[^\[\]]*\]")

_QUOTED = re.compile(r"(?:`+|\*\*|[\"“«]) ?(?P<text>[^`\"“”«»]+?) ?(?:`+|\*\*|[\"”»])")
_COMMAND = re.compile(r"[/!.](?:p|public)?r(?:oll)?(?: |(?=[0-9(\[{]|d[0-9%f]))|! ?", re.I)
_REPEAT_COMMAND = re.compile(r"^!(?:rr|multiroll) ([0-9]+) ", re.I)
_SECRET_COMMAND = re.compile(r"(?P<command>/(?:gm?|b|blind|s|self)r(?:oll)?|/w gm) .+", re.I)
_INLINE_ROLL = re.compile(
    r"\[\[(?P<dice>(?:(?!\[\[).)*)\]\](?:\{(?P<flavour>[^{}]+)\}|(?P<comment> ?#.*| [^\W\d].*|))"
)
_TITLE = re.compile(r"(?P<words>[^\W\d_][^:#\[\]\d]*?) ?: ?(?P<roll>[^#]+)")
_DICE = r"[0-9]*d(?:[0-9%{\[]|f)"
_SOME_DICE = re.compile(_DICE, re.I)
_BETWEEN_COMMAS = re.compile("[^,;]+")
_BARE = re.compile(rf"[0-9d][0-9a-wyz!<>=+*-]{{0,{limits.CHARACTERS - 1}}}")
"""Most texts, which have nothing to take off."""
_REPEAT = re.compile(rf"(?P<times>[1-9][0-9]*) ?[x#] ?(?=[(\[{{]*{_DICE})", re.I)
_FIRST_WORD = re.compile(r"(?<=[\w)\]}%!]) (?:[:\\] ?)?(?!d[0-9%{\[]|df\b)(?=[^\W\d_]|\(_+\)$)", re.I)
_SPACED_DICE = re.compile(rf"(?P<label>{LABEL.pattern})|(?<![\w.,])[0-9]+ d ?[0-9]", re.I)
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
    if " " in plain:
        plain = _SPACED_DICE.sub(lambda found: found["label"] or found[0].replace(" ", ""), plain)
    return Unwrapped(plain, comment, is_wrapped=dice != text)


def _tidied(typed: str) -> str:
    if len(typed) > limits.CHARACTERS:
        message = "The expression is too long: the limit is {limit} characters."
        raise Refusal("expression_too_long", message, limit=limits.CHARACTERS)
    return " ".join(check_characters(typed).split())


def _without_command(text: str) -> str:
    if quoted := _QUOTED.fullmatch(text):
        text = quoted["text"]
    if secret := _SECRET_COMMAND.fullmatch(text):
        # No rewrite is offered, since its button would roll in public.
        message = "'{command}' is not read here. Write the dice alone, and turn on 'In secret' to hide them."
        raise Refusal("secret_command", message, command=secret["command"])
    text = _REPEAT_COMMAND.sub(r"\1x", text)
    if command := _COMMAND.match(text):
        text = text[command.end() :]
    if (title := _TITLE.fullmatch(text)) and _SOME_DICE.search(title["roll"]):
        return f"{_without_command(title['roll'])} {title['words']}"
    if inline := _INLINE_ROLL.fullmatch(text):
        comment = f" # {inline['flavour']}" if inline["flavour"] else inline["comment"]
        return _without_command(inline["dice"].strip()) + comment
    return text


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
    refuse_instructions(dice, words, comment)
    return dice, f"{words} {comment}".strip()
