"""Translatable messages, kept as a text key and values so that each reader gets their own language."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from rules.core.model import Model


class Bilingual(Model):
    """A name in both languages, as the shipped lists give it."""

    fr: str
    en: str

    def __str__(self) -> str:
        return self.en


class CharacterRef(Model):
    """A character's id and name in a message. It stays readable after the character is deleted."""

    id: str
    name: str
    hidden: bool = False

    def __str__(self) -> str:
        return self.name


class Phrase(Model):
    key: str
    values: dict[str, "Value"] = {}

    def __str__(self) -> str:
        return self.key


Name: TypeAlias = str | Bilingual
"""What a person typed, or a shipped name."""

Text: TypeAlias = str | Bilingual | CharacterRef | Phrase
Value: TypeAlias = int | float | Text | tuple[Text, ...]

Phrase.model_rebuild()


def msg(key: str, /, **values: Value) -> Phrase:
    return Phrase.unchecked({"key": key, "values": values}) if values else _bare(key)


@lru_cache(maxsize=4096)
def _bare(key: str) -> Phrase:
    return Phrase(key=key)


def forms_of(name: Name) -> tuple[str, ...]:
    return (name,) if isinstance(name, str) else (name.fr, name.en)


def characters_in(value: Value) -> Iterator[CharacterRef]:
    match value:
        case CharacterRef():
            yield value
        case Phrase():
            for inner in value.values.values():
                yield from characters_in(inner)
        case tuple():
            for inner in value:
                yield from characters_in(inner)
