"""A declared game's screens, from the welcome page to a fight."""

import re
from html import escape

import pytest

from rules.actions.characters import Award
from rules.actions.fight import EndFight
from rules.games.declared.editing.references import declared_things, name_path
from rules.games.declared.editing.shapes import shape_at
from rules.games.declared.editing.tables import with_value
from rules.games.declared.game_file import tables_of, write_tables
from rules.games.declared.templates import TEMPLATES
from tablee.campaign.commands.game_changes import ChangeGame
from tablee.campaign.commands.heroes import BeginDraft
from tests.ui.screens import draw, text_of
from tests.ui.taps import tap_html

SYSTEM = "d20"
ONLY_A_ROLL = (
    'name = "Bare"\n[rolls.move]\nparameters = { stat = 0 }\ndice = { hand = "2d6 + @stat" }\nvalue = "@hand"'
)


def play(table, source):
    table.gm.do(ChangeGame(base=table.world.settings.source, source=source))


def press(page, key):
    return next(one for one in page.button if (one.key or "").startswith(key)).click().run()


def pills(page, label):
    return next(one for one in page.get("button_group") if one.label == label)


def test_a_campaign_starts_from_the_template_that_is_tapped(monkeypatch, table):
    page = tap_html(draw(monkeypatch, table, "home", system="declared"), "templates", "percentile")
    page.text_input(key="campaign-name").set_value("Night shift")
    page.text_input(key="gm-name").set_value("Morgane")
    key = press(page, "found").session_state["seat"]
    assert "1d100" in table.gate.snapshot(key.campaign).state.campaign.settings.source


@pytest.mark.parametrize("template", TEMPLATES)
def test_every_step_of_creation_is_drawn_and_leads_to_a_name(monkeypatch, open_table, template):
    table = open_table(template)
    page = draw(monkeypatch, table, "home", table.join("Anne").do(BeginDraft(name="…")), "en")
    while any((one.key or "").startswith("next-") for one in page.button):
        assert not press(page, "next-").exception
    assert "Enter play" in text_of(page)


def test_taking_a_value_of_the_array_swaps_it(monkeypatch, table):
    anne = table.join("Anne").do(BeginDraft(name="…"))
    page = draw(monkeypatch, table, "home", anne, "en", creation_step=1)
    for score, value in ("Might", 3), ("Wits", 2), ("Wits", 3):
        pills(page, score).set_value(value).run()
    assert table.sheet(anne.hero).scores == {"might": 2, "wits": 3}
    assert "+1 to place" in text_of(page)


def test_an_option_counts_for_one_roll(monkeypatch, table):
    anne = table.join("Anne", "brunehaut")
    page = draw(monkeypatch, table, "roll", anne, "en")
    pills(page, "Options").set_value(["advantage"]).run()
    table.loaded.extend([2, 15])
    press(page, "roll-roll")
    assert anne.last_roll.value == 18 and pills(page, "Options").value == []


def test_a_gauge_moves_by_the_typed_amount(monkeypatch, table):
    anne = table.join("Anne", "isidore")
    tap_html(
        draw(monkeypatch, table, "characters", anne, "en", sheet_tab="state", amount=3), "gauges", "-mana"
    )
    assert table.sheet(anne.hero).harm == {"mana": 3}


def test_a_foe_is_typed_with_numbers_and_dice(monkeypatch, table):
    page = draw(monkeypatch, table, "campaign", table.gm, "en", campaign_tab="bestiary", foe_edited="")
    for label, typed in {"Name": "Lich", "Max HP": "50", "Damage": "2d6 + 1"}.items():
        next(one for one in page.text_input if one.label == label).set_value(typed).run()
    press(page, "save-foe")
    (lich,) = (foe for foe in table.gm.view.bestiary.values() if foe.name == "Lich")
    assert lich.sheet.fixed == {"hp": "50", "damage": "2d6 + 1"}


def every_screen(monkeypatch, table, player):
    yield from (draw(monkeypatch, table, name, player, "en") for name in ("home", "roll", "combat", "rules"))
    yield from (
        draw(monkeypatch, table, "characters", player, "en", sheet_tab=tab) for tab in ("state", "edit")
    )
    yield draw(monkeypatch, table, "characters", player, "en", sheet_tab="edit", edit_part="raw")
    yield draw(monkeypatch, table, "home", table.gm, "en", width="wide")
    yield draw(monkeypatch, table, "roll", table.gm, "en", roll_tab="call")
    yield draw(monkeypatch, table, "campaign", table.gm, "en", campaign_tab="bestiary")
    for section in "game", "sheet", "fight":
        yield draw(monkeypatch, table, "campaign", table.gm, "en", editor_section=section)


def test_a_game_with_nothing_but_a_roll_has_every_screen(monkeypatch, table):
    anne = table.join("Anne", "brunehaut")
    play(table, ONLY_A_ROLL)
    _, roll, _, rules, *_ = map(text_of, list(every_screen(monkeypatch, table, anne)))
    assert "<strong>Move</strong>" in roll and "<h1>Bare</h1>" in rules and 'label: "Fight"' not in roll


def test_a_strangers_texts_stay_text(monkeypatch, table):
    tables, name = tables_of(table.world.settings.source), "<u>{x}</u> ![a](//e.invalid/p) **b**"
    for path in declared_things(tables):
        places = [name_path(path), (*path, "description")]
        for place in (one for one in places if one and shape_at(one)):
            tables = with_value(tables, place, name)
    play(table, write_tables({**tables, "name": name, "description": name, "rules": name}))
    anne = table.join("Anne", "isidore")
    table.gm.add_foe("Goblin")
    table.start_fight()
    for page in every_screen(monkeypatch, table, anne):
        bodies = "".join(one.proto.body for one in page.get("html"))
        assert escape(name) in bodies and not re.search("<u>|<img[^>]*invalid", bodies)
        labels = [getattr(node.proto, "label", "") for node in page.main if getattr(node, "proto", None)]
        labels += [option.content for group in page.get("button_group") for option in group.proto.options]
        assert not [label for label in labels if "![a](" in label or "**b**" in label]


def test_a_level_is_offered_after_a_fight_and_again_beside_first_aid(monkeypatch, table):
    anne = table.join("Anne", "brunehaut")
    table.gm.do(Award(heroes=(anne.hero,), what="level", amount=1)).add_foe("Goblin")
    table.start_fight()
    table.gm.do(EndFight())
    press(draw(monkeypatch, table, "combat", anne, "en", first_aid=True), "level-")
    assert table.sheet(anne.hero).level == 2
