"""Notes: people, places, quests, play aids and handouts."""

from enum import StrEnum
from typing import Annotated

from pydantic import StringConstraints

from rules.core.model import Model
from rules.core.typed_text import ProperName

MOST_NOTES = 2000
TEXT_LIMIT = 200_000
ALL_TEXTS_LIMIT = 10_000_000

SHARED_SCREEN = "shared-screen"
"""Stands for the shared screen among a note's readers, whichever seat it has."""

LongText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=TEXT_LIMIT)]


class NoteTopic(StrEnum):
    PERSON = "person"
    PLACE = "place"
    QUEST = "quest"


HANDOUT_TOPIC, OTHER_TOPIC = "handout", "other"
TOPICS = (*map(str, NoteTopic), "rule", HANDOUT_TOPIC, OTHER_TOPIC)
"""The topics that are offered, and translated. Any other is shown as it was typed."""


class NoteDraft(Model):
    topic: ProperName
    title: ProperName
    text: LongText = ""
    secret: LongText = ""
    """Visible only to GMs, even when the note is shared."""


class CampaignNote(NoteDraft):
    author: str = ""
    """The id of a player's seat, or empty for a note that belongs to the GMs."""
    shown_to_all: bool = False
    shown_to: dict[str, bool] = {}
    """By seat."""
    done: bool = False
    markdown: bool = False
    """False for the notes of earlier releases, which are plain text."""
    pinned: bool = False
    """To the GMs' screen."""
    pictures: tuple[str, ...] = ()
    """The ids of those that it may show. A reference to any other shows nothing."""

    def is_known_to(self, seat: str) -> bool:
        return self.shown_to_all or seat == self.author or self.shown_to.get(seat, False)

    def is_editable_by(self, seat: str) -> bool:
        """Anyone who can read a player's note may edit it."""
        return bool(self.author) and self.is_known_to(seat)
