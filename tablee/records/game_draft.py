"""A GM's unapplied changes to a declared game."""

from pydantic import Field

from rules.core.model import Model
from rules.games.declared.history import Rename, TablePath
from rules.games.declared.settings import DeclaredSettings

TEXT_LIMIT = 500_000


class GameDraft(Model):
    """It is kept with the seat, outside the journal, and may hold any mistake."""

    base: str = Field(max_length=TEXT_LIMIT)
    """The campaign's game when the draft began."""
    earlier_renames: int = 0
    """How many renames the campaign then had."""
    text: str = Field(max_length=TEXT_LIMIT)
    renames: tuple[Rename, ...] = Field((), max_length=1000)
    dropped: tuple[TablePath, ...] = Field((), max_length=5000)
    """What the GM has said is removed, and not renamed."""
    is_applied: bool = False
    """An applied draft is kept, so that an undo gives it back."""

    @property
    def has_changes(self) -> bool:
        return self.text != self.base


def working_draft(kept: GameDraft | None, settings: DeclaredSettings) -> GameDraft:
    """The GM's draft if there is one, or else a new one."""
    if kept and kept.has_changes and (not kept.is_applied or kept.base == settings.source):
        return kept
    return GameDraft(base=settings.source, earlier_renames=len(settings.renames), text=settings.source)
