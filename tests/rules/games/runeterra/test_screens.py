"""The game's own panels and forms."""

from rules.actions.characters import Hurt
from rules.actions.fight import StartFight
from tests.ui.screens import draw, text_of

SYSTEM = "runeterra"


def test_the_bestiary_gives_a_foe_spells(monkeypatch, table):
    page = draw(monkeypatch, table, "campaign", table.gm, "en", campaign_tab="bestiary", foe_edited="cultist")
    (spells,) = page.multiselect
    assert set(spells.value) == {"maw", "dread"}
    spells.unselect("dread").select("comet")
    next(field for field in page.number_input if field.label == "Mana").set_value(9)
    next(button for button in page.button if button.label == "Save").click().run()
    cultist = table.gm.view.bestiary["cultist"].sheet
    assert (cultist.spells, cultist.full_mana) == ({"maw": True, "comet": True}, 9)


def test_a_player_takes_advantage_on_initiative(monkeypatch, table, mage):
    table.gm.add_foe("Wolf")
    table.gm.do(StartFight(players_roll=True), [12])
    asked = mage.question
    page = draw(
        monkeypatch, table, "home", mage, "en", **{f"edges-{asked.pending}-{asked.step}": ["advantage"]}
    )
    table.loaded.extend([3, 17])
    next(button for button in page.button if button.label == "Roll").click().run()
    assert table.world.fight.places[mage.hero].rank[0] == 18


def test_a_spell_aimed_at_nobody_has_a_chance_to_hit(monkeypatch, table, warlock):
    assert "60%" in text_of(draw(monkeypatch, table, "roll", warlock, "en", roll_kind="spells"))


def test_first_aid_from_the_sheet_takes_a_bonus(monkeypatch, table, warrior, mage):
    mage.do(Hurt(actor=mage.hero, amount=11))
    bonus = {f"extra-tend@{warrior.hero}": 4}
    page = text_of(draw(monkeypatch, table, "characters", warrior, "en", sheet_tab="state", **bonus))
    assert page.index("Stabilise Ilyane") < page.index("Circumstances +4")


def test_an_area_spell_moves_on_once_its_only_target_has_fallen(monkeypatch, table, mage, fight):
    wolf, bear = fight("Wolf", "Bear")
    page = draw(monkeypatch, table, "combat", mage, "en")
    next(one for one in page.get("button_group") if one.label == "Targets").set_value([wolf]).run()
    table.gm.do(Hurt(actor=wolf, amount=10))
    table.loaded.extend([5, 2])
    next(button for button in page.run().button if button.label == "Roll").click().run()
    assert table.sheet(bear).damage == 5


def test_unticking_a_weapon_takes_one_of_the_pile_and_the_plainest(monkeypatch, table, mage):
    mage.edit(mage.hero, "items.dagger.quantity", 5)
    mage.edit(mage.hero, "items.heirloom", {"name": "Fang", "key": "dagger", "bonus": 1})
    page = draw(
        monkeypatch, table, "characters", mage, "en", sheet_tab="edit", edit_part="runeterra.step.gear"
    )

    def weapons():
        return next(one for one in page.get("button_group") if one.label.startswith("Weapons"))

    weapons().set_value([]).run()
    items = table.state.characters[mage.hero].items
    assert ({id_: item.quantity for id_, item in items.items()}, weapons().value) == (
        {"dagger": 4, "heirloom": 1},
        ["dagger"],
    )


def test_the_sheet_offers_no_further_death_save_in_a_fight(monkeypatch, table, mage, warrior, fight):
    def offers_one():
        page = text_of(draw(monkeypatch, table, "characters", mage, "en", sheet_tab="state"))
        # The sheet on paper has boxes for "Death saves".
        return "Death save" in page.replace("Death saves", "")

    mage.do(Hurt(actor=mage.hero, amount=11))
    assert offers_one()
    table.gm.add_foe("Wolf")
    table.start_fight([1, 19, 2])
    assert not offers_one()


def test_our_schools_and_the_comets_save_have_a_dagger(monkeypatch, table, mage):
    mage.edit(mage.hero, "sheet.spells.frost", True)
    page = draw(
        monkeypatch, table, "characters", mage, "en", sheet_tab="edit", edit_part="runeterra.step.spells"
    )
    book = "".join(one.proto.body for one in page.get("html"))
    assert all(text in book for text in ("Sorcery ·", "Elements ·", "DEX save"))
