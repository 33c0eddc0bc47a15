"""Phrases, numbers and refusals as plain text. Whoever displays the result escapes it."""

import re
import warnings
from collections.abc import Callable, Mapping
from datetime import datetime, tzinfo
from fractions import Fraction
from functools import cache
from string import Formatter
from typing import Any

from babel import Locale, dates, lists, numbers

from rules.core.phrase import Bilingual, CharacterRef, Phrase, Text, Value
from rules.core.refusal import Refusal
from tablee.text.catalogue import LANGUAGES, catalogue

_VOWELS = tuple("aàâæeéèêëiîïoôœuù")
_OPENING_PLACEHOLDER = re.compile(r"(^|[.?!] )\{(\w+)\}")
_DAGGER = re.compile(r"\s†")
_STANDS_FOR_A_NAME = "ask.someone", "seat.the_gm"
"""Texts that are written in lower case, and that may begin a sentence as a name does."""


class MissingText(UserWarning):
    """A key has no text, so the key itself is displayed. Tests turn this warning into an error."""


class Translator(Formatter):
    """In a template, `{x:%}` is a chance, `{x:+}` a signed number, and `{x:de}` the French "of x".

    Without `daggers`, shipped texts and names lose their †. What a person typed is never changed.
    """

    def __init__(self, language: str, *, daggers: bool = True) -> None:
        self.language = language
        self._shipped: Callable[[str], str] = str if daggers else _without_daggers
        self._locale = Locale.parse(language)
        self._texts = catalogue(language)

    def __call__(self, key: str, /, **values: Value) -> str:
        if (entry := self._texts.get(key)) is None:
            warnings.warn(f"No {self.language} text for {key}", MissingText, stacklevel=2)
            return key
        if not isinstance(entry, str):
            count = values["count"]
            assert isinstance(count, int | float)
            entry = entry.get(self._locale.plural_form(abs(count)), entry["other"])
        entry = self._shipped(entry)
        return self.vformat(_with_openings_marked(entry), (), values) if values else entry

    def has(self, key: str) -> bool:
        return key in self._texts

    def drops_dagger(self, key: str) -> bool:
        """Whether the text states one of Tablée's own rules, and this translator leaves out its †."""
        entry = self._texts.get(key, "")
        template = entry if isinstance(entry, str) else entry["other"]
        return self._shipped(template) != template

    def of(self, text: Text) -> str:
        match text:
            case Phrase():
                return self(text.key, **text.values)
            case Bilingual():
                return self._shipped(text.fr if self.language == "fr" else text.en)
            case CharacterRef():
                return text.name
        return text

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "%":
            return self.chance(value)
        if format_spec == "de":
            name = self.of(value)
            return f"d’{name}" if name.lower().startswith(_VOWELS) else f"de {name}"
        if format_spec == "opening" and isinstance(value, Phrase) and value.key in _STANDS_FOR_A_NAME:
            name = self.of(value)
            return name[0].upper() + name[1:]
        if isinstance(value, int | float):
            return self.number(value, signed=format_spec == "+")
        if isinstance(value, tuple):
            return lists.format_list([self.of(item) for item in value], locale=self._locale)
        return self.of(value)

    def number(self, value: float, *, signed: bool = False) -> str:
        digits = str(abs(value)) if isinstance(value, int) else self._decimal(abs(value), "0.#")
        return ("−" if value < 0 and digits != "0" else "+" if signed else "") + digits

    def chance(self, chance: float | Fraction) -> str:
        """Never 0 % or 100 % unless it is."""
        if 0 < chance < 0.001:
            return self("chance.under", figure=self._decimal(0.1, "0.0"))
        if 0.999 < chance < 1:
            return self("chance.over", figure=self._decimal(99.9, "0.0"))
        return self(
            "chance.about", figure=self._decimal(100 * float(chance), "0" if 0.1 <= chance <= 0.99 else "0.#")
        )

    def _decimal(self, value: float, pattern: str) -> str:
        return numbers.format_decimal(value, pattern, locale=self._locale)

    def time(self, at: datetime, zone: tzinfo) -> str:
        return dates.format_time(at, "short", tzinfo=zone, locale=self._locale)

    def date(self, at: datetime, zone: tzinfo) -> str:
        return dates.format_datetime(at, "EEEE d MMMM y", tzinfo=zone, locale=self._locale)

    def moment(self, at: datetime, zone: tzinfo) -> str:
        day = dates.format_datetime(at, "EEE d MMM y", tzinfo=zone, locale=self._locale)
        return f"{day}, {self.time(at, zone)}"

    def refusal(self, refusal: Refusal, system: str = "") -> str:
        values: Mapping[str, Value] = refusal.values
        if "field" in values:
            values = {**values, "field": self.field(str(values["field"]), system)}
        key = f"refusal.{refusal.code}"
        if not self.has(key):
            return self.vformat(refusal.template, (), values)
        # The English message of a mistake in a game file begins with its key already.
        return (f"{values['key_path']}\u00a0: " if "key_path" in values else "") + self(key, **values)

    def event(self, system: str, event: str, labels: Mapping[str, Text] = {}) -> str:
        """`labels` are the roll's own names for its events."""
        if event in labels:
            return self.of(labels[event])
        own = f"{system}.event.{event}"
        return self(own if self.has(own) else f"event.{event}")

    def field(self, name: str, system: str) -> str:
        """What people call a model's field or a roll's parameter."""
        keys = f"{system}.field.{name}", f"{system}.parameter.{name}", f"field.{name}"
        return self(next((key for key in keys if self.has(key)), "field.value"))


@cache
def _with_openings_marked(template: str) -> str:
    """Gives the format `opening` to each placeholder that begins a sentence."""
    return _OPENING_PLACEHOLDER.sub(r"\1{\2:opening}", template)


def _without_daggers(text: str) -> str:
    return _DAGGER.sub("", text) if "†" in text else text


@cache
def translator_for(language: str, *, daggers: bool = True) -> Translator:
    return Translator(language, daggers=daggers)


def language_for(locale: str | None) -> str:
    """French for a browser that asks for it, and English for any other."""
    return next((language for language in LANGUAGES if (locale or "").lower().startswith(language)), "en")
