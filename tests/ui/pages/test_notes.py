"""Notes and random tables, on screen."""

import pytest

from rules.games.oltree.checks import UseVocation
from tablee.campaign.commands.notes import AddNote
from tablee.campaign.commands.random_tables import DeleteTable
from tablee.ui.widgets import buttons
from tests.ui.screens import draw, text_of


@pytest.fixture(autouse=True)
def no_double_taps(monkeypatch):
    monkeypatch.setattr(buttons, "DOUBLE_TAP", 0)


def tap(app, label, **typed):
    for name, text in typed.items():
        fields = [*app.text_input, *app.text_area]
        next(one for one in fields if one.label.startswith(name)).set_value(text)
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return text_of(app)


def test_the_gm_writes_a_note_and_shows_it_to_one_player(monkeypatch, table):
    anne, ben = table.join("Anne"), table.join("Ben")
    gm = draw(monkeypatch, table, "journal", table.gm, "en", journal_tab="notes")
    tap(gm, "New note")
    assert "A name is needed" in tap(gm, "Save", Text="Keeps the <b>ferry", GM="A spy")
    tap(gm, "Save", Title="Orso")
    tap(gm, "Anne")
    annes = text_of(draw(monkeypatch, table, "journal", anne, journal_tab="notes"))
    assert "Keeps the &lt;b&gt;ferry" in annes
    assert "A spy" not in annes
    assert "Orso" not in text_of(draw(monkeypatch, table, "journal", ben, journal_tab="notes"))
    assert "No notes yet" in tap(gm, "Delete")


def test_a_search_ignores_accents_and_finds_secrets_for_the_gm_alone(monkeypatch, table):
    anne = table.join("Anne")
    table.gm.do(
        AddNote(topic="person", title="Orso", text="Ferryman", secret="Un traître", shown_to_all=True)
    )
    for person, found in (table.gm, True), (anne, False):
        page = draw(monkeypatch, table, "journal", person, journal_tab="notes", notes_query="TRAITRE")
        assert ("Ferryman" in text_of(page)) is found


def test_the_second_writer_of_a_note_sees_the_other_text_and_keeps_theirs(monkeypatch, table):
    anne = table.join("Anne").do(AddNote(topic="quest", title="The bell"), command_id="bell")
    first, second = (
        draw(monkeypatch, table, "journal", person, "en", journal_tab="notes", lore_open="bell")
        for person in (table.gm, anne)
    )
    tap(first, "Edit")
    tap(second, "Edit")
    tap(first, "Save", Text="Ask the priest")
    page = tap(second, "Save", Text="Drain the pond")
    assert "Someone has just changed this" in page
    assert "Ask the priest" in page
    assert second.text_area[0].value == "Drain the pond"
    tap(second, "Save", Text="Ask the priest, then drain the pond")
    assert table.state.notes["bell"].text == "Ask the priest, then drain the pond"


def test_the_gm_pastes_mends_draws_and_edits_a_table(monkeypatch, table):
    table.gm.do(DeleteTable(id="names"))
    gm = draw(monkeypatch, table, "journal", table.gm, "en", journal_tab="tables")
    assert "Names" in tap(gm, "Add the missing starting table")
    tap(gm, "New table")
    assert "Line 3: the number 7 is already on line 2" in tap(
        gm, "Save", Results="Omens\n2-7 Crows\n7-12 Bells"
    )
    assert "21/36" in tap(gm, "Save", Results="Omens\n2-7 Crows\n8-12 Bells")
    tap(gm, "Edit")
    tap(gm, "Save", Results="Owls")
    assert "Omens: Owls" in tap(gm, "Draw")
    assert table.gm.seat.journal(1)[0].secret


def test_a_prowess_is_named_by_a_tap_on_an_example(monkeypatch, table):
    anne = table.join("Anne", "ysolde")
    anne.do(UseVocation(actor=anne.hero, calling="soldier", difficulty=5, forced=2), dice=[7, 1])
    example = next(one for blank in anne.question.blanks for one in blank.examples).en
    page = draw(monkeypatch, table, "journal", anne, "en", journal_tab="notes")
    for key in "example-", "confirm-":
        next(button for button in page.button if button.key and button.key.startswith(key)).click().run()
    assert example in anne.journal()
