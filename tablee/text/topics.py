"""Finding the catalogue's text keys by journal topic, or by a word in their text."""

import fnmatch
import tomllib
from enum import StrEnum
from functools import cache
from string import Formatter

from rules.core.shipped import SHIPPED
from rules.core.typed_text import plain
from tablee.text.catalogue import LANGUAGES, catalogue


class JournalTopic(StrEnum):
    FIGHTS = "fights"
    TRAVEL = "travel"
    NOTES = "notes"
    PARTY = "party"
    TALK = "talk"
    FALLS = "falls"
    GAINS = "gains"
    EVENTS = "events"
    DRAWS = "draws"
    LOOT = "loot"
    FOOD = "food"


def patterns_of(topic: JournalTopic) -> list[str]:
    files = (tomllib.loads(path.read_text(encoding="utf-8")) for path in SHIPPED.glob("*/topics.toml"))
    return [pattern for file in files for pattern in file.get(topic, ())]


@cache
def keys_about(topic: JournalTopic) -> frozenset[str]:
    keys = catalogue(LANGUAGES[0])
    return frozenset(key for pattern in patterns_of(topic) for key in fnmatch.filter(keys, pattern))


def keys_containing(word: str, language: str) -> list[str]:
    """The keys of the texts that contain this lower-case, unaccented word outside their placeholders."""
    return [key for key, text in _wordings(language).items() if word in text]


@cache
def _wordings(language: str) -> dict[str, str]:
    forms = {
        key: entry if isinstance(entry, str) else " ".join(entry.values())
        for key, entry in catalogue(language).items()
    }
    return {key: plain(" ".join(part[0] for part in Formatter().parse(text))) for key, text in forms.items()}
