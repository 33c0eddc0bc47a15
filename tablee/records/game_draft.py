"""A GM's unapplied changes to a declared game."""

from pydantic import Field

from rules.core.model import Model

TEXT_LIMIT = 500_000


class Rename(Model):
    section: tuple[str, ...]
    """The path of the table that holds the key, with the keys that it has after every rename."""
    old: str
    new: str


class GameDraft(Model):
    """It is kept with the seat, outside the journal, and may hold any mistake."""

    base: str = Field(max_length=TEXT_LIMIT)
    """The campaign's game when the draft began."""
    text: str = Field(max_length=TEXT_LIMIT)
    renames: tuple[Rename, ...] = Field((), max_length=1000)
    is_applied: bool = False
    """An applied draft is kept, so that an undo gives it back."""
