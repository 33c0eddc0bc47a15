"""Journal records: facts for people to read, and field changes for undo."""

from datetime import datetime
from enum import StrEnum
from math import sqrt

from pydantic import JsonValue

from rules.core.model import Model
from rules.engine.facts import Fact, RollReport
from tablee.records.state import RecordKind, State

FieldPath = tuple[str, ...]

WHISPER = "whisper"
"""The `command` of an entry in which the app tells one seat something."""
TALK = "talk"
"""The `command` of an entry that someone said or whispered."""


class ChangeKind(StrEnum):
    ADD = "add"
    SET = "set"
    REMOVE = "remove"


class Change(Model):
    """One field, before and after. An empty path is the whole record."""

    kind: RecordKind
    id: str
    path: FieldPath
    step: ChangeKind
    before: JsonValue = None
    after: JsonValue = None

    @property
    def reversed(self) -> "Change":
        opposites = {ChangeKind.ADD: ChangeKind.REMOVE, ChangeKind.REMOVE: ChangeKind.ADD}
        return self.but(step=opposites.get(self.step, self.step), before=self.after, after=self.before)


class Entry(Model):
    id: str
    number: int
    at: datetime
    day: int
    seat: str
    command: str
    parent: str | None = None
    """The entry of which this one is a follow-up."""
    facts: tuple[Fact, ...]
    changes: tuple[Change, ...] = ()
    secret: bool = False
    """Visible only to GMs, to `seat`, and to the `reader` of a whisper."""
    minor: bool = False
    vetoable: bool = False
    has_dice: bool = False
    undoable: bool = True
    undone: bool = False

    @property
    def is_signed(self) -> bool:
        """Whether `seat` is the author. If not, it only says who may read the entry."""
        return not (self.secret and self.command in (WHISPER, "undo"))


def success_of(roll: RollReport) -> bool | None:
    """`None` for a roll that neither succeeds nor fails."""
    return "success" in roll.events if roll.check.judged and roll.check.roll.can_succeed else None


def player_of(roll: RollReport, author: str, state: State) -> str:
    """The seat that a roll counts for. A defence counts for the defender, not for the entry's author."""
    if roll.player or roll.who is None:
        return roll.player or author
    character = state.characters.get(roll.who.id)
    player = state.player_of(character) if character else None
    return player.id if player else next(seat.id for seat in state.seats.values() if seat.is_gm)


class Evening(Model):
    """A play session: a run of entries with no long gap between them."""

    start: datetime
    end: datetime
    has_dice: bool


class LuckVerdict(StrEnum):
    UNKNOWN = "unknown"
    ORDINARY = "ordinary"
    LUCKY = "lucky"
    UNLUCKY = "unlucky"


class Luck(Model):
    """One player's actual and expected successes, over the rolls whose outcome was uncertain."""

    player: str
    rolls: int
    successes: int
    expected: float
    variance: float

    @property
    def margin(self) -> float:
        """Half the width of the 95 % interval around `expected`, with a continuity correction."""
        return 1.96 * sqrt(self.variance) + 0.5

    @property
    def verdict(self) -> LuckVerdict:
        # Below this variance, the normal approximation behind `margin` does not hold.
        if self.variance < 1:
            return LuckVerdict.UNKNOWN
        if abs(self.successes - self.expected) <= self.margin:
            return LuckVerdict.ORDINARY
        return LuckVerdict.LUCKY if self.successes > self.expected else LuckVerdict.UNLUCKY
