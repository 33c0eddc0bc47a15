"""The one roll panel, as the turn passes and when a rival rolls first."""

import pytest

from rules.games.content import game_content
from rules.games.soulstack.checks import Oppose
from tablee.campaign.views.journal import RollLine
from tablee.text.translator import translator_for
from tests.ui.screens import draw, text_of


def secrecy(page):
    return next(toggle for toggle in page.toggle if toggle.label == "En secret")


def test_characters_who_share_a_widget_each_keep_their_own_choice(monkeypatch, any_table):
    any_table.join("Anne", next(iter(any_table.content.heroes)))
    any_table.gm.add_foe("Brute")
    any_table.start_fight()
    page = secrecy(draw(monkeypatch, any_table, "combat", any_table.gm)).set_value(True).run()
    for chosen in False, True:
        any_table.gm.next_turn()
        assert secrecy(page.run()).value is chosen


def test_a_roller_sees_their_own_result_after_a_rivals(monkeypatch, open_table):
    table = open_table("soulstack")
    anne = table.join("Anne", next(iter(game_content("soulstack").heroes)))
    table.join("Ben", list(game_content("soulstack").heroes)[1])
    page = draw(monkeypatch, table, "roll", anne)
    next(bar for bar in page.button_group if "Opposition" in bar.options).set_value("opposed").run()
    next(button for button in page.button if button.label == "Lancer").click().run()
    table.answer_everything()
    (entry,) = (entry for entry in anne.seat.journal(5) if entry.command == Oppose.tag)
    rival, own, *_ = (line for line in entry.lines if isinstance(line, RollLine))
    assert rival.who.id != own.who.id == anne.hero
    assert any(f"▼</span> <span>{own.value}<" in html.proto.body for html in page.run().get("html"))


@pytest.mark.parametrize("system", ["oltree", "praedonis"])
def test_a_foe_is_not_told_what_a_heros_options_would_buy(monkeypatch, open_table, system):
    table = open_table(system)
    if system == "oltree":
        table.gm.house_rule("foes_earn_prowess", False)
    table.join("Anne", next(iter(game_content(system).heroes)))
    table.gm.add_foe("Brute")
    table.start_fight()
    told = {}
    for _ in range(2):
        page = text_of(draw(monkeypatch, table, "combat", table.gm, "en"))
        told[table.gm.view.fight.active.role] = "What each option would do" in page
        table.gm.next_turn()
    assert told == {"hero": True, "foe": False}


def test_a_player_is_told_that_an_attack_out_of_turn_will_wait_for_the_gm(monkeypatch, table, anne):
    table.gm.add_foe("Brute")
    table.start_fight()
    told = {}
    for _ in range(2):
        page = text_of(draw(monkeypatch, table, "combat", anne, "en"))
        told[table.active] = translator_for("en")("fight.needs_consent", reason="").strip() in page
        table.gm.next_turn()
    assert told == {"Ysolde": False, "Brute": True}
