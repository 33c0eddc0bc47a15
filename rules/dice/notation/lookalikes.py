"""Text that the grammar would read, but probably not as its author meant."""

import re

from rules.core.refusal import Refusal
from rules.dice.notation.rewrites import Rewrite, replaced
from rules.dice.notation.term_reader import TERM
from rules.dice.notation.typed_text import LABEL, without_labels

_SUSPECT = re.compile(r"[\[({fFcC]")
_DIE_IN_BRACES = re.compile(r"\{ ?(?P<dice>1?d[0-9]+(?: ?[-+] ?[0-9]+)*) ?\}", re.I)
_AVERAGE = re.compile(r"(?P<number>[0-9]+) ?\((?P<dice>[0-9]*d[^()]+)\)", re.I)
_TERM_OR_LABEL = re.compile(rf"{TERM.pattern}|(?P<label>{LABEL.pattern})")
_NUMERIC_LABEL = re.compile(r"\[(?!#) ?(?:[<>=≤≥].*[0-9].*|[\W\d]*[0-9][\W\d]*|[-+][0-9]*[dD][0-9]+ ?)\]")
_FUDGE_REROLL = re.compile(r"(?P<dice>[0-9]*dfr[or]?)(?P<number>-[0-9]+)", re.I)
_CRITICAL_RANGE = re.compile(
    r"(?<![0-9)])(?P<dice>(?:1?d20|[0-9]+d20k[hl]?1?))(?P<range>(?:c[sf](?P<sign>[<>]=?|=)?[0-9]+)+)"
    r"(?=(?P<bonus> ?(?:\[_*\])? ?[-+])?)",
    re.I,
)


def refuse_lookalikes(text: str) -> None:
    if _SUSPECT.search(text):
        _refuse_numeric_label(text)
        _refuse_fudge_subtraction(text)
        _refuse_critical_range(text)
        _refuse_average(text)
        _refuse_die_in_braces(text)


def _refuse_average(text: str) -> None:
    """A stat block gives damage as `5 (1d6 + 2)`."""
    if found := _AVERAGE.fullmatch(text):
        message = "Write '{dice}' if {number} is only their average, or '{product}' to multiply."
        number, dice = found["number"], Rewrite(found["dice"])
        product = Rewrite(f"{number}*({dice})")
        raise Refusal("average_or_product", message, number=number, dice=dice, product=product)


def _refuse_numeric_label(text: str) -> None:
    for found in _TERM_OR_LABEL.finditer(text):
        if found["label"] and _NUMERIC_LABEL.fullmatch(found[0]):
            message = (
                "'{label}' would be only a label. In brackets, one condition may follow c, e, r or R, "
                "as in '4d10c[>7]'."
            )
            raise Refusal("numeric_label", message, label=found[0])


def _refuse_die_in_braces(text: str) -> None:
    """Roll20 writes `{1d20+5}>15` for a total. With more dice, it would add the bonus to each."""
    if found := _DIE_IN_BRACES.fullmatch(text):
        message = "Braces are for keeping dice. For the total, write '{rewrite}'."
        raise Refusal("die_in_braces", message, rewrite=Rewrite(found["dice"]))


def _refuse_fudge_subtraction(text: str) -> None:
    if found := _FUDGE_REROLL.search(without_labels(text)):
        dice, number = found["dice"], found["number"]
        message = "Write '{face}' to reroll that face, or '{subtract}' to subtract from the total."
        face = replaced(text, found.span(), f"{dice}={number}")
        subtract = replaced(text, found.span(), f"{dice} - {number[1:]}")
        raise Refusal("face_or_subtraction", message, face=face, subtract=subtract)


def _refuse_critical_range(text: str) -> None:
    for found in _CRITICAL_RANGE.finditer(without_labels(text)):
        if found["bonus"] or not found["sign"]:
            message = (
                "Tools disagree on '{part}': write '{count}' to count the die as a success, "
                "or '{plain}' to add it up, as Roll20 does."
            )
            signed = re.sub(r"(?<=[sfSF])(?=[0-9])", "=", found["range"])
            count = replaced(text, found.span(), f"({found['dice']}{signed})")
            plain = replaced(text, found.span(), found["dice"])
            raise Refusal("critical_range", message, part=found["range"], count=count, plain=plain)
