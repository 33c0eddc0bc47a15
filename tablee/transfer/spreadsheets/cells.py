"""A spreadsheet cell, and parsing it as a number or as yes/no."""

import re
from datetime import date, time, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from babel.dates import get_month_names

from rules.core.phrase import Value
from rules.core.refusal import Refusal
from rules.core.spreadsheet_values import written_out
from rules.core.typed_text import plain
from rules.dice.parameters import quoted
from tablee.text.catalogue import LANGUAGES

Content = str | int | float | date | time | timedelta
"""CSV and pasted cells are always text. The other types come from xlsx files."""

FORMULA = re.compile(r"'*[-=+@]")
"""Matches text that a spreadsheet would run as a formula, with or without escaping apostrophes."""

_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?P<digits>\d{1,9})(?:[.,]0{1,2})?"
    r"(?P<rest> ?[(\[].*|,? ?[^\W\d]{2}\D*| ?/ ?(?P=digits))?"
)
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b|\d{1,2}:\d\d")
_DAY_AND_WORD = re.compile(r"\d{1,2}[-/ ]([^\W\d]+)")
_MINUS_SIGNS = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-"))
_NOTHING = {"", "-", "n/a"}
_YES = {"oui", "o", "vrai", "yes", "y", "true", "x", "1"}
_NO = {"non", "n", "faux", "no", "false", "0"}


@lru_cache(maxsize=4096)
def normalized(text: str) -> str:
    """Drops case, accents, punctuation and any part in brackets: `P.V. (max)` becomes `pv`."""
    return "".join(filter(str.isalnum, plain(re.split(r"[(\[]", text, maxsplit=1)[0])))


def one_line(text: str) -> str:
    """With plain spaces and minus signs."""
    return " ".join(text.translate(_MINUS_SIGNS).split())


@lru_cache(maxsize=1024)
def stem(word: str) -> str:
    """Normalized, and without a plural `s`."""
    return normalized(word).removesuffix("s")


@cache
def _months() -> set[str]:
    names = (
        get_month_names(width, locale=language) for width in ("wide", "abbreviated") for language in LANGUAGES
    )
    return {normalized(name) for by_number in names for name in by_number.values()}


def looks_like_a_date(text: str) -> bool:
    found = _DAY_AND_WORD.match(text)
    return bool(_DATE.match(text) or (found and normalized(found[1]) in _months()))


class Cell(NamedTuple):
    row: int
    column: str
    """The column's header, or its letter if it has none."""
    content: Content

    @property
    def text(self) -> str:
        """Drops the midnight time that a workbook adds to a plain date."""
        written = str(self.content)
        return written.removesuffix(" 00:00:00") if isinstance(self.content, date) else written

    @property
    def line(self) -> str:
        return one_line(self.text)

    @property
    def is_blank(self) -> bool:
        return self.line.casefold() in _NOTHING

    @property
    def has_brackets(self) -> bool:
        """Whether it has a part in brackets, which `normalized` drops."""
        return not set("([").isdisjoint(self.text)

    @property
    def is_date(self) -> bool:
        return isinstance(self.content, date | time | timedelta) or looks_like_a_date(self.line)

    @property
    def error_values(self) -> dict[str, Value]:
        """The values for an error message about this cell."""
        return {"row": self.row, "column": self.column, "value": quoted(self.text)}

    def misplaced_date(self) -> Refusal:
        message = "Row {row}, column {column}: '{value}' is a date, where a number should be."
        return Refusal("cell_is_date", message, **self.error_values)

    def number(self, low: int, high: int) -> tuple[int, str]:
        """Returns the leading number and the text after it, as in `15 (leather)`."""
        if self.is_date:
            raise self.misplaced_date()
        if not (found := _NUMBER.fullmatch(written_out(self.line))):
            message = "Row {row}, column {column}: '{value}' is not a whole number."
            raise Refusal("cell_not_number", message, **self.error_values)
        if found["sign"] == "+" and low > 0:
            message = "Row {row}, column {column}: '{value}' is a bonus, where the full score should be."
            raise Refusal("cell_is_bonus", message, **self.error_values)
        if not low <= (number := int(found["sign"] + found["digits"])) <= high:
            message = "Row {row}, column {column}: '{value}' is not between {low} and {high}."
            raise Refusal("cell_out_of_range", message, low=low, high=high, **self.error_values)
        return number, found["rest"] or ""

    def yes_or_no(self) -> bool:
        if (word := normalized(self.text)) not in _YES | _NO:
            message = "Row {row}, column {column}: '{value}' is neither yes nor no."
            raise Refusal("cell_not_switch", message, **self.error_values)
        return word in _YES
