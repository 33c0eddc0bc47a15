"""The kinds of value in a game file. Their markers tell a form what a string stands for."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rules.core.phrase import Bilingual, Name
from rules.core.refusal import Refusal
from rules.core.typed_text import NAME_LIMIT, NOTE_LIMIT

LARGEST = 10**6
"""No number on a sheet goes past this, either way."""


@dataclass(frozen=True)
class KeyOf:
    """Marks a string as a key of one of these tables of the file."""

    tables: tuple[Literal["groups", "scores", "derived", "gauges", "texts", "lists", "rolls", "actions"], ...]


@dataclass(frozen=True)
class ConditionKey:
    """Marks a string as the key of an entry in a list of conditions."""


@dataclass(frozen=True)
class LongText:
    """Marks a text that may have several lines."""


def _text_up_to(limit: int) -> BeforeValidator:
    def check(text: Any) -> Any:
        forms = dict(text) if isinstance(text, dict | Bilingual) else {"fr": text, "en": text}
        if not forms.keys() <= {"fr", "en"} or not all(isinstance(form, str) for form in forms.values()):
            message = "Give a text in quotes, or one for each of fr and en."
            raise Refusal("declared.not_a_text", message)
        if max(map(len, forms.values()), default=0) > limit:
            raise Refusal("declared.long_text", "This text has more than {limit} characters.", limit=limit)
        written = [form for form in forms.values() if form.strip()]
        # A text that is not translated yet serves for both languages.
        return text if len(written) == 2 else "".join(written)

    return BeforeValidator(check)


def _on_one_line(name: Name) -> Name:
    if isinstance(name, str):
        return " ".join(name.split())
    return Bilingual(fr=" ".join(name.fr.split()), en=" ".join(name.en.split()))


ShortName = Annotated[Name, _text_up_to(NAME_LIMIT), AfterValidator(_on_one_line)]
Description = Annotated[Name, _text_up_to(NOTE_LIMIT), LongText()]
RulesText = Annotated[Name, _text_up_to(5 * NOTE_LIMIT), LongText()]
Number = Annotated[int, Field(ge=-LARGEST, le=LARGEST, strict=True)]

GroupKey = Annotated[str, KeyOf(("groups",))]
ScoreKey = Annotated[str, KeyOf(("scores",))]
GaugeKey = Annotated[str, KeyOf(("gauges",))]
TextKey = Annotated[str, KeyOf(("texts",))]
ListKey = Annotated[str, KeyOf(("lists",))]
RollKey = Annotated[str, KeyOf(("rolls",))]
ActionKey = Annotated[str, KeyOf(("rolls", "actions"))]
ChoiceKey = Annotated[str, KeyOf(("groups", "lists"))]
ValueKey = Annotated[str, KeyOf(("scores", "derived", "gauges"))]


def name_or_key(name: Name | None, key: str) -> Name:
    """What has no name is called by its key: `sleight_of_hand` reads "Sleight of hand"."""
    words = key.replace("_", " ").strip() or key
    return name or words[:1].upper() + words[1:]
