"""Markdown notes and handouts, on screen."""

import re
from html import unescape

import pytest

from rules.world.hexes import Visibility
from tablee.campaign.commands.bin import RestoreRecord
from tablee.campaign.commands.notes import AddNote, DeleteNote, ShowNote
from tablee.records.state import RecordKind
from tablee.text.markdown import picture_reference
from tablee.ui.panels.notes.text import excerpt
from tablee.ui.session.browser import WIDTH
from tests.campaign.test_notes import revise
from tests.picture_files import upload
from tests.rights.people import open_display
from tests.ui.pages.test_notes import no_double_taps, tap  # noqa: F401
from tests.ui.screens import draw, text_of
from tests.ui.taps import tap_html


def html_of(page, mark):
    return "".join(one.proto.body for one in page.get("html") if f'data-taps="{mark}"' in one.proto.body)


def taps_in(page, mark="note"):
    return [unescape(value) for value in re.findall(r'data-tap="([^"]*)"', html_of(page, mark))]


@pytest.fixture
def opened(monkeypatch, table):
    return lambda person, note="aid": draw(
        monkeypatch, table, "journal", person, "en", journal_tab="notes", lore_open=note
    )


def write(table, text, id_="aid", title="The aid", **fields):
    table.gm.do(AddNote(topic="rule", title=title, text=text, **fields), command_id=id_)


@pytest.mark.parametrize(
    ("shown", "part", "is_heard"), [(True, 0, True), (True, 1, False), (False, 0, False)]
)
def test_dice_roll_in_the_open_only_from_what_everyone_reads(table, anne, opened, shown, part, is_heard):
    write(table, "Wolves: 2d6+1", secret="Bandits: 2d6+1", shown_to_all=shown)
    page, version = opened(table.gm), anne.view.version
    table.loaded.extend([3, 4])
    tap_html(page, "note", taps_in(page)[part])
    assert table.gm.last_roll.value == 8
    assert (anne.view.version != version) is is_heard


def test_a_roll_from_a_private_handout_is_for_its_reader_and_the_gm(monkeypatch, table, anne, ben):
    write(table, "The curse lasts 1d4 days.")
    table.gm.do(ShowNote(id="aid", seat=anne.key.seat))
    page, version = draw(monkeypatch, table, "characters", anne), ben.view.version
    table.loaded.append(3)
    tap_html(page, "handout", taps_in(page, "handout")[-1])
    assert (anne.last_roll.value, ben.view.version) == (3, version)
    assert "The curse" in html_of(page, "handout")


def test_links_reach_notes_characters_and_hexes_whatever_their_case_and_accents(table, anne, opened):
    here = table.world.party.position
    table.gm.set(RecordKind.HEXES, here, "name", "Le Gué")
    write(table, "Ale.", "inn", "L’Épée", shown_to_all=True)
    write(table, f"[[l'epee#Cellar]] [[YSOLDE|her]] [[le gue]] [[{here}]]", shown_to_all=True)
    page = opened(anne)
    assert taps_in(page) == ["note:inn", f"character:{anne.hero}", f"hex:/{here}", f"hex:/{here}"]
    assert "Ale." in html_of(tap_html(page, "note", "note:inn"), "note")


def test_a_link_to_something_hidden_is_a_link_to_nothing(table, anne, opened):
    write(table, "[[The lair|a cave]], [[Spy]] and [[Old fort]]", shown_to_all=True)
    before, version = html_of(opened(anne), "note"), anne.view.version
    write(table, "Bones.", "lair", "The lair")
    table.gm.add_foe("Spy", hidden=True)
    far = next(id_ for id_, one in table.state.hexes.items() if one.sight is not Visibility.VISITED)
    table.gm.set(RecordKind.HEXES, far, "name", "Old fort")
    assert len(taps_in(opened(table.gm))) == 3
    assert (html_of(opened(anne), "note"), anne.view.version) == (before, version)
    assert "The lair" not in text_of(opened(anne)) + text_of(opened(anne, ""))


def test_a_note_of_an_earlier_release_stays_plain_until_it_is_converted(monkeypatch, table, opened):
    text = "# 1\n* *two* 2d6\n1. [[three]]\n    four"
    write(table, text)
    table.gm.do(revise("aid", "markdown", True, False))
    table.gm.do(DeleteNote(id="aid"), command_id="deletion")
    with table.gate.store.database.transaction() as transaction:
        added = ',"markdown":false,"pinned":false,"pictures":[]'
        transaction.execute("UPDATE journal SET changes = replace(changes::VARCHAR, ?, '')", added)
    assert "markdown" not in table.gate.store.entry(table.gm.key.campaign, "deletion").changes[0].before
    table.gm.do(RestoreRecord(kind=RecordKind.NOTES, id="aid")).do(revise("aid", "title", "The aid", "Old"))
    page = opened(table.gm)
    assert f'<p class="written">{text}</p>' in html_of(page, "note")
    next(one for one in page.toggle if "Markdown" in one.label).set_value(True).run()
    assert "<h1>1</h1>" in html_of(page, "note")


def test_a_new_note_gets_a_topic_of_its_own_and_opens_before_the_table(monkeypatch, table, anne):
    display = open_display(table)
    gm = draw(monkeypatch, table, "journal", table.gm, "en", journal_tab="notes", lore_topic="other")
    tap(gm, "New note")
    next(one for one in gm.toggle if one.label == "Show to the whole table").set_value(True)
    assert "Faction" in tap(gm, "Save", Name="Faction", Title="The guild", Text="Thieves", GM="Spies")
    for person, name in (display, "home"), (anne, "odds"), (anne, "combat"):
        page = draw(monkeypatch, table, name, person)
        assert "Thieves" in html_of(page, "handout")
        assert "Spies" not in text_of(page)
    tap_html(page, "handout", "close")
    assert "Thieves" not in text_of(draw(monkeypatch, table, "combat", anne))
    tap(gm, "Take back")
    assert "Thieves" not in text_of(draw(monkeypatch, table, "home", display))


def test_a_pinned_note_opens_on_the_gms_screen(monkeypatch, table, opened):
    write(table, "Rain on a 1.")
    next(one for one in opened(table.gm).toggle if "Pin" in one.label).set_value(True).run()
    for width in "wide", "narrow":
        page = draw(monkeypatch, table, "home", table.gm, **{WIDTH: width})
        assert "Rain on a 1." in html_of(tap_html(page, "pins", "aid"), "gm-note")


def test_a_note_prints_without_the_gms_part_unless_asked(table, opened):
    write(table, "Come at dusk.", secret="Forged")
    page = "".join(one.proto.body for one in opened(table.gm).get("html"))
    usual, whole = re.findall(r"<template.*?</template>", page, re.S)
    assert [("dusk" in one, "Forged" in one) for one in (usual, whole)] == [(True, False), (True, True)]


def test_a_picture_in_the_gms_part_is_drawn_for_the_gm_alone(table, anne, opened):
    picture = upload(table.gm).id
    write(table, "A mill.", secret=f"Its cellar: {picture_reference(picture)}", shown_to_all=True)
    assert taps_in(opened(table.gm)) == [f"picture:{picture}"]
    assert picture not in text_of(opened(anne))
    assert picture in html_of(tap_html(opened(table.gm), "note", f"picture:{picture}"), "handout")


def test_an_excerpt_keeps_headings_and_items_apart():
    assert "The inn · Ale is dear. Rooms · one · two<" in excerpt(
        "# The inn\nAle is dear.\n## Rooms\n- one\n- two"
    )
