"""What a campaign remembers of the changes to its game."""

from pydantic import JsonValue

from rules.core.model import Model

TablePath = tuple[str, ...]
"""The keys that lead to a place in a game file, from the outermost."""


class Rename(Model):
    table: TablePath
    old: str
    new: str


class Removed(Model):
    """Something that the game no longer declares, with all that is needed to put it back."""

    path: TablePath
    position: int
    content: JsonValue
    mentions: tuple[tuple[TablePath, JsonValue], ...] = ()
    """What went with it, such as a ready-made hero's value for a score."""
