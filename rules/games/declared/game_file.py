"""Reads and writes a game's TOML file."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomlkit
from charset_normalizer import from_bytes
from tomlkit.items import Item

from rules.core.refusal import Refusal, file_too_big
from rules.core.typed_text import check_characters
from rules.dice.parameters import quoted
from rules.games.declared.consistency import Mistake, dotted
from rules.games.declared.declaration import VERSION, Declaration
from rules.games.declared.mistakes import checked

SIZE_LIMIT = 300_000
MOST_DOTS = 20
"""In a key such as `a.b.c`, whose cost to tomllib grows with the square of its length."""

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_LONG_KEY = re.compile(
    rf"""^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MOST_DOTS}}}""", re.M
)
_LINE_WIDTH = 110


def read_file(path: str | Path) -> Declaration:
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(2 * SIZE_LIMIT + 1)
    except (OSError, ValueError):
        raise Refusal("declared.no_file", "The file '{path}' cannot be opened.", path=str(path)) from None
    return read_game(text_of(content))


def text_of(content: bytes) -> str:
    if len(content) > 2 * SIZE_LIMIT:
        raise file_too_big(SIZE_LIMIT)
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        raise Refusal("declared.not_a_game", "This is not a game file. A game is a text file in TOML.")
    return str(match)


@lru_cache(maxsize=64)
def read_game(source: str) -> Declaration:
    game, mistakes = checked(tables_of(source))
    if game is None or mistakes:
        raise refusal_of(mistakes[0])
    return game


def refusal_of(mistake: Mistake) -> Refusal:
    """The mistake's cause, after the key at which it is."""
    cause, path = mistake.refusal, dotted(mistake.path)
    return type(cause)(cause.code, f"{{key_path}}: {cause.template}", key_path=path, **cause.values)


def tables_of(source: str) -> dict[str, Any]:
    """The file as plain dictionaries, checked for nothing but its syntax."""
    if len(check_characters(source)) > SIZE_LIMIT:
        raise file_too_big(SIZE_LIMIT)
    source = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff")))
    try:
        if not _LONG_KEY.search(source):
            return tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        raise _bad_syntax(source, str(error)) from None
    except (RecursionError, ValueError):
        pass
    raise Refusal(
        "declared.too_deep", "This file has a number too long, or tables nested too deep, for a game."
    )


def _bad_syntax(source: str, error: str) -> Refusal:
    lines = source.rstrip("\n").split("\n")
    found = re.search(r"line (\d+), column (\d+)", error)
    line = min(int(found[1]), len(lines)) if found else len(lines)
    text, after = quoted(lines[line - 1]), lines[line - 1][int(found[2]) - 1 :] if found else ""
    if error.startswith(("Cannot", "Duplicate")):
        message = "Line {line} gives a key or a table a second time: {text}"
        return Refusal("declared.given_twice", message, line=line, text=text)
    if after[:1] in tuple("“”„‘’«\u00a0\u202f") or "”" in after:
        message = 'Line {line} has curly quotes or a non-breaking space. Use " and plain spaces: {text}'
        return Refusal("declared.curly_quotes", message, line=line, text=text)
    if after[:1].isalpha() and not after[:1].isascii():
        message = "Line {line} has an accent outside quotes. Put that key or text in quotes: {text}"
        return Refusal("declared.bare_accent", message, line=line, text=text)
    message = (
        "Line {line} cannot be read. Check its quotes, brackets and commas; a formula goes in quotes: {text}"
    )
    return Refusal("declared.bad_syntax", message, line=line, text=text)


def write_game(game: Declaration) -> str:
    return write_tables({"version": VERSION} | game.model_dump(mode="json", exclude_defaults=True))


def write_tables(tables: Mapping[str, Any]) -> str:
    """Writes any plain dictionaries, even a draft with mistakes. Every table keeps the order of its keys."""
    return "".join(_section((), tables)).lstrip("\n")


def _section(path: tuple[str, ...], table: Mapping[str, Any]) -> list[str]:
    values = {key: value for key, value in table.items() if value is not None}
    lines = {key: f"{_key(key)} = {_inline(value).as_string()}\n" for key, value in values.items()}
    tables = [
        key for key, value in values.items() if isinstance(value, Mapping) and value.keys() != {"fr", "en"}
    ]
    apart = [key for key in tables if not path or len(lines[key]) > _LINE_WIDTH]
    if apart and len(tables) == len(values):
        # A line cannot follow a section, and the order of named things matters.
        apart = tables
    own = [line for key, line in lines.items() if key not in apart]
    header = [f"\n[{'.'.join(map(_key, path))}]\n"] if path and (own or not apart) else []
    return [*header, *own, *(line for key in apart for line in _section((*path, key), values[key]))]


def _key(key: str) -> str:
    return tomlkit.key(key).as_string()


def _inline(value: Any) -> Item:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(one) for key, one in value.items() if one is not None})
        return table
    if isinstance(value, str):
        return tomlkit.string(value, multiline="\n" in value.strip("\n") and not value.startswith("\n"))
    item: Item = tomlkit.item(list(value) if isinstance(value, tuple) else value)
    return item
