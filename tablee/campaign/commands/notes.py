"""Commands that write, import and share notes."""

from pydantic import Field

from rules.core.model import without
from rules.core.phrase import Phrase, msg
from rules.core.typed_text import plain
from rules.engine.facts import Message
from tablee.campaign.commands.form_edit import FormEdit
from tablee.campaign.commands.handouts import close_handout, open_handout
from tablee.campaign.commands.record_limits import check_record_limits
from tablee.campaign.commands.unit_of_work import Command, UnitOfWork, existing
from tablee.campaign.views.notes import may_read
from tablee.records.campaign import Seat
from tablee.records.ids import new_id
from tablee.records.journal import WHISPER
from tablee.records.notes import MOST_NOTES, SHARED_SCREEN, TOPICS, CampaignNote, NoteDraft
from tablee.records.state import RecordKind, State
from tablee.text.catalogue import LANGUAGES
from tablee.text.markdown import picture_ids
from tablee.text.translator import translator_for


def _journal_note(
    uow: UnitOfWork, note: CampaignNote, phrase: Phrase, *, minor: bool, secret: bool = False
) -> None:
    """The entry is public only if the note is shown to everyone."""
    message = Message(phrase=phrase, secret=secret)
    uow.journal("lore", [message], minor=minor, secret=secret or not note.shown_to_all)


def _whisper(uow: UnitOfWork, seat: str, phrase: Phrase) -> None:
    """Writes a secret entry under the reader's seat, so they can see it. It is undone with its parent."""
    facts = [Message(phrase=phrase)]
    uow.journal(WHISPER, facts, id=new_id(), seat=seat, parent=uow.command_id, secret=True, undoable=False)


def _known_topic(uow: UnitOfWork, typed: str) -> str:
    """The topic already in use that differs only by case, accents or language, or else the new one."""
    in_use = {note.topic for note in uow.state.notes.values() if may_read(uow.seat, note)}
    known = {plain(topic): topic for topic in sorted(in_use)}
    for topic in TOPICS:
        names = (translator_for(language)(f"notes.topic.{topic}") for language in LANGUAGES)
        known |= dict.fromkeys(map(plain, (topic, *names)), topic)
    return known.get(plain(typed), typed)


def _pictures_named(note: CampaignNote) -> list[str]:
    return picture_ids(f"{note.text}\n{note.secret}") if note.markdown else []


def _save(uow: UnitOfWork, id_: str, note: CampaignNote) -> CampaignNote:
    """A player adds only pictures of their own, or a copy of a handout would outlast its taking back."""
    old, stored = uow.state.notes.get(id_), uow.store.pictures(uow.state.campaign.id)
    named_before = _pictures_named(old) if old else []

    def is_attached(picture: str) -> bool:
        if old and picture in named_before:
            return picture in old.pictures
        found = stored.find(picture)
        return found is not None and (uow.seat.is_gm or found.player == uow.seat.id)

    topic = note.topic if old and old.topic == note.topic else _known_topic(uow, note.topic)
    note = note.but(topic=topic, pictures=tuple(filter(is_attached, _pictures_named(note))))
    before = uow.state
    uow.put(RecordKind.NOTES, id_, note)
    check_record_limits(before, uow.state)
    return note


class AddNote(Command):
    """The note takes the command's id."""

    topic: str
    title: str
    text: str = ""
    secret: str = ""
    shown_to_all: bool = False
    is_handout: bool = False
    """Whether a GM's note also opens on its readers' screens."""

    def allowed(self, seat: Seat, state: State) -> bool:
        return not self.secret

    def run(self, uow: UnitOfWork) -> None:
        author = "" if uow.seat.is_gm else uow.seat.id
        written = self.model_dump(exclude={"is_handout"})
        note = _save(uow, uow.command_id, CampaignNote(**written, author=author, markdown=True))
        if self.is_handout and self.shown_to_all and uow.seat.is_gm:
            _show_to_all(uow, uow.command_id, note)
        else:
            phrase = msg("notes.added", who=uow.seat.name, title=note.title)
            _journal_note(uow, note, phrase, minor=not note.shown_to_all)


class ImportNotes(Command):
    """The notes are hidden from the players, and one undo removes them all."""

    notes: tuple[NoteDraft, ...] = Field(min_length=1, max_length=MOST_NOTES)

    def run(self, uow: UnitOfWork) -> None:
        for draft in self.notes:
            _save(uow, new_id(), CampaignNote(**dict(draft), markdown=True))
        uow.journal("lore", [Message(phrase=msg("notes.imported", count=len(self.notes)))], secret=True)


class EditNote(FormEdit):
    def allowed(self, seat: Seat, state: State) -> bool:
        return self.id not in state.notes or state.notes[self.id].is_editable_by(seat.id)

    def run(self, uow: UnitOfWork) -> None:
        old = existing(uow.state.notes, self.id)
        public = {"topic", "title", "text", "done", "markdown"}
        names = public | ({"secret", "pinned"} if uow.seat.is_gm else set())
        revised = CampaignNote.model_validate(dict(old) | self.revised(old.model_dump(include=names)))
        if (note := _save(uow, self.id, revised)) == old:
            return
        if note.done != old.done:
            phrase = msg("notes.finished" if note.done else "notes.reopened", title=note.title)
        else:
            phrase = msg("notes.revised", who=uow.seat.name, title=note.title)
        is_unseen = all(getattr(note, name) == getattr(old, name) for name in public)
        _journal_note(uow, note, phrase, minor=note.done == old.done, secret=is_unseen)


def _show_to_all(uow: UnitOfWork, id_: str, note: CampaignNote) -> None:
    """The message of a handout names its note, for `public_handout`."""
    phrase = msg("notes.shown", who=uow.seat.name, title=note.title, whom=msg("notes.everyone"))
    if uow.seat.is_gm:
        _journal_note(uow, note, msg(phrase.key, **phrase.values, handout=id_), minor=False)
        open_handout(uow, id_)
    else:
        _journal_note(uow, note, phrase, minor=False)


class OwnNoteCommand(Command):
    id: str

    def allowed(self, seat: Seat, state: State) -> bool:
        return self.id not in state.notes or state.notes[self.id].author == seat.id


class ShowNote(OwnNoteCommand):
    """Shows a note or takes it back, for one reader or (`seat=None`) for all. Taking back tells nobody.

    What a GM shows opens on the readers' screens. What a player shares only waits in their journal.
    """

    seat: str | None = None
    """A seat's id, or `SHARED_SCREEN`."""
    shown: bool = True

    def allowed(self, seat: Seat, state: State) -> bool:
        return self.seat != SHARED_SCREEN and super().allowed(seat, state)

    def run(self, uow: UnitOfWork) -> None:
        old = existing(uow.state.notes, self.id)
        if (note := self._shared(uow, old)) == old:
            return
        uow.put(RecordKind.NOTES, self.id, note)
        if self.shown and self.seat is None:
            _show_to_all(uow, self.id, note)
            return
        person = uow.state.seats.get(self.seat or "")
        whom = person.name if person else msg("notes.the_shared_screen" if self.seat else "notes.everyone")
        key = "notes.shown" if self.shown else "notes.withdrawn"
        phrase = msg(key, who=uow.seat.name, title=note.title, whom=whom)
        uow.journal("lore", [Message(phrase=phrase)], secret=True, minor=True)
        if person and not old.is_known_to(person.id):
            _whisper(uow, person.id, msg("notes.to_read", who=whom, title=note.title))
        if not self.shown:
            close_handout(uow, self.id, lambda seat: self.seat is None or not may_read(seat, note))
        elif uow.seat.is_gm:
            open_handout(uow, self.id, self.seat)

    def _shared(self, uow: UnitOfWork, note: CampaignNote) -> CampaignNote:
        if self.seat is None:
            return note.but(shown_to_all=self.shown, shown_to=note.shown_to if self.shown else {})
        if not self.shown:
            return note.but(shown_to=without(note.shown_to, self.seat))
        reader = self.seat if self.seat == SHARED_SCREEN else uow.person(self.seat).id
        return note.but(shown_to=note.shown_to | {reader: True})


class DeleteNote(OwnNoteCommand):
    def run(self, uow: UnitOfWork) -> None:
        note = existing(uow.state.notes, self.id)
        uow.put(RecordKind.NOTES, self.id, None)
        _journal_note(uow, note, msg("notes.deleted", who=uow.seat.name, title=note.title), minor=False)
        close_handout(uow, self.id)
