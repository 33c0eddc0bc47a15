from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random

import pytest

from rules.actions.characters import RemoveCharacter
from rules.core.refusal import Refusal
from tablee.campaign.commands.bin import RestoreRecord
from tablee.campaign.commands.editing import WriteNote
from tablee.campaign.commands.pictures import ErasePictures, SetPortrait
from tablee.campaign.gate import Gate
from tablee.pictures import freeing, storing
from tablee.pictures.encoding import MAP, MOST_STORED_BYTES, decoded
from tablee.pictures.freeing import free_pictures
from tablee.pictures.serving import picture_for
from tablee.store.backups import Reason
from tablee.store.pictures import PART_BYTES
from tests.picture_files import fetch, file_of, noise, stored_ids, upload
from tests.rights.people import open_display


def with_portrait(person, hero):
    person.do(SetPortrait(character=hero, picture=(picture := upload(person).id)))
    return picture


def test_a_picture_outlives_a_restart_is_in_backups_and_goes_with_its_campaign(table):
    picture = upload(table.gm, file_of(noise(1)), MAP).id
    table.restart()
    assert decoded(content := fetch(table.gm, picture)).tobytes() == noise(1).tobytes()
    backup = Gate(table.gate.store.database.back_up(Reason.MANUAL))
    assert picture_for(backup, table.gm.key, picture) == content
    backup.store.close()
    table.gate.erase(table.gm.key.campaign)
    assert not table.gate.store.database.select("pictures")


@pytest.mark.parametrize("size", [1, PART_BYTES - 1, PART_BYTES, PART_BYTES + 1, 3 * PART_BYTES])
def test_bytes_of_any_length_come_back_whole(table, size):
    pictures, content = table.gate.store.pictures(table.gm.key.campaign), noise(1).tobytes()[:size]
    pictures.add(pictures.find(upload(table.gm).id).but(id="other", size=size), content)
    assert pictures.content("other") == content


def test_the_heaviest_picture_is_stored_and_read_in_little_memory(table):
    pictures, content = (
        table.gate.store.pictures(table.gm.key.campaign),
        Random(1).randbytes(MOST_STORED_BYTES),
    )
    with table.gate.store.database.transaction() as transaction:
        transaction.execute("SET memory_limit = '300MB'")
    pictures.add(pictures.find(upload(table.gm).id).but(id="heavy", size=len(content)), content)
    assert pictures.content("heavy") == content


@pytest.mark.parametrize("limit", ["MOST_PICTURES", "MOST_BYTES", "MOST_PIXELS"])
def test_a_full_campaign_refuses_before_decoding_until_the_gm_makes_room(monkeypatch, table, limit):
    first = upload(table.gm)
    taken = {"MOST_PICTURES": 1, "MOST_BYTES": len(fetch(table.gm, first.id)), "MOST_PIXELS": 2 * 60 * 40 - 1}
    monkeypatch.setattr(storing, limit, taken[limit])
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="can make room"):
        patch.setattr(storing, "reencoded", lambda *_: pytest.fail("It was decoded."))
        upload(table.gm)
    table.gm.do(ErasePictures(pictures=(first.id,)))
    assert {upload(table.gm).id} == stored_ids(table)


def test_a_picture_that_turns_out_too_heavy_is_not_kept(monkeypatch, table):
    monkeypatch.setattr(storing, "MOST_BYTES", 1000)
    with pytest.raises(Refusal, match="can make room"):
        upload(table.gm, file_of(noise(1)))
    assert not stored_ids(table)


def test_one_player_cannot_fill_the_campaign_and_a_display_adds_nothing(monkeypatch, table, anne, ben):
    monkeypatch.setattr(storing, "MOST_BYTES_OF_A_PLAYER", len(fetch(anne, upload(anne).id)))
    with pytest.raises(Refusal, match="A player may add"):
        upload(anne)
    with pytest.raises(Refusal, match="cannot do that"):
        upload(open_display(table))
    assert all(upload(person) for person in (ben, table.gm, table.gm))


def test_the_table_plays_on_while_a_picture_is_decoded(monkeypatch, table):
    decode = storing.reencoded

    def decode_slowly(*arguments):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(table.gm.do, WriteNote(text="Meanwhile")).result(timeout=60)
        return decode(*arguments)

    monkeypatch.setattr(storing, "reencoded", decode_slowly)
    upload(table.gm)
    assert "Meanwhile" in table.gm.journal()


def test_only_what_nothing_can_bring_back_is_freed_and_only_after_a_while(monkeypatch, table, anne, ben):
    hero, abandoned, undone = ben.hero, upload(anne).id, with_portrait(anne, anne.hero)
    anne.undo()
    binned = with_portrait(ben, hero)
    table.gm.do(RemoveCharacter(character=hero))
    replaced, current = with_portrait(anne, anne.hero), with_portrait(anne, anne.hero)
    free_pictures(table.gate.store)
    assert {abandoned, undone} < stored_ids(table)
    monkeypatch.setattr(freeing, "GRACE", timedelta(0))
    free_pictures(table.gate.store)
    assert stored_ids(table) == {binned, replaced, current}
    anne.undo()
    table.gm.do(RestoreRecord(kind="characters", id=hero))
    assert fetch(ben, replaced) and fetch(anne, binned) and not fetch(ben, current)


def test_making_room_spares_what_is_in_use_and_undo_does_without_the_rest(table, anne):
    replaced, current = with_portrait(anne, anne.hero), with_portrait(anne, anne.hero)
    assert [[one.id for one in group] for group in table.gm.seat.pictures()] == [[current], [replaced]]
    assert anne.seat.pictures() == ([], [])
    table.gm.do(ErasePictures(pictures=(replaced, current)))
    assert stored_ids(table) == {current}
    anne.undo()
    assert fetch(anne, anne.view.characters[anne.hero].portrait) is None
