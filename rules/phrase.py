"""Things to be said, kept as keys and values so that each reader gets them in their own language."""

from typing import TypeAlias

from rules.model import Frozen


class Bilingual(Frozen):
    """A name from the shipped lists."""

    fr: str
    en: str


class Who(Frozen):
    """A character as a fact names them, which outlives the character."""

    id: str
    name: str


class Phrase(Frozen):
    key: str
    values: dict[str, "Value"] = {}


Name: TypeAlias = str | Bilingual
"""What a person typed, or a shipped name."""

Text: TypeAlias = str | Bilingual | Who | Phrase
Value: TypeAlias = int | float | Text | tuple[Text, ...]

Phrase.model_rebuild()


def say(key: str, /, **values: Value) -> Phrase:
    return Phrase.model_construct(key=key, values=values)
