"""The editor of a declared game."""

from enum import Enum

import pytest

from rules.games.declared.editing.references import declared_things
from rules.games.declared.editing.shapes import GAME
from rules.games.declared.editing.tables import with_value
from rules.games.declared.game_file import tables_of
from rules.games.declared.mistakes import checked
from rules.games.declared.templates import template_source
from tablee.campaign.commands.bestiary import ImportFoes
from tablee.campaign.commands.game_changes import ChangeGame
from tablee.campaign.commands.game_drafts import SetInDraft, WriteDraft
from tablee.text.catalogue import catalogue
from tablee.transfer.bestiary.reader import open_bestiary, read_bestiary
from tablee.ui.games.declared.editor.draft import SECTIONS, section_of
from tablee.ui.games.declared.editor.starters import starter
from tests.ui.screens import draw, text_of
from tests.ui.taps import tap_html

SYSTEM = "d20"


def editor(monkeypatch, table, section, *opened, **state):
    state |= {"editor-section": section, f"editor-open-{section}": opened}
    return draw(monkeypatch, table, "campaign", table.gm, "en", **state)


def field(page, label):
    return next(one for one in page.text_input if one.label == label)


def press(page, label):
    return (
        next(one for one in page.button if label in one.label.replace("\u2060", "").replace("\\", ""))
        .click()
        .run()
    )


def shapes(shape):
    yield shape
    for inner in (*shape.fields.values(), *filter(None, [shape.item])):
        yield from shapes(inner)


def test_all_that_the_format_can_say_has_a_tab_and_words():
    texts, missing = catalogue("en"), []
    assert sorted(key for keys in SECTIONS.values() for key in keys) == sorted(GAME.fields)
    for shape in shapes(GAME):
        for name in shape.fields.keys() - {"name"}:
            keys = [f"editor.{model.__name__}.{name}.label" for model in shape.kind.__mro__]
            missing += [] if any(key in texts for key in keys) else keys[:1]
        if issubclass(shape.kind, Enum):
            missing += [one for one in shape.kind if f"editor.choice.{one}" not in texts]
    assert missing == []


def test_each_kind_of_thing_has_a_form_and_drawing_it_changes_nothing(monkeypatch, table):
    things = declared_things(tables_of(template_source("d20")))
    for path in {path[::2]: path for path in things}.values():
        more = {f"editor-more-{shape.kind.__name__}": True for shape in shapes(GAME) if shape.is_model}
        page = editor(monkeypatch, table, section_of(path), *path, **more)
        assert field(page, "Short name").value == path[-1]
    assert table.gm.view.game_draft is None


def test_a_formula_is_typed_mended_previewed_and_applied(monkeypatch, table):
    table.join("Anne", "brunehaut")
    page = editor(monkeypatch, table, "sheet", "derived", "defence")
    field(page, "Formula").set_value("40 + @mihgt").run()
    assert "<mark>@mihgt</mark>" in text_of(page) and "with 1 mistake" in text_of(page)
    assert "<strong>43</strong><span>Defence" in text_of(press(page, "Use @might"))
    assert "40" not in table.world.settings.game.derived["defence"].formula
    assert "Defence 15" in text_of(tap_html(page, "draft-status", "review"))
    press(page, "Apply to the campaign")
    assert table.world.settings.game.derived["defence"].formula == "40 + @might"


def test_a_narrower_range_names_the_heroes_and_foes_that_it_leaves_outside(monkeypatch, table):
    anne = table.join("Anne", "brunehaut")
    anne.edit(anne.hero, "sheet.raised", {"heart": 2})
    table.gm.add_foe("Orc", table.content.foes["orc"].sheet.but(scores={"might": 5, "wits": 9}))
    page = editor(monkeypatch, table, "sheet", "groups", "stat")
    assert "outside the new range" not in text_of(page)
    form = text_of(field(page, "Highest score").set_value("3").run())
    for shown in form, text_of(tap_html(page, "draft-status", "review")):
        assert "Brunehaut: Heart +4" in shown and "Orc: Might +5" in shown
        assert "Brunehaut: Might" not in shown and "Orc: Wits" not in shown
        assert "No sheet changes" not in shown


def test_the_odds_follow_the_dice_that_are_typed(monkeypatch, table):
    page = editor(monkeypatch, table, "rolls", "rolls", "check")
    next(one for one in page.text_input if one.value == "1d20").set_value("2d8").run()
    assert "<strong>16%</strong>" in text_of(page)


@pytest.mark.parametrize(
    "text",
    [
        "name = [oops",
        "name = 3\nscores = 4\nrolls = { a = 2 }\nfight = 1\nnames = 1979-05-27\nheroes.a.has = 3",
        'name = "x"\nlists.a = { kind = [], entries = { "b c" = { fields = 1 } } }\nrolls.a.choose = [{}]',
    ],
)
def test_any_text_can_be_opened_in_every_tab(monkeypatch, table, text):
    table.gm.do(WriteDraft(text=text))
    opened = {
        "rolls": ("rolls", "a"),
        "characters": ("heroes", "a"),
        "lists": ("lists", "a", "entries", "b c"),
    }
    for section in (*SECTIONS, "text", "review"):
        assert "Draft saved, with" in text_of(editor(monkeypatch, table, section, *opened.get(section, ())))
    assert table.gm.view.game_draft.text == text


def test_a_draft_cannot_be_applied_before_a_rename_is_confirmed(monkeypatch, table):
    table.gm.do(SetInDraft(path=("texts",), value={"face": {"name": "Looks"}}))
    page = editor(monkeypatch, table, "review")
    assert "Apply to the campaign" not in text_of(page)
    press(press(page, "Confirm"), "Apply to the campaign")
    assert [(one.old, one.new) for one in table.world.settings.renames] == [("looks", "face")]


def test_an_imported_foe_is_copied_into_the_file_and_stays_one_foe(monkeypatch, table):
    columns = "Name,HP,Might,Weapons\nTroll,30,5,Mace", "declared", table.world.settings
    table.gm.do(ImportFoes(foes=read_bestiary(*open_bestiary(*columns), *columns[1:]).foes))
    page = press(editor(monkeypatch, table, "characters"), "Copy from the bestiary")
    assert "Copy from the bestiary" not in text_of(page)
    press(editor(monkeypatch, table, "review"), "Apply to the campaign")
    troll = table.world.settings.game.foes["troll"]
    assert (troll.values, troll.has) == ({"hp": "30", "might": "5"}, {"weapon": ("mace",)})
    assert [foe.name for foe in table.gm.view.bestiary.values()].count("Troll") == 1


def test_another_gms_change_is_shown_and_brought_into_the_draft(monkeypatch, table):
    source = table.world.settings.source
    table.gm.do(SetInDraft(path=("gauges", "hp", "max"), value=9))
    table.gm.do(ChangeGame(base=source, source=source.replace("levels = 10", "levels = 20")))
    page = editor(monkeypatch, table, "review")
    assert "Changed: Levels" in text_of(page)
    press(press(page, "Bring them into my draft"), "Apply to the campaign")
    game = table.world.settings.game
    assert (game.gauges["hp"].max, game.advancement.levels) == ("9", 20)


def test_whatever_is_added_leaves_a_game_with_no_mistake():
    tables = tables_of(template_source("d20"))
    for table in {path[:-1] for path in declared_things(tables)} | {("actions", "strike", "defences")}:
        assert checked(with_value(tables, (*table, "novelty"), starter(tables, table)))[1] == [], table
