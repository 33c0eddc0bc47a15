"""A whole typed roll: its dice, the comparison of their total if there is one, and its comment."""

import re
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.dice.notation.bounds import bounds, constant
from rules.dice.notation.parser import parse_arithmetic
from rules.dice.notation.rewrites import Rewrite, read_or_advise, reading_between, replaced, rewrites_of
from rules.dice.notation.term import FaceCondition, Term
from rules.dice.notation.term_reader import TERM, ambiguous_comparison, read_term
from rules.dice.notation.tree import Labelled, Node
from rules.dice.notation.typed_text import outside_brackets, roll_texts, unwrap

_SIGN = re.compile(r"(?P<sign>[<>]=?|==?)(?P<space> ?)(?P<number>-?[0-9]+)?")
_LAST_TERM = re.compile(rf"(?<![0-9a-zA-Z])(?:{TERM.pattern})$")
_COUNT_WORD = re.compile(r"d.+(?:c[sf]?|f|k|(?<!s)d)$", re.I)
_TRIGGER_WORD = re.compile(r"(?:r[or]?|!+p?|xo?|e)$", re.I)


class Formula(NamedTuple):
    total: Node
    comparison: FaceCondition | None = None
    """What the total must meet for a success."""
    comment: str = ""
    counts_one_die: bool = False
    """As in `1d20>=15`, which is worth 1 or 0, and is a success at 1 unless it is given a target."""

    def __str__(self) -> str:
        text = str(self.total)
        if self.counts_one_die:
            text = text.replace("cs", "")
        elif self.comparison:
            text = f"({text})" if _could_be_counted(self.total, self.comparison) else text
            text += f" {self.comparison.sign} {self.comparison.number}"
        return f"{text} # {self.comment}" if self.comment else text


@lru_cache(maxsize=256)
def read_formula(text: str) -> Formula:
    """Read any roll, or refuse it with what to write instead."""
    return read_or_advise(_formula, text)


@lru_cache(maxsize=256)
def parse(text: str) -> Node:
    """Read dice that must give a number, so that a comparison is refused."""
    return read_or_advise(_amount, text)


@lru_cache(maxsize=256)
def split_rolls(text: str) -> tuple[str, ...]:
    """The text of each roll in one that may hold several, all of which can be read."""
    return read_or_advise(_readable_rolls, text)


def _readable_rolls(text: str) -> tuple[str, ...]:
    rolls = roll_texts(text)
    for one in dict.fromkeys(rolls):
        try:
            _formula(one)
        except Refusal as refusal:
            whole = {name: _among(rolls, one, rewrite) for name, rewrite in rewrites_of(refusal).items()}
            raise refusal.with_values(**whole) from None
    return tuple(rolls)


def _among(rolls: list[str], old: str, new: str) -> Rewrite:
    """The text of several rolls, of which one is rewritten."""
    if len(set(rolls)) == 1:
        return Rewrite(new if len(rolls) == 1 else f"{len(rolls)}x{new}")
    *before, last = (new if one == old else one for one in rolls)
    return Rewrite(", ".join([*(one.partition(" # ")[0] for one in before), last]))


def _amount(text: str) -> Node:
    total, comparison, comment, counts_one_die = _formula(text)
    if comparison:
        dice = total._replace(counted=None) if counts_one_die and isinstance(total, Term) else total
        message = "A number is needed here, and a comparison gives a success or a failure: write '{rewrite}'."
        raise Refusal("comparison_for_number", message, rewrite=Rewrite(dice))
    if not comment:
        return total
    label = comment.replace("[", "(").replace("]", ")")
    return Labelled(total, label if label[0].isalpha() else f"# {label}")


def _formula(text: str) -> Formula:
    dice, comment, _ = unwrap(text)
    if not comment:
        return _without_comment(dice)
    with reading_between("", f" # {comment}"):
        formula = _without_comment(dice)
    return formula._replace(comment=f"{formula.comment} {comment}".strip())


def _without_comment(dice: str) -> Formula:
    signs = list(_SIGN.finditer(outside_brackets(dice))) if _SIGN.search(dice) else []
    formula = _compared(dice, signs[-1], is_only=len(signs) == 1) if signs else None
    return formula or Formula(parse_arithmetic(dice))


def _compared(text: str, sign: re.Match[str], *, is_only: bool) -> Formula | None:
    """The formula, or None if its last comparison belongs to the term before it."""
    before, after = text[: sign.start()], text[sign.end() :]
    last = _LAST_TERM.search(before)
    if not last or sign["space"] or not sign["number"]:
        return _total_compared(text, sign)
    if _COUNT_WORD.search(last[0]) or sign["sign"] in ("<", ">") or after[:1].isalpha():
        return None
    condition = FaceCondition(sign["sign"].replace("==", "="), int(sign["number"]))
    trigger = _TRIGGER_WORD.search(last[0])
    try:
        term = read_term(last[0][: trigger.start()] if trigger else last[0])
    except Refusal:
        return None  # The parser gives better advice, since it sees the whole term.
    if not isinstance(term, Term) or term.counted:
        return _total_compared(text, sign)
    if trigger:
        is_past_faces = condition.sign != "=" and condition.number > term.faces[-1]
        return _total_compared(text, sign) if is_past_faces else None
    if not term.splits(condition) and not term.compounds:
        return _total_compared(text, sign)
    others = before[: last.start()]
    is_one_die = term.kept == 1 and not others.endswith(")")
    if is_one_die and not (others or after or term.reroll or term.explosion):
        return Formula(term._replace(counted=condition), FaceCondition(">=", 1), counts_one_die=True)
    follows_a_sum = others and not others.endswith(")")
    if not term.splits(condition) or (is_only and (follows_a_sum or (is_one_die and after.strip()))):
        raise _count_or_total(text, sign)
    return None


def _total_compared(text: str, sign: re.Match[str]) -> Formula:
    start, end = sign.span("sign")
    left, right = text[:start].strip(), text[end:].strip()
    with reading_between("", text[len(left) :]):
        total = parse_arithmetic(left)
    with reading_between(text[: len(text) - len(right)], ""):
        goal = parse_arithmetic(right)
    if (number := constant(goal)) is None:
        message = "A total is compared with a number, not with dice: write '{rewrite}'."
        rewrite = Rewrite(f"{left} - ({right}) {sign['sign']} 0")
        raise Refusal("compared_with_dice", message, rewrite=rewrite)
    whole = ceil(number) if sign["sign"] in (">=", "<") else floor(number)
    if sign["sign"] in ("<", ">"):
        raise ambiguous_comparison(sign["sign"], whole, lambda one: Rewrite(f"{text[:start]}{one}"))
    comparison = FaceCondition(sign["sign"].replace("==", "="), whole)
    if not left.endswith(")") and _could_be_counted(total, comparison) and _is_foregone(total, comparison):
        raise _count_or_total(text, sign)
    return Formula(total, comparison, goal.label if isinstance(goal, Labelled) else "")


def _could_be_counted(total: Node, comparison: FaceCondition) -> bool:
    return isinstance(total, Term) and total.kept > 1 and not total.counted and total.splits(comparison)


def _is_foregone(total: Node, comparison: FaceCondition) -> bool:
    """Whether the lowest possible total already decides the comparison, as in `8d6 >= 5`."""
    return comparison.number < bounds(total).low + (comparison.sign == ">=")


def _count_or_total(text: str, sign: re.Match[str]) -> Refusal:
    left, right = text[: sign.start()].strip(), text[sign.end("sign") :].strip()
    message = "Write '{count}' to count the dice that pass, or '{total}' to compare the total."
    count = replaced(text, (len(left), len(text)), f"cs{sign['sign']}{right}")
    return Refusal("count_or_total", message, count=count, total=Rewrite(f"({left}) {sign['sign']} {right}"))
