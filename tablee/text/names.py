"""Names as people type them: in any case, and with or without their accents, spaces and hyphens."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from rules.core.typed_text import plain

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")


def name_key(name: str) -> str:
    """A name that has no letter or digit, such as an emoji, is its own key."""
    return "".join(_WORD.findall(plain(name))) or name.strip()


def nearest_name(typed: str, names: Iterable[str]) -> str:
    """One that starts as what was typed, or else the most alike. There must be some names."""
    by_key, key = {name_key(name): name for name in names}, name_key(typed)
    starting = [one for one in by_key if key and one.startswith(key)]
    return by_key[get_close_matches(key, starting or by_key, n=1, cutoff=0)[0]]


def leading_words(text: str, most: int) -> Iterator[str]:
    """The starts of the text that end with a whole word, the longest first."""
    ends = [word.end() for word in re.finditer(r"\S+", text)][:most]
    return (text[:end] for end in reversed(ends))
