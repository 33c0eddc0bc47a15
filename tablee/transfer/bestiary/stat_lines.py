"""Splits the lines of a pasted stat block into scores and prose, whatever their layout."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from html import unescape
from itertools import takewhile
from typing import NamedTuple

from tablee.transfer.spreadsheets.cells import normalized, one_line

_LONGEST = 600
"""Scores are not looked for further than this into a line."""

_MARKUP = re.compile(r"</?[a-z][^<>]{0,200}>|\*+|(?<!\w)_+|_+(?!\w)|::|`")
_LINK = re.compile(r"!?\[([^\][]{0,200})\]\((?:https?:|/|#)[^()]{0,500}\)")
_PREFIX = re.compile(r"(?:>|[-*•▶] (?!\d)|\s)*(?P<heading>#{1,6} )?")
_LAYOUT = re.compile(
    r"(?i)[-=_:|*~\s]*|\{\{.*|\}\}|\\(?:page|column)|statblock"
    r"|(?:(?:ability|carac\S*|score|mod|save|jds|sauv\S*)\.? ?)+"
)
_NUMBER = r"[-+]?\d{1,9}(?:[.,]\d+e[-+]?\d+)?"
_SCORE = (
    r"[-+]\d ?\(\d{1,2}\)|"
    r"(?<![-+\d])\d{1,3}(?: ?\( ?[-+]?\d{1,2} ?\)|(?: [-+]\d{1,2}){1,2})?|-(?!\d)(?: ?\(-\))?"
)
_ONLY_NUMBERS = re.compile(r"(?i)(?:(?:score|valeur)s? )?[-+\d ()]+")
VALUE = (
    rf"(?:\d{{0,2}}d\d{{1,3}}(?: ?[-+] ?\d{{1,3}})?|{_NUMBER}(?:[/.,+-]\d+| \d{{3}})?)(?!\w)%?"
    r"(?:(?: [-+]\d{1,2}\b){1,2})?(?: ?\([^()]{0,200}\)| ?\[[^\][]{0,50}\])*"
)
_PAIR = re.compile(
    rf"(?i)(?<!\w)(?P<words>(?:[^\W\d]{{1,20}}[ '’.]){{0,3}}(?:th?ac0|[^\W\d]{{1,20}}))"
    r"\.?(?: ?[:=] ?| |(?=[-+\d]))"
    rf"(?P<value>{VALUE})|(?<![\w+-])(?P<amount>\d{{1,4}}) ?(?P<unit>hp|pv|pdv)\b"
    r"(?! ?:? ?\d| ?/| (?:per|par|a|each) )"
)
_TWO_CELLS = re.compile(r"([^\t;,|:\d]{1,40})(?:[\t|]|[;,](?! ))([^\t|]+)")
_RUN_TOGETHER = re.compile(
    r"(?i)(.{1,80}?) ((?:tiny|small|medium|large|huge|gargantuan) .{1,80}? "
    r"|\S+ (?:\(.{1,30}\) )?de taille .{1,80}? )?"
    r"((?:armou?r class|classe d.armure) :? ?\d.{0,300}?) "
    r"((?:str|for) dex con int (?:wis|sag) cha) ([-+\d ()]+) (.*)"
)
"""A whole block whose line breaks were lost."""
_NUMBER_FIRST = re.compile(
    r"(?:^|(?<=[,;:] )|(?<=\())(\d{1,4}) ([^\W\d][^\d,;()]{1,20})"
    r"(?=[,;] [-+\dA-Z]|(?<=[A-Z])[,;]|$)"
)
_SIX_IN_A_LIST = re.compile(r"(?i)stats: ?\[" + ", ?".join([r"(\d+)"] * 6) + r"\]")
_YAML_SECTION = re.compile(r"(?!stats|abilit|carac|scores)[a-z_]+:\s*")
_WORD_START = re.compile(r"(?<!\w)\w")


class Line(NamedTuple):
    number: int
    text: str
    is_heading: bool = False
    follows_blank: bool = False
    is_nested: bool = False
    """Under a key of YAML such as `actions:`, where a name or a score is not the creature's."""


class Pair(NamedTuple):
    label: str
    value: str
    start: int
    end: int


def lines_of(text: str, labels: Set[str], headers: Set[str]) -> list[Line]:
    """Without markup, and with each label beside its value. `headers` may also be followed by words."""
    lines, follows_blank, is_nested = list[Line](), True, False
    for number, raw in enumerate(text.splitlines(), 1):
        is_nested &= raw.startswith((" ", "-"))
        prefix = _PREFIX.match(raw)
        assert prefix
        bare = unescape(_MARKUP.sub("", _LINK.sub(r"\1", raw[prefix.end() :].replace("<br>", " "))))
        if len(bare) < _LONGEST and (cells := _TWO_CELLS.fullmatch(bare.strip("| \t;,"))):
            is_labelled = _is_label(cells[1], headers) and not _is_label(cells[2], headers)
            bare = f"{cells[1].strip()}: {cells[2]}" if is_labelled else bare
        if _LAYOUT.fullmatch(line := one_line(bare.replace("|", " "))) and line != "-":
            follows_blank = True
        else:
            first, *others = whole.groups("") if (whole := _RUN_TOGETHER.fullmatch(line)) else [line]
            first = first if is_nested else _labels_first(first, labels)
            lines.append(Line(number, first, bool(prefix["heading"] or whole), follows_blank, is_nested))
            lines += [Line(number, part.strip()) for part in others if part]
            follows_blank = False
        is_nested |= _YAML_SECTION.fullmatch(raw) is not None
    return list(_unwrapped(_joined(lines, labels), labels))


def _labels_first(text: str, labels: Set[str]) -> str:
    """For `7 hit points, 8 STR`, and for six scores that have no labels."""
    text = _SIX_IN_A_LIST.sub(r"STR \1 DEX \2 CON \3 INT \4 WIS \5 CHA \6", text)
    return _NUMBER_FIRST.sub(lambda one: f"{one[2]} {one[1]}" if _is_label(one[2], labels) else one[0], text)


def _unwrapped(lines: Iterable[Line], labels: Set[str]) -> list[Line]:
    """Joins the lines of a block that is one long list of scores."""
    whole: list[Line] = []
    for line in lines:
        above = whole[-1].text if whole and not line.follows_blank else ""
        is_unfinished = ";" in above and len(above) < _LONGEST and not above.endswith(".")
        if is_unfinished and ";" in line.text and not line.text[0].isupper() and pairs_in(above, labels):
            whole[-1] = whole[-1]._replace(text=f"{above} {line.text}")
        else:
            whole.append(line)
    return whole


def labels_in(text: str, labels: Set[str]) -> list[str]:
    """The labels of a line that holds nothing else."""
    words, found = text.split() if len(text) < _LONGEST else [], list[str]()
    while words:
        sizes = (n for n in (4, 3, 2, 1) if _is_label(" ".join(words[:n]), labels))
        if (size := next(sizes, None)) is None:
            return []
        found.append(" ".join(words[:size]).rstrip(" :"))
        del words[:size]
    return found


def _is_label(text: str, labels: Set[str]) -> bool:
    return normalized(text) in labels and not re.search(r"[,;(\[]", text)


def _joined(lines: Sequence[Line], labels: Set[str]) -> Iterator[Line]:
    """Labels come in a row or a column, and so do the values under them."""
    at = 0
    while at < len(lines):
        heads = list(takewhile(bool, (labels_in(line.text, labels) for line in lines[at : at + 12])))
        names, below = (
            [name for head in heads for name in head],
            lines[at + len(heads) : at + len(heads) + 40],
        )
        numbers = [line.text for line in takewhile(lambda one: _ONLY_NUMBERS.fullmatch(one.text), below)]
        readings = (re.findall(pattern, " ".join(numbers)) for pattern in (_SCORE, _NUMBER))
        if names and (values := next((one for one in readings if len(one) == len(names)), [])):
            pairs = (f"{name} {value}" for name, value in zip(names, values, strict=True) if value[-1] != "-")
            yield lines[at]._replace(text=", ".join(pairs) or "-")
            at += len(heads) + len(numbers)
        elif len(names) == 1 and below and re.match(r"[-+]?\d", below[0].text):
            yield lines[at]._replace(text=f"{names[0]} {below[0].text}")
            at += 2
        elif names and below and len(values := _values_in(below[0].text)) == len(names):
            yield lines[at]._replace(text=", ".join(map(" ".join, zip(names, values, strict=True))))
            at += len(heads) + 1
        else:
            yield lines[at]
            at += 1


def _values_in(text: str) -> list[str]:
    """The values of a line that holds nothing else."""
    values = re.findall(rf"{VALUE}(?: (?:m|ft)\b\.?)?", text[:_LONGEST])
    return values if " ".join(values) == text else []


def pairs_in(text: str, labels: Set[str]) -> list[Pair]:
    """Each label that a number follows, as in `Armor Class 13 (natural armor)`."""
    pairs, at = list[Pair](), 0
    while found := _PAIR.search(text, at, _LONGEST):
        if found["unit"]:
            pairs.append(Pair(found["unit"], found["amount"], *found.span()))
            at = found.end()
            continue
        starts = (found.start() + word.start() for word in _WORD_START.finditer(found["words"]))
        end = found.end("words")
        if (start := next((one for one in starts if normalized(text[one:end]) in labels), None)) is None:
            at = found.start("value")
        else:
            pairs.append(Pair(text[start:end], found["value"], start, at := found.end()))
    return pairs
