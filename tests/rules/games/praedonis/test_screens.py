"""What the gear step and the fight page offer."""

import pytest

from rules.actions.characters import Hurt, SetStatus
from rules.games.content import game_content
from rules.world.character import Status
from tablee.campaign.commands.heroes import BeginDraft, ImportHero
from tablee.ui.widgets import buttons
from tests.ui.screens import draw, text_of

SYSTEM = "praedonis"


@pytest.fixture(autouse=True)
def no_tap_is_double(monkeypatch):
    monkeypatch.setattr(buttons, "DOUBLE_TAP", 0)


def test_the_dying_are_shown_their_will_and_their_allies_the_rescue_first(monkeypatch, table, anne, cleo):
    table.gm.add_foe("Raider")
    table.start_fight()
    anne.do(Hurt(actor=anne.hero, amount=17))
    assert "one of their heirs" in text_of(draw(monkeypatch, table, "combat", anne, "en"))
    assert "Sahel" in draw(monkeypatch, table, "combat", cleo, "en").expander[0].label


def tap(app, start):
    return next(one for one in app.button if f"**{start}" in one.label).click().run()


def test_gear_past_the_budget_is_a_breach_until_it_is_put_back(monkeypatch, table):
    nour = table.join("Nour").do(BeginDraft(name="Nour"))
    app = tap(draw(monkeypatch, table, "home", nour, "en", creation_step=2), "Greatsword")
    assert "Gear: 1 to spend" in text_of(app)
    assert "1 over budget" in text_of(tap(app, "Cuirass"))
    assert "Gear: 3 to spend" in text_of(tap(app, "Greatsword"))
    assert "over budget" not in text_of(app)


def test_gear_taken_in_play_costs_nothing(monkeypatch, table, anne):
    table.gm.house_rule("starting_gear", 0)
    app = draw(
        monkeypatch, table, "characters", anne, "en", sheet_tab="edit", edit_part="praedonis.step.gear"
    )
    assert "over budget" not in text_of(tap(app, "Cuirass"))
    assert "cuirass" in [item.key for item in table.state.characters[anne.hero].items.values()]


def test_the_pills_outlast_a_turn_and_each_combatant_keeps_their_own(monkeypatch, table, ben):
    brann = game_content(SYSTEM).heroes["brann"]
    table.gm.do(ImportHero(template=brann.but(name="Edda", items={"hers": brann.items["mace"]})))
    table.gm.add_foe("Raider")
    table.start_fight()
    app = draw(monkeypatch, table, "combat", table.gm, "en")

    def pills(turns=0):
        for _ in range(turns):
            table.gm.next_turn()
        return [one for one in app.run().get("button_group") if one.label in ("Weapons", "Stances")]

    keys = [one.key for one in pills()]
    weapons, stances = pills(turns=1)
    assert [weapons.key, stances.key] == keys
    weapons.set_value("Bare hands")
    stances.set_value(["covered"]).run()
    assert [one.value for one in pills(turns=2)] == ["Mace", []]
    assert [one.value for one in pills(turns=1)] == ["Bare hands", ["covered"]]


def test_putting_a_weapon_back_draws_the_one_taken_before(monkeypatch, table):
    nour = table.join("Nour").do(BeginDraft(name="Nour"))
    app = draw(monkeypatch, table, "home", nour, "en", creation_step=2)
    for weapon in "Dagger", "Mace", "Greatsword", "Greatsword":
        tap(app, weapon)
    items = table.state.characters[nour.hero].items.values()
    assert [(item.key, item.equipped) for item in items] == [("dagger", False), ("mace", True)]


def test_the_gear_step_leaves_an_inheritance_alone(monkeypatch, table, ben):
    table.gm.do(SetStatus(character=ben.hero, status=Status.DEAD))
    ben.answer("edda")
    heir = next(one for one in table.state.characters.values() if one.status is Status.DRAFT)
    tap(tap(draw(monkeypatch, table, "home", ben, "en", creation_step=2), "Mace"), "Mace")
    assert table.state.characters[heir.id].items == heir.items


def test_putting_back_takes_one_of_a_pile(monkeypatch, table, anne):
    anne.edit(anne.hero, "items.dagger.quantity", 5)
    state = {"sheet_tab": "edit", "edit_part": "praedonis.step.gear"}
    tap(draw(monkeypatch, table, "characters", anne, "en", **state), "Dagger")
    assert table.state.characters[anne.hero].items["dagger"].quantity == 4
