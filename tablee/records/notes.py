"""What a campaign remembers about people, places and quests."""

from enum import StrEnum

from rules.model import Frozen
from rules.typed import Note, ProperName


class Topic(StrEnum):
    PERSON = "person"
    PLACE = "place"
    QUEST = "quest"


class Lore(Frozen):
    topic: Topic
    title: ProperName
    text: Note = ""
    secret: Note = ""
    """For the GM alone, whoever is shown the rest."""
    author: str
    shown_to_all: bool = False
    shown_to: dict[str, bool] = {}
    """By seat."""
    done: bool = False
