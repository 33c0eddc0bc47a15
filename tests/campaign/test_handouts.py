import pytest

from rules.core.refusal import Refusal
from tablee.campaign.commands.bin import RestoreRecord
from tablee.campaign.commands.handouts import CloseHandout, PutAway, ShowAgain
from tablee.campaign.commands.notes import AddNote, DeleteNote, ShowNote
from tablee.campaign.views.notes import public_handout
from tablee.records.notes import SHARED_SCREEN
from tablee.records.state import RecordKind
from tablee.text.markdown import picture_reference
from tablee.transfer.campaign.file_format import export_campaign, import_campaign
from tests.campaign.test_notes import revise
from tests.picture_files import fetch, plain_file, upload
from tests.rights.people import open_display


@pytest.fixture
def display(table):
    return open_display(table)


@pytest.fixture
def picture(table):
    """It is in the GM's hidden note, `letter`."""
    id_ = upload(table.gm).id
    text = f"Come at dusk.\n\n{picture_reference(id_)}"
    table.gm.do(AddNote(topic="handout", title="A letter", text=text, secret="Forged"), command_id="letter")
    return id_


def in_front_of(*people):
    return [handout.note if (handout := one.view.handouts.get(one.key.seat)) else None for one in people]


def close(person, handout=None):
    person.do(CloseHandout(showing=(handout or person.view.handouts[person.key.seat]).showing))


def test_showing_to_the_table_opens_on_every_screen_but_the_gms(table, anne, ben, display, picture):
    table.gm.do(ShowNote(id="letter"))
    table.restart()
    assert in_front_of(anne, ben, display, table.gm) == ["letter", "letter", "letter", None]
    assert list(anne.view.handouts) == [anne.key.seat]
    assert fetch(display, picture)


def test_the_shared_screen_shows_a_private_handout_only_when_chosen(table, anne, ben, display, picture):
    versions = ben.view.version, display.view.version
    table.gm.do(ShowNote(id="letter", seat=anne.key.seat)).do(ShowAgain(id="letter"))
    assert in_front_of(anne, ben, display) == ["letter", None, None]
    assert [bool(fetch(one, picture)) for one in (anne, ben, display)] == [True, False, False]
    close(anne)
    assert (ben.view.version, display.view.version) == versions
    table.gm.do(ShowNote(id="letter", seat=SHARED_SCREEN))
    assert in_front_of(anne, ben, display) == [None, None, "letter"]


def test_a_closed_handout_stays_in_the_journal_and_can_be_shown_again(table, anne, ben, picture):
    table.gm.do(ShowNote(id="letter"))
    first = anne.view.handouts[anne.key.seat]
    close(anne)
    assert in_front_of(anne, ben) == [None, "letter"]
    table.gm.do(ShowAgain(id="letter"))
    close(anne, first)
    assert in_front_of(anne) == ["letter"]
    table.gm.do(PutAway(id="letter"))
    assert in_front_of(anne, ben) == [None, None]
    assert "Come at dusk" in anne.view.notes["letter"].text
    assert import_campaign(table.gate, export_campaign(table.gate, table.gm.key))


@pytest.mark.parametrize("command", [ShowNote(id="letter", shown=False), DeleteNote(id="letter"), None])
def test_taking_back_closes_it_and_stops_its_text_and_picture(table, anne, ben, picture, command):
    table.gm.do(ShowNote(id="letter", seat=anne.key.seat))
    copy = AddNote(topic="other", title="A copy", text=picture_reference(picture), shown_to_all=True)
    anne.do(copy, command_id="copy")
    shown = next(entry for entry in table.gm.seat.journal(9) if entry.minor)
    table.gm.do(revise("copy", "title", "A copy", "Anne's copy"))
    table.gm.do(command) if command else table.gm.undo(shown)
    assert in_front_of(anne) == [None]
    assert "dusk" not in anne.everything_seen()
    assert (fetch(anne, picture), fetch(ben, picture)) == (None, None)


def test_a_handout_restored_from_the_bin_does_not_open_by_itself(table, anne, picture):
    table.gm.do(ShowNote(id="letter")).do(DeleteNote(id="letter"))
    table.gm.do(RestoreRecord(kind=RecordKind.NOTES, id="letter"))
    assert in_front_of(anne) == [None]
    assert fetch(anne, picture)


def test_a_picture_in_the_gms_part_and_a_pin_stay_with_the_gm(table, anne, picture):
    table.gm.do(ShowNote(id="letter"))
    hidden, version = upload(table.gm, plain_file("blue")).id, anne.view.version
    table.gm.do(revise("letter", "secret", "Forged", picture_reference(hidden)))
    table.gm.do(revise("letter", "pinned", False, True))
    assert table.gm.view.notes["letter"].pictures == (picture, hidden)
    assert (anne.view.version, fetch(anne, hidden)) == (version, None)


def test_what_a_player_shares_opens_on_no_screen(table, anne, ben, display):
    sketch = upload(anne).id
    note = AddNote(topic="place", title="Our camp", text=picture_reference(sketch))
    anne.do(note, command_id="camp").do(ShowNote(id="camp", seat=ben.key.seat)).do(ShowNote(id="camp"))
    anne.do(note.but(shown_to_all=True, is_handout=True))
    assert in_front_of(ben, display) == [None, None]
    assert fetch(ben, sketch)
    with pytest.raises(Refusal, match="cannot do that"):
        anne.do(ShowNote(id="camp", seat=SHARED_SCREEN))


def test_only_what_the_whole_table_may_still_see_is_a_public_handout(table, anne, picture):
    def public():
        entries = table.gate.snapshot(table.gm.key.campaign).recent
        return [note for entry in entries if (note := public_handout(entry, table.state))]

    table.gm.do(ShowNote(id="letter", seat=anne.key.seat))
    assert public() == []
    table.gm.do(ShowNote(id="letter")).do(ShowAgain(id="letter"))
    assert [(note.title, note.secret, note.pictures) for note in public()] == [("A letter", "", (picture,))]
    table.gm.do(ShowNote(id="letter", shown=False))
    assert public() == []
