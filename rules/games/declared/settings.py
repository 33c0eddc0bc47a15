"""A campaign's settings, which hold the game's file."""

from functools import lru_cache
from typing import Annotated, Self

from pydantic import AfterValidator

from rules.engine.context import ActionContext
from rules.games.declared.declaration import Declaration
from rules.games.declared.game_file import read_game, write_game
from rules.games.declared.history import Removed, Rename
from rules.world.world import Settings


def _playable(source: str) -> str:
    read_game(source)
    return source


@lru_cache(maxsize=64)
def _without_secrets(source: str) -> str:
    return write_game(read_game(source).but(foes={}))


class DeclaredSettings(Settings):
    tag = "declared.settings"

    source: Annotated[str, AfterValidator(_playable)] = 'name = "?"'
    """The text of the file. As one value, it keeps its comments and its order, and changes in one step."""
    renames: tuple[Rename, ...] = ()
    """Every change of key so far, for what was stored before it."""
    removed: tuple[Removed, ...] = ()
    """What the game has lost, the latest first."""

    @property
    def game(self) -> Declaration:
        return read_game(self.source)

    def public(self) -> Self:
        """Without the foes, nor the author's comments."""
        return self.but(source=_without_secrets(self.source), renames=(), removed=())


DeclaredContext = ActionContext[DeclaredSettings]
