"""Reads one term, in the spellings of Roll20, Foundry, Avrae and Rolisteam."""

import re

from rules.dice.notation import limits
from rules.dice.notation.term import Condition, Explosion, Keep, Reroll, Term
from rules.refusal import Refusal

_DICE = re.compile(r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f|)")
_CONDITION = r"(?:(?P<sign>[<>]=?|=|)(?P<number>[0-9]+))"
_REROLL = re.compile(rf"(?P<word>ro|rr|r){_CONDITION}?")
_EXPLOSION = re.compile(rf"(?P<word>!!|!|x|e){_CONDITION}?")
_MINIMUM = re.compile(r"min?(?P<number>[0-9]+)")
_MAXIMUM = re.compile(r"max?(?P<number>[0-9]+)")
_KEEP = re.compile(r"(?P<word>k[hl]?|d[hl]?|p[hl])(?P<number>[0-9]*)")
_COUNT = re.compile(rf"(?P<word>cs|){_CONDITION}")

_STRICT_AFTER = ("rr", "x", "e", "r")
"""A lone `r` is refused, but its rewrites need its condition."""
_KEEPS_HIGHEST = ("k", "kh", "d", "dl", "pl")


def read_term(text: str) -> Term:
    term = _Reader(text.lower()).term()
    limits.check_term(term)
    return term


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0

    def term(self) -> Term:
        bare = self._dice()
        if self._at == len(self._text):
            return bare
        reroll = self._reroll(bare.faces)
        explosion = None if reroll else self._explosion(bare.faces)
        minimum, maximum = self._clamp(explosion)
        keep = self._keep(bare.count, explosion)
        counted = self._condition(found) if (found := self._take(_COUNT)) else None
        if rest := self._text[self._at :]:
            message = (
                "'{rest}' cannot be read in '{term}'. After the dice come, in this order: "
                "a reroll or an explosion, min and max, a keep, a count."
            )
            raise Refusal("unreadable_term", message, rest=rest, term=self._text)
        # What no face sets off is left out, so that the spelling shown back says what will happen.
        reroll = reroll if reroll and reroll.when.among(bare.faces) else None
        explosion = explosion if explosion and explosion.when.among(bare.faces) else None
        return Term(bare.count, bare.sides, bare.fudge, reroll, explosion, minimum, maximum, keep, counted)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _with(self, found: re.Match[str], part: str) -> str:
        """The term with another part in the place of this one."""
        return self._text[: found.start()] + part + self._text[found.end() :]

    def _dice(self) -> Term:
        found = self._take(_DICE)
        assert found, "The grammar hands over only what starts like dice."
        count = int(found["count"] or 1)
        if found["sides"] == "f":
            return Term(count, 3, fudge=True)
        sides = 100 if found["sides"] == "%" else int(found["sides"] or 0)
        if not sides:
            message = "'{term}' needs a number of sides, 1 or more, as in '{rewrite}'."
            raise Refusal("no_sides", message, term=self._text, rewrite=f"{count}d6")
        return Term(count, sides)

    def _condition(self, found: re.Match[str]) -> Condition:
        word, sign, number = found["word"], found["sign"] or "=", int(found["number"])
        if sign not in ("<", ">"):
            return Condition(sign, number)
        strict = Condition(f"{sign}=", number + 1 if sign == ">" else number - 1)
        if word in _STRICT_AFTER:
            return strict
        message = "Tools disagree on '{sign}': write '{inclusive}' to include {number}, or '{strict}' not to."
        raise Refusal(
            "ambiguous_comparison",
            message,
            sign=sign,
            number=number,
            inclusive=self._with(found, f"{word}{sign}={number}"),
            strict=self._with(found, f"{word}{strict}"),
        )

    def _reroll(self, faces: range) -> Reroll | None:
        if not (found := self._take(_REROLL)):
            return None
        when = self._condition(found) if found["number"] else Condition("=", faces[0])
        if found["word"] == "r":
            condition = when if found["sign"] else found["number"] or ""
            once, until = (self._with(found, f"{word}{condition}") for word in ("ro", "rr"))
            message = "Tools disagree on 'r': write '{once}' to reroll once, or '{repeated}' until it passes."
            raise Refusal("ambiguous_reroll", message, once=once, repeated=until)
        repeated = found["word"] == "rr"
        if repeated and when.among(faces) == faces:
            message = (
                "'{term}' rerolls every face and would never end. Spare a face, or reroll once with 'ro'."
            )
            raise Refusal("endless_reroll", message, term=self._text)
        return Reroll(when, repeated)

    def _explosion(self, faces: range) -> Explosion | None:
        if not (found := self._take(_EXPLOSION)):
            return None
        if found["word"] == "x" and found["sign"] == "":
            message = "Tools disagree on 'x': write '{explode}' to explode, or '{multiply}' to multiply."
            explode = self._with(found, f"!={found['number']}")
            multiply = f"{self._with(found, '')}*{found['number']}"
            raise Refusal("ambiguous_x", message, explode=explode, multiply=multiply)
        when = self._condition(found) if found["number"] else Condition("=", faces[-1])
        triggers = when.among(faces)
        if triggers == faces:
            message = (
                "'{term}' explodes on every face and would never end. Spare a face, or write '{rewrite}'."
            )
            raise Refusal("endless_explosion", message, term=self._text, rewrite=self._with(found, ""))
        if triggers and triggers[0] < 1:
            message = "A Fudge die can explode only on +1: write '{rewrite}'."
            raise Refusal("fudge_explosion", message, rewrite=self._with(found, "!"))
        top_only = triggers == faces[-1:]
        return Explosion(Condition("=", faces[-1]) if top_only else when, compounds=found["word"] == "!!")

    def _clamp(self, explosion: Explosion | None) -> tuple[int | None, int | None]:
        start = self._at
        low, high = self._take(_MINIMUM), self._take(_MAXIMUM)
        low = low or self._take(_MINIMUM)
        if explosion and (low or high):
            message = "Exploding dice cannot have a min or a max: drop the explosion, or write '{rewrite}'."
            raise Refusal("clamped_explosion", message, rewrite=self._text[:start] + self._text[self._at :])
        minimum, maximum = (int(found["number"]) if found else None for found in (low, high))
        if minimum is not None and maximum is not None and minimum > maximum:
            raise Refusal("crossed_clamps", "In '{term}', min is above max: swap them.", term=self._text)
        return minimum, maximum

    def _keep(self, count: int, explosion: Explosion | None) -> Keep | None:
        if not (found := self._take(_KEEP)):
            return None
        if explosion and not explosion.compounds:
            message = "Tools disagree on keeping among added dice: write '{rewrite}' to add to the same die."
            rewrite = re.sub("[!xe]", "!!", self._text, count=1)
            raise Refusal("keep_after_explosion", message, rewrite=rewrite)
        if second := self._take(_KEEP):
            message = "A term can keep or drop only once: write '{first}' or '{second}'."
            raise Refusal("two_keeps", message, first=self._with(second, ""), second=self._with(found, ""))
        number = min(int(found["number"] or 1), count)
        kept = number if found["word"].startswith("k") else count - number
        return Keep(kept, highest=found["word"] in _KEEPS_HIGHEST) if kept < count else None
