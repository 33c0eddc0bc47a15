"""Notes on people, places and quests."""

from enum import StrEnum

from rules.core.model import Model
from rules.core.typed_text import Note, ProperName

MOST_NOTES = 2000


class NoteTopic(StrEnum):
    PERSON = "person"
    PLACE = "place"
    QUEST = "quest"


class CampaignNote(Model):
    topic: NoteTopic
    title: ProperName
    text: Note = ""
    secret: Note = ""
    """Visible only to GMs, even when the note is shared."""
    author: str = ""
    """The id of a player's seat, or empty for a note that belongs to the GMs."""
    shown_to_all: bool = False
    shown_to: dict[str, bool] = {}
    """By seat."""
    done: bool = False
    markdown: bool = False
    pinned: bool = False
    pictures: tuple[str, ...] = ()

    def is_known_to(self, seat: str) -> bool:
        return self.shown_to_all or seat == self.author or self.shown_to.get(seat, False)

    def is_editable_by(self, seat: str) -> bool:
        """Anyone who can read a player's note may edit it."""
        return bool(self.author) and self.is_known_to(seat)
