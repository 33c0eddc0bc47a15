"""A seated reader's odds follow their campaign's house rules."""

import pytest

from rules.dice.roll import kind_of
from rules.games.registry import GAMES
from rules.lookup import SYSTEMS
from tablee.ui.widgets import buttons
from tests.evening import CODED
from tests.ui.screens import draw

SYSTEM = "runeterra"
ATTACK = {"system": SYSTEM, "roll": "attack", "ac": "14", "damage": "1d8+3"}


@pytest.fixture
def anne(table):
    table.gm.house_rule("double_dice_only", True)
    return table.join("Anne")


def choose_attack(page):
    next(one for one in page.selectbox if one.label == "Roll").set_value("attack").run()


def house_rule(page):
    (switch,) = page.expander[0].toggle
    return switch


@pytest.mark.parametrize("system", CODED)
def test_each_house_rule_of_a_roll_is_a_setting_of_its_game(system):
    names = {
        name
        for kind in SYSTEMS[system]
        for name, one in kind_of(kind).parameters.items()
        if one.is_house_rule
    }
    assert names <= GAMES[system].settings.model_fields.keys()


def test_the_odds_page_starts_from_the_house_rules_and_follows_them(monkeypatch, table, anne):
    page = draw(monkeypatch, table, "odds", anne, "en")
    choose_attack(page)
    assert page.query_params["double_dice_only"] == "true"
    table.gm.house_rule("double_dice_only", False)
    assert not house_rule(page.run()).value


def test_an_address_gets_the_house_rules_unless_it_says_otherwise(monkeypatch, table, anne):
    page = draw(monkeypatch, table, "odds", anne, "en")
    page.query_params = dict(ATTACK)
    assert house_rule(page.run()).value
    page.query_params = ATTACK | {"double_dice_only": "false"}
    assert not house_rule(page.run()).value
    assert page.query_params["double_dice_only"] == "false"


def test_any_roll_of_the_game_is_made_under_the_house_rules(monkeypatch, table, anne):
    monkeypatch.setattr(buttons, "DOUBLE_TAP", 0)
    page = draw(monkeypatch, table, "roll", anne, "en", roll_tab="game")
    choose_attack(page)
    table.loaded.extend([20, 4])
    next(one for one in page.button if one.label == "Roll").click().run()
    assert anne.last_roll.value == 2 * 4 + 3
