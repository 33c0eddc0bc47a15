"""Notes, as one seat may read them."""

from rules.engine.facts import Message
from tablee.records.campaign import Seat
from tablee.records.journal import Entry
from tablee.records.notes import SHARED_SCREEN, CampaignNote
from tablee.records.state import State
from tablee.text.markdown import readable_text


def may_read(seat: Seat, note: CampaignNote) -> bool:
    return seat.is_gm or note.is_known_to(SHARED_SCREEN if seat.is_display else seat.id)


def for_player(note: CampaignNote, seat: str) -> CampaignNote:
    """Removes what is the GM's and, unless `seat` wrote the note, the list of its other readers."""
    shown_to = {one: True for one in note.shown_to if seat in (one, note.author)}
    pictures = note.pictures and tuple(one for one in note.pictures if one in note.text)
    return note.but(secret="", shown_to=shown_to, pinned=False, pictures=pictures)


def note_views(state: State, seat: Seat) -> dict[str, CampaignNote]:
    return {
        id_: note if seat.is_gm else for_player(note, seat.id)
        for id_, note in state.notes.items()
        if may_read(seat, note)
    }


def searchable_text(note: CampaignNote) -> str:
    text = f"{note.text}\n{note.secret}"
    return readable_text(text) if note.markdown else text


def public_handout(entry: Entry, state: State) -> CampaignNote | None:
    """The note that a GM showed to the whole table in this entry, unless it has been taken back."""
    messages = (
        fact for fact in entry.facts if isinstance(fact, Message) and fact.phrase.key == "notes.shown"
    )
    note = state.notes.get(next((str(one.phrase.values.get("handout")) for one in messages), ""))
    return for_player(note, SHARED_SCREEN) if note and note.shown_to_all else None
