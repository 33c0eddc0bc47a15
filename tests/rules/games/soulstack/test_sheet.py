"""Souls and bodies, away from the table."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.games.content import game_content
from rules.games.soulstack.attack import held_weapons
from rules.games.soulstack.body import Body
from rules.games.soulstack.creation import points_left, random_hero, rule_violations, weapon_violations
from rules.games.soulstack.roll_options import RollOptions, SkillUse
from rules.games.soulstack.sheet import Penalty, Soul
from rules.games.soulstack.sizes import Size, scaled
from rules.world.character import Item, Role, Template
from tests.evening import ENGLISH

RULES = game_content("soulstack").settings


def hero(sheet, **fields):
    return Template(name="Oz", sheet=sheet, **fields).to_character("oz", "Oz", Role.HERO)


def dice_for(sheet, skill, rules=RULES, **approach):
    return SkillUse(hero(sheet), rules, skill, RollOptions(**approach)).test


def test_the_ready_made_souls_spend_every_point():
    for template in game_content("soulstack").heroes.values():
        assert set(points_left(template.sheet, RULES).values()) == {0}
        limited = hero(template.sheet.but(weapon_limited=True), items=template.items)
        assert weapon_violations(limited, RULES) == []


def test_a_sheet_over_budget_is_explained():
    body = Body(physique=5, mental=1, modifiers={"melee": 4}, size="light", nature="mechanical", generator=2)
    skills = {"melee": 5, "ranged": 4, "talk": 3}
    soul = Soul(body=body, skills=skills, attributes={"dark": True, "crowd": True})
    assert list(map(ENGLISH.of, rule_violations(soul, RULES))) == [
        "1 point too many in Physique and Mental.",
        "3 bonus points too many: take penalties elsewhere.",
        "1 skill die too many.",
        "1 attribute too many.",
        "Melee is above the limit of 4.",
        "Physique is above the limit of 4.",
        "Generator is above the limit of 1.",
        "The modifier for Melee must stay within −3 to +3.",
        "A first body is of human size.",
    ]


def test_a_ship_is_under_no_creation_budget():
    assert rule_violations(Soul(body=Body.of(RULES.patterns["freighter"])), RULES) == []


@given(st.integers(), st.integers(0, 60), st.integers(2, 16), st.integers(1, 8), st.integers(0, 30))
def test_a_random_soul_is_legal_under_any_budget(seed, skills, body, cap, modifiers):
    rules = RULES.but(skill_points=skills, body_points=body, body_cap=cap, modifier_points=modifiers)
    made = random_hero(Random(seed), rules, "Oz")
    assert (
        rule_violations(made.sheet, rules)
        == weapon_violations(hero(made.sheet, items=made.items), rules)
        == []
    )


def test_a_first_weapon_takes_skill_unless_the_sheet_is_older_than_that_rule():
    def found(dice, rules=RULES, item="weapon", limited=True):
        soul = Soul(skills={"ranged": dice}, weapon_limited=limited)
        armed = hero(soul, items={item: Item(name="Gun", key="rifle")})
        return list(map(ENGLISH.of, weapon_violations(armed, rules)))

    assert found(3) == ["Rail rifle: starting with it takes 4 dice in Ranged †."]
    assert found(4) == found(3, RULES.but(starting_weapon=2)) == found(1, RULES.but(starting_weapon=3)) == []
    assert found(1, item="loot") == found(1, limited=False) == []


def test_hit_points_and_energy_are_three_a_level_upgrades_included():
    body = Body(physique=3, mental=2, life_upgrades=1, energy_upgrades=3)
    assert (body.hp(RULES), body.energy(RULES)) == (12, 15)
    assert [maximum.value for maximum in body.maxima(RULES)] == [12, 15]


@pytest.mark.parametrize(("every_hp", "energy"), [(False, 12 - 1 - 2), (True, 12 - 5 - 2)])
def test_wounds_lower_the_maxima(every_hp, energy):
    body, rules = Body(physique=4, mental=4, damage=5, critical_wounds=2), RULES.but(every_hp_tires=every_hp)
    assert (body.max_hp(rules), body.hp(rules), body.max_energy(rules)) == (10, 5, energy)


def test_an_upgrade_cancels_a_critical_wound():
    body = Body(physique=3, mental=3, critical_wounds=2, wound_upgrades=1)
    assert (body.felt_wounds(RULES), body.max_hp(RULES), body.max_energy(RULES)) == (1, 8, 8)


def test_a_lower_maximum_takes_only_the_energy_that_no_longer_fits():
    assert Body(mental=2, energy_spent=2, critical_wounds=1).energy(RULES) == 4


def test_each_size_is_five_times_the_last():
    assert [size.scale for size in Size] == [1, 5, 25, 125, 625, 3125, 15625, 78125]
    assert [scaled(6, 2), scaled(6, 0), scaled(6, -1), scaled(4, -1)] == [150, 6, 1, 0]
    assert scaled(6, -1, rounds_down=False) == 2


def test_physique_caps_physical_skills_and_mental_the_others():
    soul = Soul(body=Body(physique=3, mental=1, modifiers={"talk": -2}), skills={"melee": 4, "talk": 3})
    tests = [dice_for(soul, skill) for skill in ("melee", "talk", "ranged")]
    assert [(one.ordinary, one.held_back, one.body) for one in tests] == [(3, 1, 0), (1, 2, -2), (1, 0, 0)]


def test_a_professional_lends_one_die_and_a_genius_two():
    assert [Soul(skills={"talk": dice}).support("talk") for dice in (1, 2, 3, 4)] == [0, 0, 1, 2]


def test_only_a_souls_own_attribute_gives_a_die():
    soul = Soul(skills={"melee": 2}, attributes={"dark": True})
    assert [dice_for(soul, "melee", circumstances=(met,)).ordinary for met in ("dark", "crowd")] == [3, 2]
    capped = dice_for(soul, "melee", RULES.but(circumstance_capped=True), circumstances=("dark",))
    assert (capped.ordinary, capped.held_back) == (2, 1)


def test_a_mental_wound_hinders_mental_skills_most():
    soul = Soul(body=Body(mental_wounds=3))
    assert [dice_for(soul, skill).modifier for skill in ("talk", "melee")] == [-3, -2]


def test_a_house_rule_takes_penalties_from_the_dice():
    soul = Soul(skills={"melee": 2}, penalties={"one": Penalty(amount=2, span="scene")})
    test = dice_for(soul, "melee", RULES.but(penalty_on_score=False))
    assert (test.ordinary, test.modifier) == (1, 0)


def test_a_ship_fights_with_its_own_weapon_only():
    items = {"gun": Item(name="Pistol", key="pistol"), "rope": Item(name="Rope")}
    on_foot, aboard = (
        hero(Soul(body=Body.of(RULES.patterns[key])), items=items) for key in ("clone", "shuttle")
    )
    assert [str(arm.name) for arm in held_weapons(on_foot, RULES).values()] == ["Pistol", "Bare hands"]
    assert [str(arm.name) for arm in held_weapons(aboard, RULES).values()] == ["Turret"]
