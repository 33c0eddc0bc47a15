"""Reads a map in Text Mapper's notation, which has a hex or a path on each line."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import unescape
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from pydantic import ValidationError

from rules.actions.notebook import NotebookRow
from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal
from rules.core.typed_text import LINE_LIMIT, NOTE_LIMIT
from rules.dice.parameters import quoted
from rules.world.hexes import (
    MOST_HEXES,
    MOST_PATHS,
    MOST_WAYPOINTS,
    HexCoord,
    Map,
    MapPath,
    MapPathKind,
    map_too_large,
)
from tablee.transfer.maps.hex_labels import check_in_range
from tablee.transfer.maps.notebook import LANDMARK, TERRAIN, Notebook, custom_word_notices, known_headers
from tablee.transfer.maps.vocabulary import vocabulary
from tablee.transfer.spreadsheets.cells import normalized, stem
from tablee.transfer.spreadsheets.column_matching import NAME
from tablee.transfer.spreadsheets.reader import first_few
from tablee.transfer.spreadsheets.rows import text_of, too_many_rows

LINES_LIMIT = 100_000
WORDS_LIMIT = 30
"""For one hex or one path."""
_LINES_SAMPLED = 1000

_POINT = re.compile(r"(?:(-?\d{1,6})\.(-?\d{1,6})(?:\.(\d\d))?|(-?\d\d)(-?\d\d)(\d\d)?)(?:-(?=.)|$)")
"""Column, row and level, dotted or packed, then the dash before the next point."""
_STARTS_WITH_POINTS = re.compile(r"(-?\d[-.\d]*)(?:$|\s+(?=[^\W\d]{2}|[\"“”„«#])|(?=[\"“]))")
_LABEL = re.compile(r"(?:\b(\w{1,20})=)?(?:\"([^\"]*)\"|“([^“”]*)”|«([^«»]*)»|[\"“”„]([^\"“”]*)[\"“”])|#.*")
_LAYOUT = re.compile(
    r"\b(?:rotate|translate|scale|skew[XY]|matrix)\([^()]*\)|(?<!\S)(?:[\d.]+%?|left|right)(?!\S)"
)
"""A label's size, side and transforms."""
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[\da-fA-F]{1,6});")
_OWN_WORD = re.compile(rf"({TERRAIN}|{LANDMARK}):(.+)")


class _Description(NamedTuple):
    words: list[str]
    labels: list[str]


def custom_word(kind: str, text: str) -> str:
    """Encodes a custom terrain or landmark as a single word that imports back unchanged.

    Text Mapper links to the word in its SVG, where a browser would decode a `%26`, so it is written `~26`.
    """
    escaped = re.sub(r"[^\w '’-]|_", lambda found: _encoded(found[0]), text)
    return f"{kind}:{escaped.replace(' ', '_')}"


def _encoded(letter: str) -> str:
    return "".join(f"~{byte:02X}" for byte in letter.encode(errors="replace"))


def map_text(source: bytes | str) -> str | None:
    """Returns the text if it is a Text Mapper map, and `None` if it is a table."""
    text = text_of(source) or ""
    lines = [line[0].strip() for line in islice(re.finditer(r"\S[^\r\n]*", text), _LINES_SAMPLED)]
    numbered = [line for line in lines if re.match(r"-?\d", line)]
    above = (line for line in lines[: lines.index(numbered[0])] if line[0] != "#") if numbered else ()
    if known_headers() & {
        normalized(cell) for line in above for cell in re.split("[\t;,]", line[:NOTE_LIMIT])
    }:
        return None
    return text if 2 * sum(map(_is_map_line, numbered)) > len(numbered) else None


def _is_map_line(line: str) -> bool:
    """Pasted cells also start with a hex, but they have tabs and capitals."""
    bare = _LABEL.sub("", line[:NOTE_LIMIT])
    return bool(_STARTS_WITH_POINTS.match(line)) and ("\t" not in bare or bare.islower())


def read_map(text: str) -> Notebook:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if len(lines) > LINES_LIMIT:
        raise too_many_rows(LINES_LIMIT)
    reader, errors = _MapReader(), []
    for number, line in enumerate(lines, 1):
        try:
            reader.read(number, line.strip())
        except Refusal as error:
            errors.append(error)
        reader.check_size()
    return Notebook(errors=errors) if errors else reader.notebook()


class _MapReader:
    def __init__(self) -> None:
        self._hexes: dict[HexCoord, _Description] = {}
        self._ways: list[MapPath] = []
        self._skipped: dict[str, list[int]] = defaultdict(list)
        self._left_out: dict[str, None] = {}

    def read(self, number: int, line: str) -> None:
        if not line or line.startswith("#"):
            return
        first, *rest = line.split(maxsplit=1)
        start_match = _STARTS_WITH_POINTS.match(line)
        points = _points(start_match[1] if start_match else first)
        if not points and not start_match:
            self._skipped["drawing"].append(number)
            return
        if not points:
            message = "Line {row}: '{value}' is neither a hex such as 0101 nor a path such as 0101-0203."
            raise Refusal("line_not_hex", message, row=number, value=quoted(first))
        if len(line) > NOTE_LIMIT or len(points) > MOST_WAYPOINTS:
            raise _too_long(number)
        for spot, _ in points:
            check_in_range(spot, number, first)
        parsed = _parse_description(number, line[start_match.end(1) :] if start_match else "".join(rest))
        if any(key.lower() not in ("", NAME) for key, *_ in _LABEL.findall(line)):
            self._skipped["attribute"].append(number)
        if any(level for _, level in points):
            self._skipped["level"].append(number)
        elif points[1:]:
            self._path(number, [spot for spot, _ in points], parsed)
        else:
            before = self._hexes.get(spot := points[0][0], _Description([], []))
            self._hexes[spot] = _checked(number, before.words + parsed.words, before.labels + parsed.labels)

    def _path(self, number: int, spots: list[HexCoord], parsed: _Description) -> None:
        kinds = {word: _way_kind(word) for word in parsed.words}
        if kind := next(filter(None, kinds.values()), None):
            self._left_out |= {word: None for word, its_kind in kinds.items() if its_kind != kind}
            self._ways.append(
                MapPath(kind=MapPathKind(kind), name=_name(parsed.labels), waypoints=tuple(spots))
            )
        else:
            self._skipped["path"].append(number)

    def check_size(self) -> None:
        if len(self._hexes) > MOST_HEXES:
            raise map_too_large()
        if len(self._ways) > MOST_PATHS:
            raise Refusal("too_many_ways", "A map has at most {limit} rivers and roads.", limit=MOST_PATHS)

    def notebook(self) -> Notebook:
        if not self._hexes and not self._ways:
            raise Refusal("empty_map", "There is nothing to import: this map has no hex, river or road.")
        try:
            Map(ways={str(rank): way for rank, way in enumerate(self._ways)})
        except ValidationError as error:
            raise Refusal.of(error) from error
        rows = [self._row(spot, parsed) for spot, parsed in self._hexes.items()]
        notices = [*self._notices(), *custom_word_notices(rows)]
        return Notebook(rows, self._ways, notices, columns=frozenset((TERRAIN, LANDMARK, NAME)))

    def _row(self, spot: HexCoord, parsed: _Description) -> NotebookRow:
        """Text Mapper draws words on top of each other, so the last of each kind wins."""
        kinds: dict[str, list[str]] = defaultdict(list)
        for word in parsed.words:
            kind, meaning = _classify(word)
            if kind == TERRAIN and word.istitle() and kinds[TERRAIN] and parsed.words[0].islower():
                # A capitalised word among lowercase ones, like `Lac` in `green forest Lac`, is a place.
                kind, meaning = "unknown", _text_of_word(word)
            kinds[kind].append(meaning)
        terrains, unknown = kinds[TERRAIN] or kinds["colour"], kinds["unknown"]
        terrain = terrains[-1] if terrains else unknown.pop(0) if unknown else None
        landmark = kinds[LANDMARK].pop() if kinds[LANDMARK] else unknown.pop(0) if unknown else None
        covered = (word for word in (*kinds[TERRAIN], *kinds[LANDMARK]) if word not in (terrain, landmark))
        self._left_out |= dict.fromkeys((*covered, *unknown, *kinds["ornament"]))
        return NotebookRow(spot=spot, terrain=terrain, landmark=landmark, name=_name(parsed.labels) or None)

    def _notices(self) -> Iterator[Phrase]:
        for cause, numbers in self._skipped.items():
            yield msg(f"imports.skipped.{cause}", count=len(numbers), lines=first_few(numbers))
        if self._left_out:
            yield msg("imports.words_left_out", words=first_few(map(quoted, self._left_out)))


def _points(written: str) -> list[tuple[HexCoord, int]]:
    """Returns (hex, level) pairs, or nothing unless the whole text is made of points."""
    points: list[tuple[HexCoord, int]] = []
    start = 0
    while start < len(written) and len(points) <= MOST_WAYPOINTS:
        if not (found := _POINT.match(written, start)):
            return []
        col, row, level = found.groups()[:3] if found[1] else found.groups()[3:]
        points.append((HexCoord(int(col), int(row)), int(level or 0)))
        start = found.end()
    return points


def _parse_description(number: int, text: str) -> _Description:
    written = ("".join(parts) for key, *parts in _LABEL.findall(text) if key.lower() in ("", NAME))
    labels = [_ENTITY.sub(lambda found: unescape(found[0]), label).strip() for label in written]
    bare = _LABEL.sub(" ", text)
    if re.search('["“”„«»]', bare):
        raise Refusal("label_open", "Line {row}: a quotation mark is never closed.", row=number)
    if re.search("[<>=]", bare):
        message = "Line {row}: a hex or a path takes only words, and a label in quotation marks."
        raise Refusal("line_not_words", message, row=number)
    return _checked(number, _LAYOUT.sub(" ", bare).split(), labels)


def _checked(number: int, words: list[str], labels: list[str]) -> _Description:
    words, labels = list(dict.fromkeys(words)), list(dict.fromkeys(filter(None, labels)))
    if len(words) > WORDS_LIMIT or max(map(len, (_name(labels), *map(_text_of_word, words)))) > LINE_LIMIT:
        raise _too_long(number)
    return _Description(words, labels)


def _name(labels: list[str]) -> str:
    return " / ".join(labels)


def _too_long(number: int) -> Refusal:
    message = (
        "Line {row} is too long: at most {words} words, {points} points, and {limit} characters a label."
    )
    return Refusal(
        "map_line_too_long", message, row=number, words=WORDS_LIMIT, points=MOST_WAYPOINTS, limit=LINE_LIMIT
    )


def _way_kind(word: str) -> str | None:
    return next(filter(None, (vocabulary().ways.get(stem(part)) for part in word.split("-"))), None)


def _text_of_word(word: str) -> str:
    own = _OWN_WORD.fullmatch(word)
    return (
        unquote(re.sub(r"~(?=[\dA-F]{2})", "%", own[2]).replace("_", " ")) if own else word.replace("_", " ")
    )


def _classify(word: str) -> tuple[str, str]:
    """Returns (kind, meaning). `fir-hill` is a hill and `swamp2` a swamp, but `semi-desert` is unknown."""
    if own := _OWN_WORD.fullmatch(word):
        return own[1], _text_of_word(word)
    known, plain = vocabulary(), word.rstrip("0123456789")
    first, _, last = plain.rpartition("-")
    keys = stem(plain), *([stem(last)] if stem(first) in known.qualifiers else [])
    for key in () if re.search(r"[(\[]", word) else keys:
        if terrain := known.terrains.get(key) or known.symbols.get(key):
            return TERRAIN, terrain
        if key in known.landmarks:
            return LANDMARK, known.landmarks[key]
        if key in known.colours:
            return "colour", known.colours[key]
        if key in known.other_terrains:
            return TERRAIN, _text_of_word(word)
        if key in known.ornaments:
            return "ornament", plain
    return "unknown", _text_of_word(word)
