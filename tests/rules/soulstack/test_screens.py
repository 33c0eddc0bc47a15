"""The panels open whatever the sheet and the lists have become."""

import pytest
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from rules.actions.characters import Award, Hurt
from rules.actions.rolling import CallForRolls
from rules.soulstack.care import MarkWound
from rules.soulstack.extended import Toil
from tests.ui.screens import draw, text_of

SYSTEM = "soulstack"


@pytest.fixture(autouse=True)
def drawers_left_open(monkeypatch):
    monkeypatch.setattr(ExpanderContainer, "open", property(lambda _: True, lambda *_: None), raising=False)


def test_every_kind_of_roll_opens(monkeypatch, table, anne, ben):
    anne.do(Toil(actor=anne.hero, skill="ranged", required=8), [3, 4, 2])
    expected = {
        "test": "wound 17%",
        "opposed": "Ranged versus Brak",
        "extended": "2/8 after round 1",
        "effect": "Best of 2d6",
        "failure": "Stack destroyed",
    }
    for kind, text in expected.items():
        assert text in text_of(draw(monkeypatch, table, "roll", anne, "en", soulstack_roll=kind))


def test_a_called_roll_offers_overdrive_and_an_empty_battery_its_generator(monkeypatch, table, ben):
    ben.edit(ben.hero, "sheet.body.energy_spent", 3)
    toil = Toil(actor=ben.hero, skill="mechanics", required=37, difficulty_hidden=True)
    table.gm.do(CallForRolls(rolls=(toil,)))
    page = text_of(draw(monkeypatch, table, "journal", ben, "en"))
    assert all(text in page for text in ("wound 31%", "Generator", "(1 token)")) and "target 37" not in page
    ben.answer(dice=[4])
    page = text_of(draw(monkeypatch, table, "roll", ben, "en", soulstack_roll="extended"))
    assert "1/? after round 1" in page and "Extended test: Mechanics" in page and "target 37" not in page


def test_closed_options_draw_nothing_and_hold_for_their_character_alone(monkeypatch, table, anne, ben):
    monkeypatch.setattr(ExpanderContainer, "open", False)
    chosen = {f"gear-test@{anne.hero}": True, f"other-difficulty-{anne.hero}": 13}
    hers, his = (text_of(draw(monkeypatch, table, "roll", one, "en", **chosen)) for one in (anne, ben))
    assert "Gear +1 die" in hers and "against 13" in hers and "Another difficulty" not in hers
    assert "Gear" not in his and "against 7" in his


def test_a_wrecked_machine_is_offered_care_upgrades_and_another_body(monkeypatch, table, anne, ben):
    table.gm.do(Award(heroes=(ben.hero,), what="upgrades_due", amount=1)).do(MarkWound(actor=ben.hero))
    table.gm.edit_party("stores.workshop", True)
    page = text_of(draw(monkeypatch, table, "characters", ben, "en", sheet_tab="state"))
    assert all(text in page for text in ("1 upgrade to choose", "Treating Brak", "Generator dice a round"))
    assert "Every value of the body" in text_of(
        draw(monkeypatch, table, "explore", table.gm, "en", edit_spare=True)
    )
    table.gm.add_foe("Drone")
    table.start_fight()
    ben.do(Hurt(actor=ben.hero, amount=20))
    page = text_of(draw(monkeypatch, table, "combat", ben, "en"))
    assert ("The body of Brak is out" in page, page.count("Move Brak into it")) == (True, 2)


def test_emptied_lists_break_nothing(monkeypatch, table, anne):
    table.gm.add_foe("Drone")
    table.start_fight()
    table.gm.house_rule("skills", {})
    assert "Unlisted 4 dice" in text_of(draw(monkeypatch, table, "combat", anne, "en"))
    for name in "weapons", "circumstances", "patterns":
        table.gm.house_rule(name, {})
    assert "Unlisted 1 die" in text_of(draw(monkeypatch, table, "combat", anne, "en"))
    assert "no skills" in text_of(draw(monkeypatch, table, "roll", anne, "en"))
    for part in "body", "soul", "modifiers", "gear":
        state = {"sheet_tab": "edit", "edit_part": f"soulstack.step.{part}"}
        assert "Nyx" in text_of(draw(monkeypatch, table, "characters", anne, **state))
    for name, state in (
        ("explore", {}),
        ("roll", {"roll_tab": "call"}),
        ("campaign", {"campaign_tab": "rules"}),
    ):
        assert "Morgane" in text_of(draw(monkeypatch, table, name, table.gm, **state))
