"""Setting fields by hand, and writing in the journal."""

from typing import Any

from pydantic import Field, JsonValue

from rules.character import Status
from rules.hexes import Sight
from rules.model import Frozen
from rules.phrase import Phrase, Text, say
from rules.play.facts import Told
from rules.refusal import edited_meanwhile, gone, not_allowed
from rules.typed import Note
from tablee.campaign.changes import Outdated, applied
from tablee.campaign.work import Command, Work, plays
from tablee.records.campaign import Seat
from tablee.records.journal import Change, FieldPath, Step
from tablee.records.state import Kind, State

_PLAYERS_EDIT = {
    Kind.CHARACTERS: {"name", "notes", "sheet", "items", "money"},
    Kind.HEXES: {"name", "notes", "cards"},
    Kind.PARTIES: {"stash", "money", "rations"},
    Kind.SEATS: {"shortcuts"},
}
_GM_ALSO_EDITS = {
    Kind.CHARACTERS: {"excused", "health_shown", "defence_hidden"},
    Kind.HEXES: {"terrain", "landmark", "sight", "secret"},
    Kind.PARTIES: {"day", "moves", "peril", "stores"},
    Kind.MAPS: {"name", "ways"},
    Kind.CAMPAIGNS: {"name", "settings", "bestiary", "encounters"},
}
_GM_ONLY_FIELDS = {"secret", "bestiary", "encounters"}


class FieldEdit(Frozen):
    """`before` is what the person saw, so that they cannot overwrite what they did not."""

    path: FieldPath = Field(min_length=1)
    step: Step = Step.SET
    before: JsonValue = None
    after: JsonValue = None
    label: Text
    reads: Text | None = None
    """The new value in words, where it is a key."""

    def phrase(self, subject: Text) -> Phrase:
        values: dict[str, Any] = {"subject": subject, "label": self.label}
        if self.step is not Step.SET:
            return say(f"edit.{self.step}", **values)
        if isinstance(self.after, bool):
            return say("edit.on" if self.after else "edit.off", **values)
        if self.reads:
            return say("edit.now", reads=self.reads, **values)
        if isinstance(self.before, int) and isinstance(self.after, int):
            return say("edit.number", before=self.before, after=self.after, **values)
        return say("edit.text", **values)


class Edit(Command):
    kind: Kind
    id: str
    edits: tuple[FieldEdit, ...]

    @property
    def _fields(self) -> set[str]:
        return {edit.path[0] for edit in self.edits}

    def allowed(self, seat: Seat, state: State) -> bool:
        if not self._fields <= _PLAYERS_EDIT.get(self.kind, set()):
            return False
        match self.kind:
            case Kind.CHARACTERS:
                return plays(seat, state, self.id)
            case Kind.HEXES:
                return self.id in state.hexes and state.hexes[self.id].sight is Sight.VISITED
            case Kind.SEATS:
                return self.id == seat.id
        return True

    def run(self, work: Work) -> None:
        if not self._fields <= _PLAYERS_EDIT.get(self.kind, set()) | _GM_ALSO_EDITS.get(self.kind, set()):
            raise not_allowed()
        if self.id not in work.state.of(self.kind):
            raise gone()
        before = work.state
        changes = [
            Change(
                kind=self.kind,
                id=self.id,
                path=edit.path,
                step=edit.step,
                before=edit.before,
                after=edit.after,
            )
            for edit in self.edits
        ]
        try:
            work.state = applied(before, changes)
        except Outdated as outdated:
            label = self.edits[changes.index(outdated.change)].label
            raise edited_meanwhile(label) from None
        if any(work.state.changed_since(before)) and (subject := self._subject(work.state)):
            unseen = self._is_unseen(work.state)
            facts = (
                Told(phrase=edit.phrase(subject), secret=unseen or edit.path[0] in _GM_ONLY_FIELDS)
                for edit in self.edits
            )
            work.journal("edit", facts, minor=self.kind is not Kind.CHARACTERS)

    def _subject(self, state: State) -> Text | None:
        """`None` for what is nobody else's business: a draft, a seat's own settings."""
        match self.kind:
            case Kind.CHARACTERS:
                character = state.characters[self.id]
                return None if character.status is Status.DRAFT else character.who
            case Kind.HEXES:
                return say("edit.hex", hex=state.hexes[self.id].spot.label)
            case Kind.SEATS:
                return None
        return say(f"edit.{self.kind}")

    def _is_unseen(self, state: State) -> bool:
        if self.kind is Kind.HEXES:
            return state.hexes[self.id].sight is not Sight.VISITED
        if self.kind is Kind.CHARACTERS:
            return not state.characters[self.id].is_hero
        return self.kind is Kind.MAPS


class WriteNote(Command):
    text: Note = Field(min_length=1)
    secret: bool = False

    def allowed(self, seat: Seat, state: State) -> bool:
        return True

    def run(self, work: Work) -> None:
        work.journal("note", [Told(phrase=say("journal.note", text=self.text))], secret=self.secret)
