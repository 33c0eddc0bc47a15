"""Parses a typed or pasted random table: a plain list, weighted results, or numbered rows."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile

from rules.core.phrase import Name
from rules.core.refusal import Refusal
from rules.core.typed_text import LINE_LIMIT
from rules.random_tables.layouts import one_row_a_line
from rules.random_tables.numbering import RowRange, TotalCounts, added, count_totals, implied_totals, weights
from rules.random_tables.pasted_lines import PastedLine, lines_of, long_line, too_long
from rules.random_tables.table import MOST_RESULTS, MOST_WEIGHT, RandomTable, TableRow
from rules.random_tables.wrapped_lines import Numbered, list_joined, numbered_rows_joined, row_starts

_MOST_HEADINGS = 2
_MOST_INTRODUCTION = 12
"""Lines above the first row, if the last of them is a header."""

_BULLET = re.compile(
    r"(?:[-*+–—]\s+|[a-z]\) |[•◦▪‣●·■►▶➤✦❖\uf0a7\uf0b7]\s*|[-*](?=[^\W\d])(?!.*\*$))(?P<text>.+)"
)
_WEIGHT = re.compile(r"(?:(\d{1,7}) ?[x×]|[x×](\d{1,7}))(?:\s*:\s*|\s+|$)(?P<text>.*)", re.I)
_PERCENTAGE = re.compile(r"(\d{1,3}) ?%[\s:]+(?P<text>.+)")
_LAST_CELL = re.compile(r"(?P<text>.+)\t(\d{1,7}) ?%?")
_WEIGHT_HEADER = re.compile(r"(?:poids|weight)s?\t", re.I)
_NUMBERS = re.compile(
    r"(?P<bullet>[-*•] )?[(\[]?(?:(?P<sign>[≤≥]|[<>]=) ?)?(?P<low>\d{1,4})"
    r"(?:(?: ?(?:[-‐‑–—−]|\.\.) ?| (?:à|to) |\t(?=\d+\t))(?P<high>\d{1,4})"
    r"|(?P<list>(?:(?:, ?|/| ou | or )\d{1,4})+))?"
    r"(?:(?P<above>\+| (?:ou|et) plus| or more)|(?P<below> (?:ou|et) moins| or less))?"
    r"(?P<mark>\s*(?:[)\]:;=→]+|[-–—.,](?!\d))\s*|\s+|$)(?P<text>.*)"
)
_DATE_CELL = re.compile(r"\d{1,2}(?:-[^\W\d]+\.?|/\d\d?/\d+)\t")
_DICE = re.compile(
    r"(?<!\w)(?P<count>\d?)[dD](?P<sides>\d{1,4}|%)(?!\w)"
    r"(?: ?\+ ?1?[dD](?P<other>\d{1,2})\b|(?P<shift> ?[-+−] ?\d{1,2}\b))?"
)
_HEADER = re.compile(r"(?:\d?d(?:\d+|%)|(?:roll|jet|d[eé]s?|dic?e)(?=\s\S+$))(?!\w)", re.I)
_MARKED_TITLE = re.compile(r"#+ .*|\w+\s?:|\*\*[^*]*\*\*")
_TITLE_OR_RESULT = re.compile(rf".*:|.*[(\[]{_DICE.pattern}[)\]]")


Weighted = Sequence[tuple[str, int]]


def read_table(text: str, name: str = "") -> RandomTable:
    """Parse a table. Without `name`, its title is used. Ambiguous input is refused with a line number."""
    lines = _unwrapped(one_row_a_line(lines_of(text)))
    is_numbered = _is_numbered(lines)
    headings = _numbered_headings(lines) if is_numbered else _list_headings(lines, name.strip())
    body = lines[len(headings) :]
    if len(body) == 1 and not is_numbered:
        body = [body[0]._replace(text=cell) for cell in body[0].text.split("\t")]
    if not body:
        raise Refusal("table_empty", "A table needs at least one result.")
    if len(body) > MOST_RESULTS:
        raise too_long()
    found = _numbered(body, headings) if is_numbered else _listed(body, headings)
    numbers = _numbers_to_keep(body, headings, is_numbered=is_numbered)
    dice = next((one[0] for line in reversed(headings) if (one := _DICE.search(line.text))), "")
    results = tuple(
        _result(line, *one).but(numbers=totals, dice=totals and dice)
        for line, one, totals in zip(body, found, numbers, strict=True)
    )
    return RandomTable(name=name.strip() or next(filter(None, map(_title, headings)), ""), results=results)


def editable_text(table: RandomTable, translate: Callable[[Name], str]) -> str:
    """Format a table for `read_table`, keeping the dice and numbers that it was pasted with."""
    name, results = translate(table.name), [(translate(one.text), one.weight) for one in table.results]
    for mark in (" ", ": ") if all(one.numbers for one in table.results) else ():
        lines = (f"{one.numbers}{mark}{translate(one.text)}" for one in table.results)
        if _reads_as(text := "\n".join([table.results[0].dice, *lines]).lstrip(), name, results):
            return text
    return format_results(name, results)


def format_results(name: str, results: Weighted) -> str:
    """Format results for `read_table`. All lines get a weight if any could be misread without one."""
    plain = "\n".join(text if weight == 1 else f"{weight}x {text}" for text, weight in results)
    if _reads_as(plain, name, results):
        return plain
    return "\n".join(f"{weight}x: {text}" for text, weight in results)


def _reads_as(text: str, name: str, results: Weighted) -> bool:
    with suppress(Refusal):
        return [(one.text, one.weight) for one in read_table(text, name).results] == list(results)
    return False


def _unwrapped(lines: Sequence[PastedLine]) -> list[PastedLine]:
    """One line for each heading and each result."""
    numbered = _numbered_lines(lines)
    first = next(iter(numbered), 0)
    dice = next(filter(None, (_DICE.search(line.text) for line in reversed(lines[:first]))), None)
    top = None
    with suppress(Refusal):
        top = max(_totals_of(dice, 0)) if dice else None
    if len(starts := row_starts(lines, numbered, top)) < 2:
        return list_joined(lines, _BULLET.fullmatch)
    if 0 < first <= _MOST_INTRODUCTION and _HEADER.match(lines[first - 1].text):
        # A book has an introduction under the title, and repeats the header at the top of a page.
        header, is_whole = lines[first - 1], top in (None, numbered[starts[-1]].high)
        rows = [line for line in lines[first:] if line.text != header.text]
        kept = [*dict.fromkeys((lines[0], header)), *rows]
        if is_whole and len(kept) < len(lines):
            return _unwrapped(kept)
    rows = numbered_rows_joined(lines, numbered, starts, names_dice=dice is not None)
    return list_joined(rows, _BULLET.fullmatch)


def _numbered_lines(lines: Sequence[PastedLine]) -> dict[int, Numbered]:
    numbered: dict[int, Numbered] = {}
    for place, (_, text) in enumerate(lines):
        if not (_WEIGHT.fullmatch(text) or _PERCENTAGE.fullmatch(text)) and (
            found := _NUMBERS.fullmatch(text)
        ):
            ends = re.findall(r"\d+", text[: found.start("mark")])
            low, high = (int(one) or (10 ** len(one) if numbered else 0) for one in (ends[0], ends[-1]))
            numbered[place] = Numbered(low, high, found["mark"].strip(), found["text"])
    return numbered


def _is_numbered(lines: Sequence[PastedLine]) -> bool:
    """Whether leading numbers are dice totals, rather than quantities as in `2 wolves` or `1-3 goblins`.

    Either most lines must have one, or two lines must have consecutive ranges.
    """
    weighted = [line for line in lines if _WEIGHT.fullmatch(line.text) or _PERCENTAGE.fullmatch(line.text)]
    if weighted:
        # Between lines 2 and 4, `3 X marks the spot` is a numbered row, not a weight.
        counts = all(line.text.startswith(f"{n} ") for n, line in enumerate(lines, start=1))
        return counts and 2 * len(weighted) < len(lines)
    found = [one for line in lines if (one := _NUMBERS.fullmatch(line.text))]
    marked = [one for one in found if one["high"] or one["list"] or one["mark"] != " "]
    if any(int(one["high"] or one["low"]) + 1 == int(two["low"]) for one, two in pairwise(marked)):
        return True
    if len(found) < 2 or 2 * len(found) < len(lines) or found[0]["bullet"]:
        return False
    lows = [int(one["low"]) for one in found]
    counts_up = len(lows) > 4 and all(one < two for one, two in pairwise(lows))
    has_dice = any(
        _DICE.search(line.text) for line in lines[:_MOST_HEADINGS] if not _NUMBERS.match(line.text)
    )
    return 2 * len(marked) > len(found) or lows[0] <= 1 or counts_up or has_dice


def _numbered_headings(lines: Sequence[PastedLine]) -> list[PastedLine]:
    """The headings of a numbered table: a title, and perhaps the dice or column headers."""
    above = list(takewhile(lambda line: not _NUMBERS.fullmatch(line.text), lines[:_MOST_HEADINGS]))
    has_header = any(_DICE.search(text) or _HEADER.match(text) or "\t" in text for _, text in above)
    return above if has_header else above[:1]


def _list_headings(lines: Sequence[PastedLine], name: str) -> list[PastedLine]:
    """The headings of an unnumbered list. A line that looks like the others is a result.

    A line such as `Wolves (1d4)` or `A voice says:` is a title only if the table has no other name.
    """

    def is_heading(n: int) -> bool:
        (number, text), rest = lines[n], lines[n + 1 :]
        if _BULLET.fullmatch(text) or _WEIGHT.fullmatch(text):
            return False
        if _DICE.fullmatch(text.strip("()[] :")):
            return not any(_DICE.fullmatch(line.text) for line in rest)
        needs_title = not name and not any(map(_title, lines[:n]))
        forms = [_BULLET, _LAST_CELL, _PERCENTAGE, *([] if name else [_WEIGHT])]
        titles = [_MARKED_TITLE, *([_TITLE_OR_RESULT] if needs_title else [])]
        is_set_apart = len(rest) > 1 and rest[0].number > number + 1 and rest[1].number == rest[0].number + 1
        is_above_dice = [bool(_DICE.fullmatch(one.text)) for one in rest] == [True] + [False] * len(rest[1:])
        # A quantity is written `1d4`, so `d4` over four results can only be the table's die.
        own_dice = (f"d{len(rest)}", *([f"1d{len(rest)}"] if needs_title else []))
        return (
            any(not form.fullmatch(text) and all(form.fullmatch(one.text) for one in rest) for form in forms)
            or (n == 0 and is_above_dice and len(rest) > 1)
            or (n == 0 and text.casefold().split()[-1].strip("()[]") in own_dice)
            or (n == 0 and text.casefold().startswith(f"d{len(rest)} ") and text.split()[1].istitle())
            or (n == 0 and bool(name) and name.casefold() in (text.casefold(), _title(lines[0]).casefold()))
            or (n == 0 and not name and is_set_apart)
            or any(
                form.fullmatch(text) and not any(form.fullmatch(one.text) for one in rest) for form in titles
            )
        )

    return [lines[n] for n in takewhile(is_heading, range(min(_MOST_HEADINGS, len(lines) - 1)))]


def _title(heading: PastedLine) -> str:
    cells = heading.text.split("\t")
    return re.sub(r"[(\[] ?[)\]]", "", _DICE.sub("", cells[-1] if _DICE.match(cells[0]) else cells[0])).strip(
        "#*:-–— \xa0"
    )


def _named_dice(headings: Sequence[PastedLine]) -> TotalCounts | None:
    found = ((dice, line.number) for line in reversed(headings) if (dice := _DICE.search(line.text)))
    return next((_totals_of(*one) for one in found), None)


def _totals_of(dice: re.Match[str], line: int) -> TotalCounts:
    sides = 100 if dice["sides"] == "%" else int(dice["sides"])
    shift = int((dice["shift"] or "0").replace(" ", "").replace("−", "-"))
    other = count_totals(1, int(dice["other"]), line) if dice["other"] else TotalCounts([shift])
    return added(count_totals(int(dice["count"] or 1), sides, line), other)


def _listed(body: Sequence[PastedLine], headings: Sequence[PastedLine]) -> Weighted:
    for form in _LAST_CELL, _PERCENTAGE:
        found = [one for line in body if (one := form.fullmatch(line.text))]
        if len(found) == len(body):
            return [(one["text"], int(one[2 if form is _LAST_CELL else 1])) for one in found]
    results, ways = [_weighted(line.text) for line in body], _named_dice(headings)
    if ways is None or sum(weight for _, weight in results) == ways.total():
        return results
    if len(body) != len(ways):
        message = "Line {line}: the dice have {totals} totals, for {results} results. Number them."
        raise Refusal(
            "table_miscounted", message, line=headings[-1].number, totals=len(ways), results=len(body)
        )
    return [(text, ways[total]) for (text, _), total in zip(results, sorted(ways), strict=True)]


def _weighted(text: str) -> tuple[str, int]:
    text = bullet["text"] if (bullet := _BULLET.fullmatch(text)) else text
    found = _WEIGHT.fullmatch(text)
    return (found["text"], int(found[1] or found[2])) if found else (text, 1)


def _numbers(body: Sequence[PastedLine]) -> Iterator[re.Match[str]]:
    for number, text in body:
        if _DATE_CELL.match(text):
            message = "Line {line}: the spreadsheet has turned this range into a date. Type it again."
            raise Refusal("table_date", message, line=number)
        if not (found := _NUMBERS.fullmatch(text)):
            raise Refusal("table_unnumbered", "Line {line} has no number, unlike the others.", line=number)
        yield found


def _span(line: int, found: re.Match[str], *, from_zero: bool) -> RowRange:
    """A d10 shows 0 for 10, and a d100 shows 00 for 100."""
    digits = [found["low"], *re.findall(r"\d+", found["high"] or found["list"] or "")]
    ends = [int(one) or (0 if from_zero else 10 ** len(one)) for one in digits]
    if found["list"] and ends != list(range(ends[0], ends[0] + len(ends))):
        raise Refusal("table_scattered", "Line {line}: these numbers do not follow one another.", line=line)
    and_above = bool(found["above"]) or found["sign"] in ("≥", ">=")
    and_below = bool(found["below"]) or found["sign"] in ("≤", "<=")
    return RowRange(line, ends[0], ends[-1], and_above, and_below)


def _numbered(body: Sequence[PastedLine], headings: Sequence[PastedLine]) -> Weighted:
    found = list(_numbers(body))
    if any(_WEIGHT_HEADER.match(line.text) for line in headings):
        return [(one["text"], int(one["low"])) for one in found]
    from_zero = int(found[0]["low"]) == 0
    spans = [_span(line.number, one, from_zero=from_zero) for line, one in zip(body, found, strict=True)]
    if found[0]["mark"][:1] in ("-", "–", "−") and not any(
        one["mark"] == found[0]["mark"] for one in found[1:]
    ):
        # `6-` is 6 or less.
        spans[0] = spans[0]._replace(and_below=True)
    named = _named_dice(headings)
    if named and from_zero and min(named) == 1:
        named = TotalCounts({total - 1: number for total, number in named.items()})
    return list(
        zip((one["text"] for one in found), weights(spans, named or implied_totals(spans)), strict=True)
    )


def _numbers_to_keep(
    body: Sequence[PastedLine], headings: Sequence[PastedLine], *, is_numbered: bool
) -> list[str]:
    """Each result's totals. There are none for weights, nor for a list that only counts its lines."""
    if not is_numbered:
        ways = _named_dice(headings)
        is_curved = ways is not None and len(ways) == len(body) and len(ways) < ways.total()
        numbers = [str(total) for total in sorted(ways or ())] if is_curved else []
    elif any(_WEIGHT_HEADER.match(line.text) for line in headings):
        numbers = []
    else:
        numbers = [
            (one["sign"] or "") + one.string[one.start("low") : one.start("mark")].replace("\t", "-")
            for one in _numbers(body)
        ]
    return numbers if numbers != [str(n + 1) for n in range(len(numbers))] else [""] * len(body)


def _result(line: PastedLine, text: str, weight: int) -> TableRow:
    text = text.strip().replace("\t", " · ")
    if not text:
        raise Refusal("table_no_text", "Line {line} has a number, but no result.", line=line.number)
    if len(text) > LINE_LIMIT:
        raise long_line(line.number)
    if not 1 <= weight <= MOST_WEIGHT:
        message = "Line {line}: a weight is from 1 to {limit}."
        raise Refusal("table_weight", message, line=line.number, limit=MOST_WEIGHT)
    return TableRow(text=text, weight=weight)
