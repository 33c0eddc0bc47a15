"""Joins the lines of a long result, which a PDF has wrapped."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rules.random_tables.line_ends import FULL_LINE, continued, is_closed, is_cut_word, is_open
from rules.random_tables.numbering import follows
from rules.random_tables.pasted_lines import PastedLine


class Numbered(NamedTuple):
    """A line that begins with a total or a range. It is a row, or else part of the row above."""

    low: int
    high: int
    mark: str
    """The punctuation after the number."""
    text: str


def row_starts(lines: Sequence[PastedLine], numbered: Mapping[int, Numbered], top: int | None) -> list[int]:
    """The likeliest places of rows whose totals follow one another. `top` is the dice's highest total."""
    if not numbered:
        return []
    first, *others = numbered
    is_capitalised = 2 * sum(_case(one.text) == "upper" for one in numbered.values()) >= len(numbered)
    has_margin = max(numbered) - first >= len(numbered)
    short = max(FULL_LINE, max(len(line.text) for line in lines) * 2 // 3)

    def likelihood(place: int) -> int:
        one, above = numbered[place], lines[place - 1].text
        is_out_of_case = is_capitalised and one.text[:1].islower()
        return (
            5
            + 20 * ("\t" in lines[place].text or not (one.text or numbered[first].text))
            + 2 * (is_closed(above) or len(above) < short)
            - (6 if has_margin else 4) * is_out_of_case
            - 4 * is_open(above)
            - 20 * (above == str(one.low))
            - 3 * (one.mark != numbered[first].mark)
        )

    # For each total, the best rows so far that end on it.
    best = {numbered[first].high: (0, [first])}
    for place in others:
        low, high = numbered[place][:2]
        if top is None or high <= top:
            for score, places in [best[end] for end in follows(low) if end in best]:
                found = score + likelihood(place), [*places, place]
                best[high] = max(found, best.get(high, found))
    return (best[top] if top in best else max(best.values()))[1]


def numbered_rows_joined(
    lines: Sequence[PastedLine], numbered: Mapping[int, Numbered], starts: Sequence[int], *, names_dice: bool
) -> list[PastedLine]:
    """A line in doubt is left alone, to be refused."""
    lines, numbered, starts = _numbers_raised(lines, numbered, starts)
    are_capitalised = not any(_case(numbered[start].text) == "lower" for start in starts)

    has_margin = starts[-1] - starts[0] >= len(starts)

    def continues(place: int) -> bool:
        before, line = lines[place - 1], lines[place]
        if place < starts[0] or place in starts or "\t" in line.text:
            return False
        is_full, is_inside = len(before.text) >= FULL_LINE, has_margin or place < starts[-1]
        if is_open(before.text) or (place - 1 in starts and not numbered[place - 1].text):
            return place not in numbered or bool(numbered[place].text) or is_inside
        if one := numbered.get(place):
            row = numbered[max(start for start in starts if start < place)]
            if _case(one.text) == "lower" or re.match(r"[A-Z]{2}\b", one.text):
                return is_full and (are_capitalised or is_inside)
            is_far = one.low > row.high + 1 and bool(one.text or one.mark)
            return is_full and is_inside and is_far and not is_closed(before.text)
        if _case(line.text) != "upper":
            return is_full or are_capitalised or names_dice
        return line.number == before.number + 1 and (names_dice or (is_full and is_inside))

    return _joined(lines, continues)


def _numbers_raised(
    lines: Sequence[PastedLine], numbered: Mapping[int, Numbered], starts: Sequence[int]
) -> tuple[list[PastedLine], dict[int, Numbered], list[int]]:
    """A number that is centred beside its result is copied after the result's first line."""
    lines, numbered, starts = list(lines), dict(numbered), list(starts)
    texts = [numbered[at].text or "".join(line.text for line in lines[at + 1 : at + 2]) for at in starts]
    has_capitals = any(_case(text) == "upper" for text in texts)
    for rank, (place, below) in enumerate(zip(starts, texts, strict=True)):
        one, first = numbered[place], place - 1
        while first > 0 and first not in numbered and _case(lines[first].text) == "lower":
            first -= 1
        if (
            has_capitals
            and first > 0
            and first not in numbered
            and below[:1].islower()
            and (first - 1 not in numbered or numbered[first - 1].text)
            and len(lines[first].text) >= FULL_LINE
            and not is_open(lines[first - 1].text)
            and (is_open(lines[place - 1].text) or not (one.text or is_closed(lines[place - 1].text)))
        ):
            number = lines[place].text.removesuffix(one.text).strip()
            moved = [lines[first]._replace(text=number), *lines[first:place]]
            if one.text:
                moved[-1] = moved[-1]._replace(text=continued(moved[-1].text, one.text))
            lines[first : place + 1] = moved
            numbered[first], starts[rank] = numbered.pop(place)._replace(text=""), first
    return lines, numbered, starts


def _case(text: str) -> str:
    """Of the first word. Dice and abbreviations, as in `2d4 wolves` or `20 GP`, have none."""
    found = re.match(r"[\W\d]*?(?:\d[dD]\d|[A-Z]{2,3}\b|([^\W\d]))", text)
    return "" if not (found and found[1]) else "upper" if found[1].isupper() else "lower"


def list_joined(lines: Sequence[PastedLine], is_bullet: Callable[[str], object]) -> list[PastedLine]:
    """With neither numbers nor bullets, only a sentence that is plainly unfinished goes on."""
    starts = [place for place, line in enumerate(lines) if is_bullet(line.text)]
    is_capitalised = any(line.text[0].isupper() for line in lines[:2])

    def continues(place: int) -> bool:
        before, line = lines[place - 1].text, lines[place].text
        if place in starts or (len(before) < FULL_LINE and not is_cut_word(before)):
            return False
        if len(starts) > 1:
            return place > starts[0] and (_case(line) != "upper" or is_open(before))
        return (
            is_capitalised
            and is_open(before)
            and re.match(r"[^\W\d]+\b", line) is not None
            and line[0].islower()
        )

    return _joined(lines, continues)


def _joined(lines: Sequence[PastedLine], continues: Callable[[int], bool]) -> list[PastedLine]:
    rows = list(lines[:1])
    for place, line in enumerate(lines[1:], start=1):
        if continues(place):
            rows[-1] = rows[-1]._replace(text=continued(rows[-1].text, line.text))
        else:
            rows.append(line)
    return rows
