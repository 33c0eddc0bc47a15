"""Changing bodies, care, rest, tokens and upgrades."""

import pytest

from rules.actions.characters import Award, Heal, Hurt
from rules.actions.travel import PassDays
from rules.core.refusal import Refusal
from rules.games.soulstack.advancement import ProposeSkill, UpgradeBody, UpgradeSkill
from rules.games.soulstack.care import MarkWound, Service, Treat
from rules.games.soulstack.creation import rule_violations
from rules.games.soulstack.hangar import AddBody, Restock, ScrapBody, Transfer
from rules.games.soulstack.lists import Skill
from rules.games.soulstack.resources import RunGenerator, SpendToken
from rules.world.world import Food
from tablee.campaign.views.itinerary import itinerary
from tests.rules.games.soulstack.players import gauges, soul, spare

SYSTEM = "soulstack"


def hangar(table):
    return table.world.party.stores


def test_the_party_is_outfitted_once_and_each_soul_on_joining(table, anne, ben):
    assert (len(hangar(table).bodies), hangar(table).rations) == (3, 10)
    assert [(soul(one).tokens, soul(one).body.fuel) for one in (anne, ben)] == [(2, 0), (2, 5)]


def test_wounds_stay_with_the_body_and_skills_with_the_soul(table, anne):
    table.gm.do(MarkWound(actor=anne.hero)).do(Hurt(actor=anne.hero, amount=20))
    skills = soul(anne).skills
    anne.do(Transfer(actor=anne.hero, body=spare(table, "Backup clone")))
    assert (gauges(anne), soul(anne).skills) == (["6/6", "6/6"], skills)
    anne.do(Transfer(actor=anne.hero, body=spare(table, "Rented body")))
    assert gauges(anne)[0] == "0/8"


def test_two_souls_cannot_take_one_body(table, anne, ben):
    shuttle = spare(table, "Shuttle")
    anne.do(Transfer(actor=anne.hero, body=shuttle))
    with pytest.raises(Refusal, match="no longer there"):
        ben.do(Transfer(actor=ben.hero, body=shuttle))


def test_only_the_gm_adds_and_scraps_bodies(table, anne):
    with pytest.raises(Refusal, match="cannot do that"):
        anne.do(AddBody(pattern="freighter"))
    table.gm.do(AddBody(pattern="freighter")).do(ScrapBody(body=spare(table, "Shuttle")))
    assert [body.size for body in hangar(table).bodies.values()] == ["human", "human", "heavy"]


def test_a_critical_wound_needs_a_facility_and_the_skill(table, anne):
    doctor = table.join("Cléo", "sol")
    table.gm.do(MarkWound(actor=anne.hero)).do(Heal(actor=anne.hero, amount=9)).do(PassDays())
    treat = Treat(actor=doctor.hero, patient=anne.hero)
    with pytest.raises(Refusal, match="medical facility"):
        doctor.do(treat)
    table.gm.edit_party("stores.infirmary", True)
    with pytest.raises(Refusal, match="needs 2 dice"):
        anne.do(treat.but(actor=anne.hero))
    doctor.do(treat, [3, 3, 2])
    assert gauges(anne)[0] == "8/8"
    doctor.do(treat, [3, 4, 2])
    assert gauges(anne)[0] == "9/9"


def test_a_machine_recovers_at_a_workshop_and_not_by_sleeping(table, ben):
    ben.do(Hurt(actor=ben.hero, amount=1)).edit(ben.hero, "sheet.body.energy_spent", 2).do(PassDays())
    assert gauges(ben) == ["11/12", "1/2"]
    with pytest.raises(Refusal, match="workshop"):
        ben.do(Service(patient=ben.hero))
    table.gm.edit_party("stores.workshop", True)
    assert gauges(ben.do(Service(patient=ben.hero))) == ["12/12", "3/3"]


def test_a_mechanic_mends_a_ship_that_nobody_wears(table, ben):
    shuttle = spare(table, "Shuttle")
    table.gm.edit_party("stores.workshop", True).edit_party(f"stores.bodies.{shuttle}.critical_wounds", 2)
    ben.do(Treat(actor=ben.hero, patient=shuttle), [5])
    assert hangar(table).bodies[shuttle].critical_wounds == 1


def test_a_meal_and_a_night_restore_flesh_and_the_party_says_who_eats(table, anne):
    doctor = table.join("Cléo", "sol")
    for one in anne, doctor:
        one.do(Hurt(actor=one.hero, amount=5)).edit(one.hero, "sheet.body.energy_spent", 5)
    anne.do(Restock(rations=-9)).do(PassDays()).answer(doctor.hero)
    assert (gauges(anne), gauges(doctor), hangar(table).rations) == (["7/9", "4/4"], ["1/6", "4/4"], 0)
    assert "Nyx recovers: HP 7/9 and Fatigue 4/4." in anne.journal() and "Sol recovers" not in anne.journal()


def test_a_planned_route_counts_the_hangars_rations_and_no_machines_mouth(table, anne, ben):
    here = table.world.hexes[table.world.party.position].spot
    stages = [here.neighbours[0], here] * 3
    route = itinerary(anne.view, anne.seat.map, stages)
    assert (route.food, route.nights, route.food_needed) == (Food(carried=10, mouths=1), 2, 2)


def test_a_generator_throws_no_more_than_its_level(anne, ben):
    ben.edit(ben.hero, "sheet.body.energy_spent", 3).do(RunGenerator(actor=ben.hero, dice=1), [2])
    assert (gauges(ben)[1], soul(ben).body.fuel) == ("2/3", 4)
    with pytest.raises(Refusal, match="1 dice at most"):
        ben.do(RunGenerator(actor=ben.hero, dice=2))


def test_a_token_is_worth_five_hit_points_energy_or_fuel(table, anne):
    anne.do(Transfer(actor=anne.hero, body=spare(table, "Shuttle")))
    anne.do(Hurt(actor=anne.hero, amount=7)).edit(anne.hero, "sheet.body.energy_spent", 9)
    table.gm.do(Award(heroes=(anne.hero,), what="tokens", amount=1))
    for refill in "hp", "energy", "fuel":
        anne.do(SpendToken(actor=anne.hero, on=refill))
    assert (gauges(anne), soul(anne).body.fuel, soul(anne).tokens) == (["7/9", "5/7"], 25, 0)


def test_upgrades_are_granted_by_the_gm_and_chosen_by_the_player(table, anne):
    with pytest.raises(Refusal, match="not granted"):
        anne.do(UpgradeSkill(actor=anne.hero, skill="adaptation"))
    table.gm.do(Award(heroes=(anne.hero,), what="upgrades_due", amount=4)).do(MarkWound(actor=anne.hero))
    with pytest.raises(Refusal, match="all its dice"):
        anne.do(UpgradeSkill(actor=anne.hero, skill="ranged"))
    for graft in "life_upgrades", "energy_upgrades", "wound_upgrades":
        anne.do(UpgradeBody(actor=anne.hero, graft=graft))
    anne.do(UpgradeSkill(actor=anne.hero, skill="adaptation"))
    assert (gauges(anne), soul(anne).dice("adaptation")) == (["12/12", "9/9"], 3)
    assert rule_violations(soul(anne), table.world.settings) == []


def test_a_proposed_skill_needs_the_gms_consent(table, anne):
    def listed():
        return [str(skill.name) for skill in table.world.settings.skills.values()][8:]

    hacking = ProposeSkill(proposal=Skill(name="Hacking", cap="mental"))
    anne.do(hacking).do(hacking)
    assert (len(table.state.pending), anne.view.questions) == (1, ())
    table.gm.answer("no")
    assert listed() == []
    anne.do(hacking).table.gm.answer("yes")
    table.restart()
    assert listed() == ["Hacking"]
    table.gm.undo()
    assert listed() == []
    with pytest.raises(Refusal, match="on the list already"):
        anne.do(ProposeSkill(proposal=Skill(name="médecine")))


def test_a_body_that_is_out_takes_no_upgrade(anne):
    with pytest.raises(Refusal, match="no state to act"):
        anne.do(Hurt(actor=anne.hero, amount=99)).do(UpgradeBody(actor=anne.hero, graft="life_upgrades"))


def test_each_hit_point_lost_lowers_the_most_fatigue_unless_a_house_rule_says_three(table, anne):
    assert gauges(anne.do(Hurt(actor=anne.hero, amount=4)))[1] == "2/2"
    table.gm.house_rule("every_hp_tires", False)
    assert gauges(anne)[1] == "5/5"
