"""The † defaults play well, and older campaigns keep theirs."""

from statistics import mean

import pytest

from rules.actions.characters import Hurt
from rules.actions.travel import PassDays
from rules.core.refusal import Refusal
from rules.games.content import game_content
from rules.games.soulstack.attack import Strike
from rules.games.soulstack.body import Body
from rules.games.soulstack.care import GiveFirstAid
from rules.games.soulstack.settings import HouseRules
from rules.games.soulstack.sheet import Foe, Soul
from rules.games.soulstack.sizes import Size
from rules.simulation.fights import play_fights
from tests.rules.games.soulstack.players import gauges
from tests.rules.simulation.strategies import party_against

SYSTEM = "soulstack"
RULES = game_content(SYSTEM).settings


def test_mental_wounds_spoil_an_attack(table, anne):
    strike = Strike(actor=anne.hero, target=table.gm.add_foe("Guard", Foe()), weapon="weapon")
    fresh = anne.odds(strike).events["success"]
    table.gm.edit(anne.hero, "sheet.body.mental_wounds", 10)
    assert anne.odds(strike).events["success"] < fresh - 0.25


@pytest.mark.parametrize(
    ("dice", "modifier", "strains"),
    [(1, 0, [0, 1, 2, 2]), (1, -3, [0, 4, 5, 5]), (3, 0, [0, 0, 1, 1]), (2, 1, [0, 0, 1, 1])],
)
def test_adaptation_decides_how_much_they_weigh_on_the_body(dice, modifier, strains):
    souls = [
        Soul(skills={"adaptation": dice}, body=Body(mental_wounds=wounds, modifiers={"adaptation": modifier}))
        for wounds in (0, 1, 2, 10)
    ]
    assert [soul.strain("ranged", RULES) for soul in souls] == strains
    assert [soul.strain("talk", RULES) for soul in souls] == [0, 1, 2, 10]


@pytest.mark.parametrize(
    ("size", "effect", "needs_damage", "wounds"),
    [
        (Size.PLANETARY, 8, True, 0),
        (Size.LIGHT, 4, True, 0),
        (Size.LIGHT, 5, True, 1),
        (Size.PLANETARY, 8, False, 1),
    ],
)
def test_a_critical_wounds_only_what_it_can_damage(table, anne, size, effect, needs_damage, wounds):
    table.gm.house_rule("wound_needs_damage", needs_damage)
    target = table.gm.add_foe("Hulk", Foe(size=size))
    anne.do(Strike(actor=anne.hero, target=target), [6, 6, effect])
    assert table.sheet(target).critical_wounds == wounds


def test_a_medic_and_a_night_put_flesh_back_on_its_feet(table, anne):
    sol = table.join("Chloé", "sol")
    first_aid = GiveFirstAid(actor=sol.hero, patient=anne.hero)
    table.gm.do(Hurt(actor=anne.hero, amount=9))
    sol.do(first_aid, [2, 2, 2])
    assert gauges(anne)[0] == "0/9"
    sol.do(first_aid, [5, 4, 2, 4, 1])
    assert gauges(anne)[0] == "4/9"
    with pytest.raises(Refusal, match="nothing for"):
        sol.do(first_aid)
    table.gm.do(PassDays(as_of=1))
    assert gauges(anne)[0] == "7/9"
    sol.do(first_aid, [5, 4, 2, 4, 1])
    assert gauges(anne)[0] == "9/9"


def test_first_aid_takes_a_medic_and_flesh(table, anne, ben):
    sol = table.join("Chloé", "sol")
    for patient in (anne, ben):
        table.gm.do(Hurt(actor=patient.hero, amount=2))
    with pytest.raises(Refusal, match="needs 2 dice"):
        ben.do(GiveFirstAid(actor=ben.hero, patient=anne.hero))
    with pytest.raises(Refusal, match="nothing for"):
        sol.do(GiveFirstAid(actor=sol.hero, patient=ben.hero))


def test_an_older_campaign_plays_as_it_did():
    new = {"most_strain", "adaptation_skill", "wound_needs_damage", "first_aid_dice"}
    old = HouseRules.from_stored(RULES.model_dump(exclude=new))
    assert Soul(body=Body(mental_wounds=3, modifiers={"adaptation": -3})).strain("ranged", old) == 0
    assert (old.wound_needs_damage, old.first_aid_dice) == (False, 0)


def test_the_demo_is_won_in_a_few_rounds():
    fights = play_fights(*party_against(SYSTEM, **game_content(SYSTEM).demo.foes), 40, seed=1)
    assert mean(fight.won for fight in fights) > 0.75
    assert 3 < mean(fight.rounds for fight in fights) < 7
