"""Journal search: the database prefilters entries, then their translated text is matched exactly."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.core.phrase import CharacterRef, Phrase, Text, Value, characters_in
from rules.core.refusal import Refusal
from rules.core.typed_text import plain
from tablee.campaign.views.journal import EntryView, JournalLine, RollLine
from tablee.records.journal import Evening
from tablee.records.state import State
from tablee.store.journal import SearchFilter
from tablee.text.topics import JournalTopic, keys_about, keys_containing
from tablee.text.translator import Translator, translator_for

MOST_TERMS = 12
LONGEST_TERM = 50

_ROLL = "check"
"""A JSON key that appears only in stored rolls."""


@dataclass(frozen=True)
class Search:
    """An entry must match every criterion that is set."""

    text: str = ""
    language: str = "en"
    who: str = ""
    """The seat that wrote the entry, or a character that it names."""
    about: JournalTopic | Literal["rolls"] | None = None
    evening: Evening | None = None

    def __post_init__(self) -> None:
        if len(self.terms) > MOST_TERMS or any(len(term) > LONGEST_TERM for term in self.terms):
            message = "A search has at most {terms} words, of {letters} letters each."
            raise Refusal("long_search", message, terms=MOST_TERMS, letters=LONGEST_TERM)

    @cached_property
    def terms(self) -> list[str]:
        """The words and numbers of the query, without punctuation."""
        return re.findall(r"[^\W_]+", plain(self.text))

    @property
    def narrows(self) -> bool:
        return bool(self.terms or self.who or self.about or self.evening)

    def filters(self, state: State) -> list[SearchFilter]:
        # The "and" that ends a list is added when formatting, so the database cannot match it.
        conjunction = plain(translator_for(self.language).format_field(("", ""), ""))
        filters = [self._term_filter(term, state) for term in self.terms if term not in conjunction]
        if self.who:
            filters.append(SearchFilter(names=[self.who], seats=[self.who]))
        if self.about:
            filters.append(
                SearchFilter(names=[_ROLL] if self.about == "rolls" else sorted(keys_about(self.about)))
            )
        return filters

    def _term_filter(self, term: str, state: State) -> SearchFilter:
        keys = keys_containing(term, self.language)
        events = [key.rpartition(".")[2] for key in keys if ".event." in f".{key}"]
        seats = [seat.id for seat in state.seats.values() if term in plain(seat.name)]
        return SearchFilter([*keys, *events, *([_ROLL] if "failure" in events else [])], seats, term)

    def finds(self, entry: EntryView) -> bool:
        if self.evening and not self.evening.start <= entry.at <= self.evening.end:
            return False
        if self.who not in ("", entry.seat) and all(who.id != self.who for who in named(entry)):
            return False
        if self.about and not any(_is_about(line, self.about) for line in entry.lines):
            return False
        if not (terms := self.terms):
            return True
        translator = translator_for(self.language)
        texts = (translator.of(text) for line in entry.lines for text in _texts_of(line, translator))
        whole = plain("\n".join([entry.author, *texts]))
        return all(term in whole for term in terms)


def named(entry: EntryView) -> Iterator[CharacterRef]:
    return (who for line in entry.lines for who in characters_in(_subject(line)))


def _subject(line: JournalLine) -> Value:
    return (line.who or "", line.title) if isinstance(line, RollLine) else line.phrase


def _parts(value: Value) -> Iterator[Value]:
    yield value
    if isinstance(value, Phrase | tuple):
        for inner in value.values.values() if isinstance(value, Phrase) else value:
            yield from _parts(inner)


def _is_about(line: JournalLine, about: JournalTopic | Literal["rolls"]) -> bool:
    if about == "rolls":
        return isinstance(line, RollLine)
    return any(isinstance(part, Phrase) and part.key in keys_about(about) for part in _parts(_subject(line)))


def _texts_of(line: JournalLine, translator: Translator) -> list[Text]:
    if not isinstance(line, RollLine):
        return [line.phrase]
    labels = (modifier.label for modifier in line.modifiers)
    return [line.who or "", line.title, str(line.value), *line.outcome(translator), *labels]
