"""Joins the lines of a long result, which a PDF has wrapped."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from rules.random_tables.pasted_lines import PastedLine

FULL_LINE = 20
"""A shorter line than this was not ended by a margin."""

Totals = Callable[[str], tuple[int, int] | None]
"""Gives the first and the last total with which a line begins."""


def numbered_rows_joined(
    lines: Sequence[PastedLine], totals: Totals, *, names_dice: bool
) -> list[PastedLine]:
    """A row begins with the total after the last row's. A line in doubt is left alone, to be refused."""
    starts = _row_starts(lines, totals)
    if len(starts) < 2:
        return list(lines)
    are_capitalised = not any(_first_letter(lines[start].text).islower() for start in starts)

    def continues(place: int) -> bool:
        before, line = lines[place - 1], lines[place]
        if place < starts[0] or place in starts or "\t" in line.text:
            return False
        is_lower_case = not _first_letter(line.text).isupper()
        is_full = len(before.text) >= FULL_LINE
        if place - 1 in starts and not any(map(str.isalpha, before.text)) and not totals(line.text):
            return True
        if totals(line.text):
            return (
                is_full
                and is_lower_case
                and bool(_first_letter(line.text))
                and (are_capitalised or place < starts[-1])
            )
        if is_lower_case:
            return is_full or are_capitalised or names_dice
        return line.number == before.number + 1 and (names_dice or (is_full and place < starts[-1]))

    return _joined(lines, continues)


def _row_starts(lines: Sequence[PastedLine], totals: Totals) -> list[int]:
    numbered = {place: found for place, line in enumerate(lines) if (found := totals(line.text))}
    starts = list(numbered)[:1]
    for place in list(numbered)[1:]:
        if _follows(numbered[starts[-1]], numbered[place]):
            starts.append(place)
        elif (
            numbered[place] == numbered[starts[-1]]
            and len(starts) > 1
            and _is_quantity(lines[starts[-1]], lines[place])
        ):
            starts[-1] = place
    return starts


def _follows(before: tuple[int, int], row: tuple[int, int]) -> bool:
    """A d66 goes from 16 to 21, and a d10 or a d100 may end on 0."""
    end, start = before[1], row[0]
    return start == end + 1 or (end % 10 == 6 and start == end + 5) or (start == 0 and end in (9, 99))


def _is_quantity(earlier: PastedLine, later: PastedLine) -> bool:
    """Of `3 wolves` and `3 A bridge`, the first is the end of the row above."""
    return _first_letter(earlier.text).islower() and _first_letter(later.text).isupper()


def _first_letter(text: str) -> str:
    """Dice, as in `2d4 wolves`, have no letter case."""
    found = re.search(r"^[\W\d]*?(?:(\d)[dD]\d|([^\W\d]))", text)
    return found[1] or found[2] if found else ""


def bullets_joined(lines: Sequence[PastedLine], is_bullet: Callable[[str], object]) -> list[PastedLine]:
    starts = [place for place, line in enumerate(lines) if is_bullet(line.text)]

    def continues(place: int) -> bool:
        is_wrapped = (
            len(lines[place - 1].text) >= FULL_LINE and not _first_letter(lines[place].text).isupper()
        )
        return len(starts) > 1 and place > starts[0] and place not in starts and is_wrapped

    return _joined(lines, continues)


def _joined(lines: Sequence[PastedLine], continues: Callable[[int], bool]) -> list[PastedLine]:
    rows = list(lines[:1])
    for place, (before, line) in enumerate(pairwise(lines), start=1):
        if continues(place):
            # A hyphen at the margin stays, since it may be the word's own.
            space = "" if re.search(r"[^\W\d][-\xad]$", before.text) else " "
            rows[-1] = rows[-1]._replace(text=rows[-1].text.removesuffix("\xad") + space + line.text)
        else:
            rows.append(line)
    return rows
