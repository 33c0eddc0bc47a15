"""What happened: facts for people, and changed fields for undo."""

from datetime import datetime
from enum import StrEnum

from pydantic import JsonValue

from rules.model import Frozen
from rules.play.facts import Fact
from tablee.records.state import Kind

FieldPath = tuple[str, ...]


class Step(StrEnum):
    ADD = "add"
    SET = "set"
    REMOVE = "remove"


class Change(Frozen):
    """One field, before and after. An empty path is the whole record."""

    kind: Kind
    id: str
    path: FieldPath
    step: Step
    before: JsonValue = None
    after: JsonValue = None

    @property
    def reversed(self) -> "Change":
        step = {Step.ADD: Step.REMOVE, Step.REMOVE: Step.ADD}.get(self.step, Step.SET)
        return self.but(step=step, before=self.after, after=self.before)


class Entry(Frozen):
    id: str
    number: int
    at: datetime
    day: int
    seat: str
    command: str
    parent: str | None = None
    """The entry that this one follows from."""
    facts: tuple[Fact, ...]
    changes: tuple[Change, ...] = ()
    secret: bool = False
    """For the GM and `seat` alone."""
    minor: bool = False
    vetoable: bool = False
    has_dice: bool = False
    undoable: bool = True
    undone: bool = False
