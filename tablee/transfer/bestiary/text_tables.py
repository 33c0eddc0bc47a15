"""Finds a table of foes in pasted text: in Markdown, with a column for each foe, or with only spaces."""

import re
from collections.abc import Set

from tablee.transfer.bestiary.stat_lines import VALUE, labels_in
from tablee.transfer.spreadsheets.cells import normalized, one_line
from tablee.transfer.spreadsheets.reader import has_headers

_FENCED = re.compile(r"(?ms)^ *```[\w ]*\r?\n(.*?)^ *```")
_RULER = re.compile(r"(?m)^[-:\t ]+\r?$")
_LONGEST_ROW = 300


def unfenced(text: str) -> str:
    """What is inside Markdown's code fences, if the text has any."""
    return "\n".join(_FENCED.findall(text)) or text


def as_cells(text: str, names: Set[str], headers: Set[str]) -> str | None:
    """The table with separators between its cells, or None if the text has no row of headers."""
    for laid_out in str, _from_markdown, _turned, lambda one: _from_spaces(one, headers):
        if (cells := laid_out(text)) and has_headers(cells, names, headers):
            return cells
    return None


def _from_markdown(text: str) -> str:
    return _RULER.sub("", text.replace("|", "\t").replace("**", "")) if "|" in text else ""


def _turned(text: str) -> str:
    rows = [line.split("\t") for line in text.splitlines() if line.strip()]
    are_even = len({len(row) for row in rows}) == 1 and len(rows[0]) > 2
    return "\n".join(map("\t".join, zip(*rows, strict=True))) if are_even else ""


def _from_spaces(text: str, headers: Set[str]) -> str:
    """A PDF gives only spaces, so each row must be a name and then one value for each other header."""
    first, *lines = text.strip().splitlines() or [""]
    labels = labels_in(one_line(first), headers)
    if len(labels) < 2 or len(set(map(normalized, labels))) < len(labels):
        return ""
    row = re.compile(r"(?i)(\D+?)" + rf" ({VALUE}|-)" * (len(labels) - 1))
    found = [row.fullmatch(one_line(line)) if len(line) < _LONGEST_ROW else None for line in lines if line]
    rows = [one.groups() for one in found if one]
    return "\n".join(map("\t".join, (labels, *rows))) if len(rows) == len(found) else ""
