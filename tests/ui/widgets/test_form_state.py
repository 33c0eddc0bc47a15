"""In every game, what is chosen or typed lasts as long as what it is about, and no longer."""

import pytest

from rules.games.runeterra.gear import UNARMED
from tablee.campaign.commands.notes import AddNote
from tablee.records.state import RecordKind
from tablee.text.translator import translator_for
from tablee.ui.panels.campaign.house_rules import lists_of
from tablee.ui.widgets import buttons
from tests.evening import in_coded_games, with_a_difficulty
from tests.ui.screens import draw, text_fields, text_of

ENGLISH = translator_for("en")

FORMS = {
    "call": ("roll", {"roll_tab": "call"}),
    "fight": ("combat", {"foe_fight": ""}),
    "journal": ("journal", {}),
    "note": ("journal", {"journal_tab": "notes", "lore_open": "new"}),
    "table": ("journal", {"journal_tab": "tables", "table_open": "new"}),
    "bestiary": ("campaign", {"campaign_tab": "bestiary"}),
    "lists": ("campaign", {"campaign_tab": "lists"}),
    "sheet": ("characters", {"sheet_tab": "bag", "add_item": True, "npc": True, "conditions": True}),
}


@pytest.fixture(autouse=True)
def no_double_taps(monkeypatch):
    monkeypatch.setattr(buttons, "DOUBLE_TAP", 0)


def seat_a_player(table):
    return table.join("Anne", next(iter(table.content.heroes)))


def labelled(widgets, label):
    return next(one for one in widgets if one.label == label)


def press(page, label):
    labelled(page.button, label).click().run()
    assert not page.exception
    return page


def inputs(page):
    """Those that wait for a button. The others are saved as they change."""
    found = *page.toggle, *page.number_input, *text_fields(page), *page.text_area
    return [one for one in found if not one.key.startswith("field-")]


def values(page):
    return [(one.label, one.value) for one in inputs(page)]


def change_everything(page):
    for one in inputs(page):
        one.set_value({"toggle": not one.value, "number_input": 3}.get(one.type, "Typed"))
    return page


def leave_and_come_back(page, **drawers):
    here, page.session_state["wanted"] = page.session_state["wanted"], "rules"
    page.run()
    for key, value in {"wanted": here, **drawers}.items():
        page.session_state[key.replace("_", "-")] = value
    return page.run()


def test_every_form_is_as_it_was_left_after_a_visit_to_another_page(monkeypatch, any_table):
    seat_a_player(any_table)
    for form, (name, state) in FORMS.items():
        page = draw(monkeypatch, any_table, name, any_table.gm, "en", **state)
        drawers = {key: value for key, value in state.items() if value is True}
        for key in drawers:
            page.session_state[key.replace("_", "-")] = True
        untouched, left = values(page), values(change_everything(page).run())
        assert left != untouched or (form == "lists" and not lists_of(any_table.world.settings)), form
        assert values(leave_and_come_back(page, **drawers)) == left, form


@with_a_difficulty
def test_a_hidden_difficulty_is_still_hidden_after_a_visit_to_another_page(monkeypatch, any_table):
    anne = seat_a_player(any_table)
    page = draw(monkeypatch, any_table, "roll", any_table.gm, "en", roll_tab="call")
    if any_table.state.game.id == "praedonis":
        page.selectbox[0].set_value("3")
    labelled(page.toggle, ENGLISH("roll.hide_difficulty")).set_value(True).run()
    press(leave_and_come_back(page), ENGLISH("roll.call"))
    assert (anne.question.odds.is_hidden, anne.question.odds.goal) == (True, None)


@in_coded_games
def test_a_tap_that_comes_with_a_change_sends_the_new_values(monkeypatch, any_table):
    anne = seat_a_player(any_table)
    page = draw(monkeypatch, any_table, "roll", any_table.gm, "en", roll_tab="call")
    if any_table.state.game.id == "praedonis":
        page.selectbox[0].set_value("3")
    labelled(page.toggle, ENGLISH("roll.hide_difficulty")).set_value(True)
    page.number_input[-1].set_value(1)
    page.text_input(key="reason-call").set_value("High ground")
    press(page, ENGLISH("roll.call"))
    assert len(any_table.state.pending) == 1
    assert anne.question.odds.is_hidden
    assert "High ground" in [ENGLISH.of(one.label) for one in any_table.gm.question.odds.modifiers]


def test_a_tap_that_comes_with_a_refused_value_is_not_kept_for_later(monkeypatch, table, anne):
    page = draw(monkeypatch, table, "roll", anne, "en", roll_tab="free")
    text_fields(page)[0].set_value("2d")
    press(page, ENGLISH("roll.roll"))
    text_fields(page)[0].set_value("2d6").run()
    assert not any(entry.command == "free_roll" for entry in anne.seat.journal(5))


def test_deleting_a_saved_expression_asks_first(monkeypatch, table, anne):
    anne.set(RecordKind.SEATS, anne.key.seat, "shortcuts.fire", {"name": "Fireball", "expression": "8d6"})
    page = draw(monkeypatch, table, "roll", anne, "en", roll_tab="free", shortcut_drawer=True)
    assert "Delete" not in [button.label for button in page.button]
    press(page, "Yes, delete it")
    assert not anne.view.shortcuts


@in_coded_games
def test_a_called_roll_uses_up_its_bonus(monkeypatch, any_table):
    seat_a_player(any_table)
    page = draw(monkeypatch, any_table, "roll", any_table.gm, "en", roll_tab="call", extra_call=1)
    page.text_input(key="reason-call").set_value("High ground").run()
    for is_counted in True, False:
        press(page, ENGLISH("roll.call"))
        modifiers = [ENGLISH.of(one.label) for one in any_table.gm.question.odds.modifiers]
        assert ("High ground" in modifiers) is is_counted
        any_table.answer_everything()


@pytest.mark.parametrize("name", ["roll", "combat"])
@in_coded_games
def test_a_roll_uses_up_its_bonus_and_friendly_fire(monkeypatch, any_table, name):
    anne = seat_a_player(any_table)
    any_table.gm.add_foe("Brute")
    if name == "combat":
        any_table.start_fight()
        any_table.answer_everything()
        while any_table.world.fight.marker.active != anne.hero:
            any_table.gm.next_turn()
    page = draw(monkeypatch, any_table, name, anne, "en", friendly_fire=True)
    if any_table.state.game.id == "runeterra":
        page.session_state[f"move-{anne.hero}"] = f"arm:{UNARMED}"
        page.run()

    def with_the_drawer_open():
        for drawer in page.expander:
            if drawer.icon == ":material/tune:":
                page.session_state[drawer.proto.id.split("-", 2)[2]] = True
        return page.run()

    def drawer():
        return next(one for one in page.expander if one.icon == ":material/tune:")

    untouched = values(with_the_drawer_open() and drawer())
    drawer().number_input[0].set_value(1)
    text_fields(drawer())[0].set_value("High ground")
    assert "High ground" in text_of(with_the_drawer_open())
    press(page, ENGLISH("roll.roll"))
    any_table.answer_everything()
    assert "High ground" in anne.journal()
    assert not page.session_state["friendly-fire"]
    assert not [key for key, value in page.session_state.items() if value == "High ground"]
    if name == "roll":
        assert values(with_the_drawer_open() and drawer()) == untouched


def test_a_refused_house_rule_gives_way_to_the_one_that_stands(monkeypatch, any_table):
    page = draw(monkeypatch, any_table, "campaign", any_table.gm, "en", campaign_tab="rules")
    settings, stored = any_table.world.settings, page.number_input[0].value
    page.number_input[0].set_value(-(10**6)).run()
    assert page.session_state[buttons.NOTICE]
    assert (page.number_input[0].value, any_table.world.settings) == (stored, settings)


@pytest.mark.parametrize("tab", ["bestiary", "lists"])
def test_a_selector_follows_what_is_renamed_and_the_form_follows_an_undo(monkeypatch, open_table, tab):
    table = open_table("runeterra")
    page = draw(monkeypatch, table, "campaign", table.gm, "en", campaign_tab=tab, list="spells")
    chosen = list(table.gm.view.bestiary if tab == "bestiary" else table.world.settings.spells)[1]
    stored = values(page.selectbox[0].set_value(chosen).run())
    widget = page.selectbox[0].id
    labelled(text_fields(page), "Name").set_value("Renamed")
    page.number_input[1].increment().run()
    selector = press(page, "Save").selectbox[0]
    assert not page.session_state[buttons.NOTICE]
    assert (selector.value, selector.options[selector.index]) == (chosen, "Renamed")
    assert selector.id != widget, "A browser keeps the old name in a widget that stays."
    table.gm.undo()
    assert values(page.run()) == stored


@pytest.mark.parametrize(("form", "reopen"), [("note", "notes.new"), ("table", "tables.new")])
def test_a_cancelled_form_opens_blank(monkeypatch, table, form, reopen):
    name, state = FORMS[form]
    page = draw(monkeypatch, table, name, table.gm, "en", **state)
    blank = values(page)
    assert values(press(press(change_everything(page), "Cancel"), ENGLISH(reopen))) == blank


def test_an_edit_outlasts_another_page_but_not_cancel(monkeypatch, table):
    table.gm.do(AddNote(topic="quest", title="The bell"), command_id="bell")
    page = draw(monkeypatch, table, "journal", table.gm, "en", journal_tab="notes", lore_open="bell")
    stored = values(press(page, "Edit"))
    left = values(change_everything(page).run())
    assert values(leave_and_come_back(page)) == left != stored
    assert values(press(press(page, "Cancel"), "Edit")) == stored


def test_what_is_deleted_is_brought_back_from_the_bin_on_screen(monkeypatch, open_table):
    table = open_table("runeterra")
    before = table.state.campaign
    for tab in "bestiary", "lists":
        press(draw(monkeypatch, table, "campaign", table.gm, "en", campaign_tab=tab, list="spells"), "Delete")
    page = draw(monkeypatch, table, "campaign", table.gm, "en", campaign_tab="bin")
    assert "from the bestiary" in text_of(page)
    assert "from the list “Spells" in text_of(page)
    press(press(page, ENGLISH("bin.bring_back")), ENGLISH("bin.bring_back"))
    assert table.state.campaign == before
