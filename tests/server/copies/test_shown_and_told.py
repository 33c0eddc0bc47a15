"""Pictures, handouts, talk and a sketch, together, through everything that moves or restores a campaign."""

import pytest

from tablee.campaign.commands.bin import RestoreRecord
from tablee.campaign.commands.notes import AddNote, DeleteNote, ShowNote
from tablee.campaign.commands.pictures import SetPortrait
from tablee.campaign.commands.sketch import AddZone, MoveToken, OpenSketch
from tablee.campaign.commands.talk import Say
from tablee.pictures import freeing
from tablee.records.sketch import Point
from tablee.records.state import RecordKind
from tablee.store.campaigns import SeatKey
from tablee.text.markdown import picture_reference
from tablee.transfer.campaign.file_format import export_campaign
from tests.evening import Person
from tests.picture_files import fetch, plain_file, upload
from tests.transfer.campaign.test_file_format import imported


def wiped(host):
    assert host.copy()
    host.wipe()
    return host


def exported(host):
    return imported(host, export_campaign(host.gate, host.gm.key))


def seated(table, name):
    (seat,) = (one.id for one in table.state.seats.values() if one.name == name)
    return Person(table, SeatKey(table.gm.key.campaign, seat))


@pytest.mark.parametrize("moved", [wiped, exported])
def test_each_reader_keeps_what_was_theirs_and_the_bin_and_undo_still_work(table, moved, monkeypatch):
    gm, anne, _ = table.gm, table.join("Anne", "ysolde"), table.join("Ben")
    face = upload(anne).id
    letter, binned, ground = (upload(gm, plain_file(colour)).id for colour in ("blue", "green", "grey"))
    contents = {id_: fetch(gm, id_) for id_ in (face, letter, binned, ground)}
    anne.do(SetPortrait(character=anne.hero, picture=face))
    for id_, picture in ("binned", binned), ("letter", letter):
        gm.do(AddNote(topic="handout", title=id_, text=picture_reference(picture)), command_id=id_)
        gm.do(ShowNote(id=id_, seat=anne.key.seat))
    gm.do(DeleteNote(id="binned")).add_foe("Wolf")
    table.start_fight()
    table.answer_everything()
    # The rest is outside the journal, and so must be noticed by itself.
    assert table.copy()
    gm.do(OpenSketch(picture=ground)).do(AddZone(name="Bridge"))
    anne.do(MoveToken(character=anne.hero, to=Point(x=0.1, y=0.2)))
    sketch = anne.view.sketch
    assert wiped(table).gm.view.sketch == sketch
    gm.do(Say(text="The key is yours.", to=anne.key.seat))
    anne.do(SetPortrait(character=anne.hero))

    after = moved(table)
    monkeypatch.setattr(freeing, "GRACE", -freeing.GRACE)
    freeing.free_pictures(after.gate.store)
    after.gm.undo(next(one for one in after.gm.seat.journal(20) if one.may_undo))
    after.gm.do(RestoreRecord(kind=RecordKind.NOTES, id="binned"))

    anne, ben = seated(after, "Anne"), seated(after, "Ben")
    assert {id_: fetch(anne, id_) for id_ in contents} == contents
    assert {id_ for id_ in contents if fetch(ben, id_)} == {face, ground}
    assert [one.note for one in anne.view.handouts.values()] == ["letter"] and not ben.view.handouts
    assert "The key is yours." in anne.journal() and "The key" not in ben.everything_seen()
    assert anne.view.sketch == ben.view.sketch == sketch
