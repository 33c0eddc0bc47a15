"""The panels open whatever the sheet and the lists have become."""

import pytest
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from rules.actions.characters import Award, Hurt
from rules.actions.rolls import CallForRolls
from rules.games.soulstack.care import MarkWound
from rules.games.soulstack.extended_checks import ExtendedCheck
from tablee.campaign.commands.heroes import BeginDraft
from tablee.ui.widgets import buttons
from tests.ui.screens import draw, text_of

SYSTEM = "soulstack"


@pytest.fixture(autouse=True)
def drawers_left_open(monkeypatch):
    monkeypatch.setattr(ExpanderContainer, "open", property(lambda _: True, lambda *_: None), raising=False)


@pytest.fixture(autouse=True)
def no_tap_is_double(monkeypatch):
    monkeypatch.setattr(buttons, "DOUBLE_TAP", 0)


def test_every_kind_of_roll_opens(monkeypatch, table, anne, ben):
    anne.do(ExtendedCheck(actor=anne.hero, skill="ranged", required=8), [3, 4, 2])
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
    toil = ExtendedCheck(actor=ben.hero, skill="mechanics", required=37, difficulty_hidden=True)
    table.gm.do(CallForRolls(rolls=(toil,)))
    page = text_of(draw(monkeypatch, table, "journal", ben, "en"))
    assert all(text in page for text in ("wound 31%", "Generator", "(1 token)")) and "target 37" not in page
    ben.answer(dice=[4])
    page = text_of(draw(monkeypatch, table, "roll", ben, "en", soulstack_roll="extended"))
    assert "1/? after round 1" in page and "Extended test: Mechanics" in page and "target 37" not in page


def test_closed_options_draw_nothing_and_hold_for_their_character_alone(monkeypatch, table, anne, ben):
    monkeypatch.setattr(ExpanderContainer, "open", False)
    chosen = {f"gear-test@{anne.hero}": True, f"size-test@{anne.hero}": "light"}
    hers, his = (text_of(draw(monkeypatch, table, "roll", one, "en", **chosen)) for one in (anne, ben))
    assert "Gear +1 die" in hers and "against 6" in hers and "The same" not in hers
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


def test_a_typed_difficulty_counts_only_while_its_key_is_lit(monkeypatch, table, anne):
    page = draw(monkeypatch, table, "roll", anne, "en", **{f"other-difficulty-{anne.hero}": 12})
    for key, goal in (3, "against 3"), ("typed", "against 12"), (9, "against 9"):
        next(one for one in page.get("button_group") if one.label == "Difficulty").set_value(key).run()
        assert goal in text_of(page)


def weapons_after_tapping(page, player, name):
    next(one for one in page.button if one.label.startswith(name)).click().run()
    return [item.key for item in player.table.state.characters[player.hero].items.values()]


def test_a_draft_changes_its_one_weapon_or_puts_it_back(monkeypatch, table):
    echo = table.join("Echo").do(BeginDraft(name="Echo"))
    page = draw(monkeypatch, table, "home", echo, "en", creation_step=3)
    held = [weapons_after_tapping(page, echo, name) for name in ("Baton", "Needler", "Needler")]
    assert held == [["baton"], ["needler"], []]


def test_a_weapon_taken_in_play_joins_the_first(monkeypatch, table, anne):
    page = draw(
        monkeypatch, table, "characters", anne, "en", sheet_tab="edit", edit_part="soulstack.step.gear"
    )
    assert weapons_after_tapping(page, anne, "Baton") == ["rifle", "baton"]


def test_a_roll_uses_up_what_was_chosen_in_its_options(monkeypatch, table, anne):
    anne.edit(anne.hero, "sheet.attributes.crowd", True)
    chosen = {f"size-test@{anne.hero}": "light", f"attributes-test@{anne.hero}": ["crowd"]}
    page = draw(monkeypatch, table, "roll", anne, "en", **chosen)
    next(one for one in page.button if one.label == "Roll").click().run()
    assert (anne.last_roll.goal, [page.session_state[key] for key in chosen]) == (6, ["", []])


def test_a_medic_is_offered_first_aid_for_whoever_is_hurt(monkeypatch, table, anne):
    sol = table.join("Cléo", "sol")

    def page():
        return text_of(draw(monkeypatch, table, "characters", sol, "en", sheet_tab="state"))

    assert "Nobody needs first aid" in page()
    anne.do(Hurt(actor=anne.hero, amount=4))
    assert "First aid for Nyx" in page()
