"""Validated types for text that users enter."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from rules.core.phrase import Name
from rules.core.refusal import Refusal, broken_character

NAME_LIMIT = 80
LINE_LIMIT = 300
NOTE_LIMIT = 10_000

_SPELLINGS = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def check_characters(text: str) -> str:
    """Refuse half of a surrogate pair, which no database, file or terminal can hold."""
    if _SURROGATE.search(text):
        raise broken_character()
    return text


def plain(text: str) -> str:
    """The form in which words are compared: in lower case, and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_SPELLINGS))
    return letters if letters.isascii() else "".join(one for one in letters if not unicodedata.combining(one))


def _check_name(name: Name) -> Name:
    if not isinstance(name, str):
        return name
    name = " ".join(check_characters(name).split())
    if not any(letter.isprintable() for letter in name):
        raise Refusal("empty_name", "A name is needed.")
    if len(name) > NAME_LIMIT:
        raise Refusal("long_name", "A name has at most {limit} characters.", limit=NAME_LIMIT)
    return name


ProperName = Annotated[str, AfterValidator(_check_name)]
Label = Annotated[Name, AfterValidator(_check_name)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LINE_LIMIT)]
Note = Annotated[str, StringConstraints(strip_whitespace=True, max_length=NOTE_LIMIT)]
