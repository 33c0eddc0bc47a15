import json
from base64 import b64encode

import pytest

from rules.core.refusal import Refusal
from tablee.campaign.commands.pictures import SetPortrait
from tablee.pictures import storing
from tablee.pictures.encoding import MAP, decoded
from tablee.store.campaign_list import erase_unfinished
from tablee.transfer.campaign import file_format
from tablee.transfer.campaign.file_format import export_campaign
from tablee.transfer.character_file import import_command, read_character_file, write_character_file
from tests.picture_files import fetch, file_of, noise, plain_file, stored_ids, upload
from tests.store.saved_games import rows
from tests.transfer.campaign.test_file_format import forged, imported, last, setting


@pytest.fixture
def exported(table, anne):
    for seed in range(3):
        upload(table.gm, file_of(noise(seed)), MAP)
    anne.do(SetPortrait(character=anne.hero, picture=upload(anne).id))
    anne.do(SetPortrait(character=anne.hero, picture=upload(anne).id))
    return export_campaign(table.gate, table.gm.key)


@pytest.mark.parametrize("batch", [100, 70_000, 10**7])
def test_a_campaign_takes_its_pictures_along(monkeypatch, table, anne, exported, batch):
    monkeypatch.setattr(file_format, "BATCH_BYTES", batch)
    copy, ids = imported(table, exported), stored_ids(table)
    contents = {id_: fetch(table.gm, id_) for id_ in ids}
    hero = anne.hero
    table.gate.erase(table.gm.key.campaign)
    assert len(ids) == 5 and {id_: fetch(copy.gm, id_) for id_ in ids} == contents
    copy.gm.undo()
    character = copy.state.characters[hero]
    assert copy.gate.store.pictures(copy.gm.key.campaign).find(character.portrait).player == character.player


def with_content(content):
    return setting("pictures", base64=b64encode(content).decode(), size=len(content))


def repeat_a_picture(lines):
    lines.insert(lines.index(line := last(lines, "pictures")), line)


@pytest.mark.parametrize(
    "change",
    [
        with_content(b"<script>"),
        with_content(plain_file()),
        setting("pictures", base64="?"),
        setting("pictures", width=1),
        setting("pictures", size=1),
        lambda lines: last(lines, "pictures").update(id='"><b>'),
        repeat_a_picture,
        lambda lines: lines.append(last(lines, "pictures")),
        setting("journal", number=999),
    ],
)
def test_a_bad_file_leaves_no_picture_behind(table, exported, change):
    before = rows(table.gate.store.database)
    with pytest.raises(Refusal, match="damaged or altered"):
        imported(table, forged(exported, change))
    assert rows(table.gate.store.database) == before


def test_a_file_cannot_pass_the_campaigns_limits(monkeypatch, table, exported):
    monkeypatch.setattr(storing, "MOST_PICTURES", 4)
    with pytest.raises(Refusal, match="damaged or altered"):
        imported(table, exported)


def test_the_pictures_of_an_interrupted_import_are_erased_at_the_next_start(table):
    store, kept = table.gate.store, upload(table.gm).id
    store.pictures("unfinished").add(store.pictures(table.gm.key.campaign).find(kept), fetch(table.gm, kept))
    erase_unfinished(store.database)
    assert not store.pictures("unfinished").all() and stored_ids(table) == {kept}


def take_in(person, content):
    person.do(import_command(person.table.gate, person.key, read_character_file(content, "oltree")))
    return person.view.characters[person.hero]


def test_a_character_takes_their_portrait_along(table, anne, open_table):
    content = fetch(anne, upload(anne, plain_file("blue")).id)
    file = write_character_file(table.state.characters[anne.hero], "oltree", table.world, content)
    ben = open_table("oltree").join("Ben")
    assert decoded(fetch(ben, take_in(ben, file).portrait)).getpixel((5, 5))[2] > 240


def test_a_character_file_names_no_stored_picture_and_a_bad_portrait_is_refused(table, anne):
    file = json.loads(write_character_file(table.state.characters[anne.hero], "oltree", table.world))
    file["character"]["portrait"], cleo = upload(table.gm).id, table.join("Cleo")
    for portrait in "A", b64encode(b"<svg/>").decode():
        with pytest.raises(Refusal):
            take_in(cleo, json.dumps(file | {"portrait": portrait}).encode())
    assert take_in(cleo, json.dumps(file).encode()).portrait == ""
