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
