"""What is stored about a hero or a foe: values by key.

A key that the game no longer has is kept and ignored, so a score that is put back finds its values again.
"""

from typing import Annotated

from pydantic import Field

from rules.games.declared.amounts import Amount
from rules.games.declared.fields import Number
from rules.games.declared.rolls import Key
from rules.world.character import Sheet

Numbers = Annotated[dict[Key, Number], Field(max_length=1000)]


class DeclaredSheet(Sheet):
    tag = "declared.sheet"

    scores: Numbers = {}
    """As chosen at creation. A score that is missing is at its start."""
    rolled: Numbers = {}
    """What the dice gave each score at creation. The player may swap them within a group."""
    raised: Numbers = {}
    """What experience and levels have added to each score."""
    fixed: dict[Key, Amount] = Field({}, max_length=300)
    """What replaces the formula of a derived value, or of a gauge's maximum."""
    harm: Numbers = {}
    """What each gauge has lost, or each track has taken. A gauge that is missing is at its start."""
    picks: dict[Key, Annotated[tuple[Key, ...], Field(max_length=500)]] = Field({}, max_length=100)
    """The chosen entries of each list. Items and conditions are the character's own."""
    bought: Numbers = {}
    """How many choices in each list were paid with experience."""
    texts: dict[Key, Annotated[str, Field(max_length=2000)]] = Field({}, max_length=100)
    level: int = Field(1, ge=1, le=100)
    levels_due: int = Field(0, ge=0, le=100)
    xp: int = Field(0, ge=0, le=10**9)
    """All that was earned."""
    xp_spent: int = Field(0, ge=0, le=10**9)


def entry_key(list_: str, entry: str) -> str:
    """The `key` of an item or of a condition that has rules."""
    return f"{list_}.{entry}"
