"""Every page, tab and drawer opens for every kind of seat, in every game."""

import pytest
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from rules.actions.characters import AddNpc
from rules.actions.fight import EndFight
from rules.actions.travel import EndScene
from tablee.campaign.commands.heroes import BeginDraft
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.session.navigation import ICONS
from tests.ui.screens import draw, text_of


@pytest.fixture(autouse=True)
def open_drawers(monkeypatch):
    monkeypatch.setattr(ExpanderContainer, "open", property(lambda _: True, lambda *_: None), raising=False)


@pytest.fixture
def player(any_table):
    first, second, *_ = any_table.content.heroes
    any_table.join("Ben", second)
    return any_table.join("Anne", first)


def test_every_page_opens_at_rest_and_in_a_fight(monkeypatch, any_table, player):
    table = any_table
    for name in ICONS:
        assert "Morgane" in text_of(draw(monkeypatch, table, name, table.gm, "fr"))
    foe = table.gm.add_foe("Grumble")
    table.start_fight()
    for name in ICONS:
        assert "Anne" in text_of(draw(monkeypatch, table, name, player, "en"))
    for _ in range(3):
        assert "Grumble" in text_of(draw(monkeypatch, table, "combat", table.gm, "fr", adjusted=foe))
        table.answer_everything()
        table.gm.next_turn()
    table.gm.do(EndFight())
    for person in table.gm, player:
        assert "After the fight" in text_of(draw(monkeypatch, table, "combat", person, "en"))
    table.gm.do(EndScene()).add_foe("Grumble")
    assert "Start the fight" in text_of(draw(monkeypatch, table, "combat", table.gm, "en"))


def test_every_tab_opens(monkeypatch, any_table, player):
    table = any_table
    table.gm.do(AddNpc(name="Grumble", template=next(iter(table.gm.view.bestiary.values()))))
    for figure in player.hero, list(table.state.characters)[-1]:
        for tab in "rolls", "state", "bag", "notes", "edit":
            page = draw(
                monkeypatch, table, "characters", table.gm, sheet_of=figure, sheet_tab=tab, edit_part="raw"
            )
            assert f"sheet-{tab}-{figure}" in text_of(page)
    for tab in "seats", "rules", "bestiary":
        assert f"campaign-{tab}" in text_of(draw(monkeypatch, table, "campaign", table.gm, campaign_tab=tab))
    for name in type(table.world.settings).model_fields:
        if isinstance(getattr(table.world.settings, name), dict) and name != "answered_updates":
            page = draw(monkeypatch, table, "campaign", table.gm, "en", campaign_tab="lists", list=name)
            assert "Save" in text_of(page)
    assert "Demander le jet" in text_of(draw(monkeypatch, table, "roll", table.gm, roll_tab="call"))


def test_every_step_of_creation_opens_on_a_blank_sheet(monkeypatch, any_table):
    player = any_table.join("Anne").do(BeginDraft(name="…"))
    count = len(game_ui(player.seat).creation_steps(player.seat)) + 1
    for step in range(count):
        assert f"{step + 1}/{count}" in text_of(
            draw(monkeypatch, any_table, "home", player, creation_step=step)
        )


@pytest.mark.parametrize("name", ICONS)
def test_a_page_shows_nothing_of_a_campaign_without_a_seat(monkeypatch, table, name):
    page = text_of(draw(monkeypatch, table, name))
    assert "Tabl" in page
    assert "The Marches" not in page
