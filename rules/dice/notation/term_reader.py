"""Reads one term, in the spellings of Roll20, Foundry, Avrae and Rolisteam."""

import re
from collections.abc import Callable

from rules.core.refusal import Refusal
from rules.dice.notation import limits
from rules.dice.notation.faces import digit_dice, listed_dice
from rules.dice.notation.rewrites import Rewrite, replaced
from rules.dice.notation.term import (
    DIGIT_DICE,
    Explosion,
    ExplosionKind,
    FaceCondition,
    Keep,
    Reroll,
    Sort,
    Term,
)
from rules.dice.notation.tree import Node

_FACES = r"\{[^{}]*\}|\[[-0-9., ]*\]"
TERM = re.compile(
    rf"[0-9]*[dD](?:{_FACES})?(?:[a-zA-Z0-9%!<>=]|(?<=[<>=])-(?=[0-9])"
    r"|(?<=[cCeEoOrRsSxX!])\[ ?(?:[<>]=?|==?)? ?-?[0-9]+ ?\])*"
)
"""Matches the whole text of a term, valid or not."""
KEEP = re.compile(r"(?P<word>k[hl]?|d(?!f)[hl]?|p[hl])(?P<number>[0-9]*)")

_DICE = re.compile(rf"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f|{_FACES}|$)")
_CONDITION = r"(?P<condition>(?P<bracket>\[ ?)?(?P<sign>[<>]=?|==?|) ?(?P<number>-?[0-9]+)(?(bracket) ?\]))"
_REROLL = re.compile(rf"(?P<word>ro|rr|r(?![a-z])|r(?=k|d|m|c)){_CONDITION}?")
_EXPLOSION = re.compile(rf"(?P<word>!!|!p(?![hl])|!|xo|x|e){_CONDITION}?")
_MINIMUM = re.compile(r"min?(?P<number>[0-9]+)")
_MAXIMUM = re.compile(r"max?(?P<number>[0-9]+)")
_COUNT = re.compile(rf"(?P<word>c[sf]?|){_CONDITION}")
_FAILURE = re.compile(rf"(?P<word>d?f){_CONDITION}")
_SORT = re.compile(r"s(?P<order>[ad]?)(?![hl0-9])")

_STRICT_AFTER = ("rr", "x", "xo", "e", "r")
"""A lone `r` is refused, but its rewrites need its condition."""
_KEEPS_HIGHEST = ("k", "kh", "d", "dl", "pl")


def read_term(text: str) -> Node:
    """A `Term`, except for dice that are read as digits."""
    return _Reader(str(text)).read()


def keep_of(found: re.Match[str], count: int) -> Keep:
    """The `Keep` that a match of `KEEP` means for `count` dice."""
    number = min(int(found["number"] or 1), count)
    kept = number if found["word"].startswith("k") else count - number
    return Keep(kept, highest=found["word"] in _KEEPS_HIGHEST)


def ambiguous_comparison(sign: str, number: int, rewrite: Callable[[FaceCondition], Rewrite]) -> Refusal:
    message = "Tools disagree on '{sign}': write '{inclusive}' to include {number}, or '{strict}' not to."
    inclusive, strict = rewrite(FaceCondition(f"{sign}=", number)), rewrite(_strict(sign, number))
    return Refusal(
        "ambiguous_comparison", message, sign=sign, number=number, inclusive=inclusive, strict=strict
    )


def _strict(sign: str, number: int) -> FaceCondition:
    return FaceCondition(f"{sign}=", number + 1 if sign == ">" else number - 1)


class _Reader:
    def __init__(self, typed: str) -> None:
        self._typed = typed
        self._text = typed.lower()
        self._at = 0

    def read(self) -> Node:
        if not (found := self._take(_DICE)):
            raise self._unreadable()
        term = self._dice(found)
        limits.check_term(term)
        if term.sides in DIGIT_DICE and found["sides"] == str(term.sides):
            return self._digits(found, term.count)
        if self._at < len(self._text):
            term = self._with_parts(term)
            limits.check_term(term)
        return term

    def _with_parts(self, term: Term) -> Term:
        if not term.listed and (reroll := self._reroll(term.face_range)):
            term = term._replace(reroll=reroll)
        elif not term.listed and (explosion := self._explosion(term.face_range)):
            term = term._replace(explosion=explosion)
        minimum, maximum = self._clamp(term.explosion)
        sort = self._sort()
        term = term._replace(minimum=minimum, maximum=maximum, sort=sort, keep=self._keep(term))
        if self._at < len(self._text):
            term = self._counted(term)._replace(sort=sort or self._sort())
        if self._at < len(self._text):
            raise self._unreadable()
        # Drop parts that no face triggers, so that the normalised spelling says what will happen.
        if term.reroll and not term.reroll.when.among(term.face_range):
            return term._replace(reroll=None)
        return term._replace(explosion=None) if term.explosion and not term.triggers else term

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _with(self, found: re.Match[str], part: str) -> Rewrite:
        """The term with another part in the place of this one."""
        return replaced(self._typed, found.span(), part)

    def _unreadable(self) -> Refusal:
        message = (
            "'{rest}' cannot be read in '{term}'. After the dice come, in this order: "
            "a reroll or an explosion, min and max, a keep, a count."
        )
        return Refusal("unreadable_term", message, rest=self._typed[self._at :], term=self._typed)

    def _dice(self, found: re.Match[str]) -> Term:
        count = int(found["count"] or 1)
        if found["sides"] == "f":
            return Term(count, 3, fudge=True)
        if found["sides"].startswith(("{", "[")):
            return listed_dice(count, found["sides"])
        sides = 100 if found["sides"] == "%" else int(found["sides"] or 0)
        if not sides:
            message = "'{term}' needs a number of sides, 1 or more, as in '{rewrite}'."
            rewrite = self._with(found, f"{found['count']}d6")
            raise Refusal("no_sides", message, term=self._typed, rewrite=rewrite)
        return Term(count, sides)

    def _digits(self, found: re.Match[str], count: int) -> Node:
        sides = found["sides"]
        if self._at < len(self._text):
            message = (
                "A d{sides} is read as digits, and takes no '{rest}'. For so many sides, write '{rewrite}'."
            )
            rewrite = self._with(found, f"{found['count']}d[1..{sides}]")
            raise Refusal("digit_dice", message, sides=sides, rest=self._typed[self._at :], rewrite=rewrite)
        return digit_dice(count, len(sides))

    def _condition(self, found: re.Match[str]) -> FaceCondition:
        word, sign, number = found["word"], found["sign"].replace("==", "=") or "=", int(found["number"])
        if sign not in ("<", ">"):
            return FaceCondition(sign, number)
        if word in _STRICT_AFTER or found["bracket"]:
            return _strict(sign, number)
        raise ambiguous_comparison(sign, number, lambda condition: self._with(found, f"{word}{condition}"))

    def _reroll(self, faces: range) -> Reroll | None:
        if not (found := self._take(_REROLL)):
            return None
        when = self._condition(found) if found["number"] else FaceCondition("=", faces[0])
        condition = when if found["sign"] else found["number"] or ""
        once, until = (self._with(found, f"{word}{condition}") for word in ("ro", "rr"))
        if found["word"] == "r" and not found["bracket"]:
            if found["sign"] in ("<", ">"):
                self._refuse_bound_reroll(found, faces, once=once, repeated=until)
            message = "Tools disagree on 'r': write '{once}' to reroll once, or '{repeated}' until it passes."
            raise Refusal("ambiguous_reroll", message, once=once, repeated=until)
        repeated = found["word"] == "rr" or self._typed.startswith("R[", found.start())
        if repeated and when.among(faces) == faces:
            message = "'{term}' rerolls every face and would never end. To reroll once, write '{once}'."
            raise Refusal("endless_reroll", message, term=self._typed, once=once)
        return Reroll(when, repeated)

    def _refuse_bound_reroll(self, found: re.Match[str], faces: range, **strict: Rewrite) -> None:
        inclusive = FaceCondition(f"{found['sign']}=", int(found["number"]))
        if inclusive.among(faces) != faces:
            message = (
                "Tools disagree on '{part}': write '{once}' to reroll once, '{repeated}' until it passes, "
                "or '{inclusive}' to reroll {number} too, as Roll20 does."
            )
            rewrites = strict | {"inclusive": self._with(found, f"rr{inclusive}")}
            raise Refusal(
                "ambiguous_reroll_bound", message, part=found[0], number=inclusive.number, **rewrites
            )

    def _explosion(self, faces: range) -> Explosion | None:
        if not (found := self._take(_EXPLOSION)):
            return None
        if found["word"] == "x" and found["sign"] == "" and not found["bracket"]:
            message = "Tools disagree on 'x': write '{explode}' to explode, or '{multiply}' to multiply."
            explode, multiply = (self._with(found, sign + found["number"]) for sign in ("!=", "*"))
            raise Refusal("ambiguous_x", message, explode=explode, multiply=multiply)
        kind = ExplosionKind("!" if found["word"] in ("x", "e") else found["word"])
        when = self._condition(found) if found["number"] else FaceCondition("=", faces[-1])
        triggers = when.among(faces)
        if triggers == faces and kind is not ExplosionKind.ONCE:
            message = (
                "'{term}' explodes on every face and would never end. Spare a face, or write '{rewrite}'."
            )
            raise Refusal("endless_explosion", message, term=self._typed, rewrite=self._with(found, ""))
        if triggers and triggers[0] < 1:
            message = "A Fudge die can explode only on +1: write '{rewrite}'."
            raise Refusal("fudge_explosion", message, rewrite=self._with(found, kind))
        if kind is ExplosionKind.PENETRATING and 1 in triggers:
            raise self._incompatible(found)
        return Explosion(FaceCondition("=", faces[-1]) if triggers == faces[-1:] else when, kind)

    def _incompatible(self, found: re.Match[str]) -> Refusal:
        message = "'{part}' does not go with the rest of '{term}'."
        return Refusal("incompatible_part", message, part=found[0], term=self._typed)

    def _clamp(self, explosion: Explosion | None) -> tuple[int | None, int | None]:
        start = self._at
        low, high = self._take(_MINIMUM), self._take(_MAXIMUM)
        low = low or self._take(_MINIMUM)
        if explosion and (low or high):
            message = "Exploding dice cannot have a min or a max: drop the explosion, or write '{rewrite}'."
            end = (
                f"={explosion.when.number}" if self._text[start - 1] in "!pxoe" and self._counts_next else ""
            )
            raise Refusal("clamped_explosion", message, rewrite=replaced(self._typed, (start, self._at), end))
        minimum, maximum = (int(found["number"]) if found else None for found in (low, high))
        if minimum is not None and maximum is not None and minimum > maximum:
            raise Refusal("crossed_clamps", "In '{term}', min is above max: swap them.", term=self._typed)
        return minimum, maximum

    @property
    def _counts_next(self) -> bool:
        return self._text.startswith(("<", ">", "="), self._at)

    def _sort(self) -> Sort | None:
        found = self._take(_SORT)
        return found and (Sort.DESCENDING if found["order"] == "d" else Sort.ASCENDING)

    def _keep(self, term: Term) -> Keep | None:
        if not (found := self._take(KEEP)):
            return None
        if found[0] in ("k", "d") and self._counts_next:
            raise self._keep_on_condition(found)
        if term.explosion and not term.compounds:
            if term.explosion.kind is not ExplosionKind.NEW_DIE:
                raise self._incompatible(found)
            message = "Tools disagree on keeping among added dice: write '{rewrite}' to add to the same die."
            when = "" if term.triggers == term.face_range[-1:] else term.explosion.when
            start = len(re.split("[!xe]", self._text)[0])
            rewrite = replaced(self._typed, (start, found.start()), f"!!{when}")
            raise Refusal("keep_after_explosion", message, rewrite=rewrite)
        if second := self._take(KEEP):
            message = "A term can keep or drop only once: write '{first}' or '{second}'."
            raise Refusal("two_keeps", message, first=self._with(second, ""), second=self._with(found, ""))
        keep = keep_of(found, term.count)
        self._refuse_unclear_keep(found, term, keep)
        return keep if keep.dice < term.count else None

    def _keep_on_condition(self, keep: re.Match[str]) -> Refusal:
        found = self._take(_COUNT)
        if not found or found["sign"] not in ("<", ">"):
            message = (
                "Dice are not kept or dropped on a condition. Write '{count}' to count those that meet it."
            )
            return Refusal("keep_on_condition", message, count=self._with(keep, "cs"))
        message = (
            "Dice are not kept or dropped on a condition. To count those that meet it, "
            "write '{inclusive}' to include {number}, or '{strict}' not to."
        )
        sign, number, span = found["sign"], int(found["number"]), (keep.start(), found.end())
        inclusive = replaced(self._typed, span, f"cs{sign}={number}")
        strict = replaced(self._typed, span, f"cs{_strict(sign, number)}")
        return Refusal("keep_on_bound", message, number=number, inclusive=inclusive, strict=strict)

    def _refuse_unclear_keep(self, found: re.Match[str], term: Term, keep: Keep) -> None:
        typed = self._typed[found.start() : found.end("word")]
        if typed in ("K", "Kl") and "d" in self._typed[: found.start()] and not term.explosion:
            message = (
                "Tools disagree on a capital K: write '{keep}' only to keep dice, "
                "or '{explode}' to explode them first."
            )
            only, explode = self._with(found, str(keep)), self._with(found, f"!!{keep}")
            raise Refusal("capital_keep", message, keep=only, explode=explode)
        if term.count and not keep.dice and not found["word"].startswith("k"):
            if found["word"] != "d" or not found["number"]:
                raise Refusal("nothing_kept", "'{keep}' leaves no dice.", keep=found[0])
            message = (
                "'{term}' drops every die. Write '{add}' to add a die, '{count}' to roll that many dice, "
                "or '{drop}' to keep none."
            )
            dice, rest = self._typed[: found.start()], self._typed[found.start() :]
            add, count = Rewrite(f"({dice}+1{rest})"), Rewrite(f"({dice}){rest}")
            drop = self._with(found, "kh0")
            raise Refusal("all_dropped", message, term=self._typed, add=add, count=count, drop=drop)

    def _counted(self, term: Term) -> Term:
        if not (found := self._take(_COUNT)):
            return term
        if not (found["word"] or found["sign"]):
            self._at = found.start()
            raise self._unreadable()
        counted = self._condition(found)
        if term.explosion and term.explosion.kind is ExplosionKind.PENETRATING:
            raise self._incompatible(found)
        if found["word"] != "cf" and (failure := self._take(_FAILURE)):
            failed = self._condition(failure)
            overlap = any(failed.holds(one) and counted.holds(one) for one in term.values)
            if overlap or term.keep or term.compounds or failed.among(term.triggers):
                raise self._incompatible(failure)
            return term._replace(counted=counted, failed=failed)
        if not found["word"] and not term.splits(counted) and not term.compounds:
            message = (
                "In '{term}', all the dice pass or none does. A total is compared only at the very end, "
                "as in '2d6+1 >= 7'."
            )
            raise Refusal("inner_comparison", message, term=self._typed)
        return term._replace(counted=counted)
