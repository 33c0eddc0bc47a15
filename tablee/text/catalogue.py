"""The texts of one language: those of `data/text/`, and those that each game brings."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from rules.core.shipped import SHIPPED

LANGUAGE_NAMES = {"fr": "Français", "en": "English"}
LANGUAGES = tuple(LANGUAGE_NAMES)

Entry = str | Mapping[str, str]
"""A template, or one for each plural form of its `count`."""


@cache
def catalogue(language: str) -> Mapping[str, Entry]:
    texts: dict[str, Entry] = {}
    for path in sorted([*SHIPPED.glob(f"text/{language}/*.toml"), *SHIPPED.glob(f"*/text.{language}.toml")]):
        for key, entry in _flatten(tomllib.loads(path.read_text(encoding="utf-8"))):
            if texts.setdefault(key, entry) is not entry:
                raise ValueError(f"{path.name} defines {key} a second time")
    return texts


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Entry]]:
    for name, value in table.items():
        if isinstance(value, str) or set(value) == {"one", "other"}:
            yield prefix + name, value
        else:
            yield from _flatten(value, f"{prefix}{name}.")
