"""What follows from an Aossyale sheet, with no table."""

import pytest

from rules.games.aossyale.advancement import Budget
from rules.games.aossyale.convalescence import mean_days
from rules.games.aossyale.gear import protection
from rules.games.aossyale.lists import Severity
from rules.games.aossyale.roll_options import RollOptions, pool_for
from rules.games.aossyale.rolls import PlainTest, Rescue
from rules.games.aossyale.sheet import Adventurer, Affliction, Foe
from rules.games.aossyale.wounds import Wound, worsened
from rules.world.character import Character, Condition, Item, Modifier
from tests.evening import ENGLISH


def adventurer(**sheet):
    return Character(id="hero", name="Fauve", sheet=Adventurer(**sheet))


def wounds(**severities):
    return {zone: Wound.fresh(severity) for zone, severity in severities.items()}


def rule_violations(rules, **sheet):
    return [ENGLISH.of(breach) for breach in Budget(Adventurer(**sheet), rules).rule_violations()]


def test_creation_gives_twenty_points_sixty_xp_and_three_levels(rules):
    training = Budget(Adventurer(), rules)
    assert (training.stats_left, training.xp_left, training.levels_left) == (20 - 16, 60, 3)
    assert rule_violations(rules, strength=6, vigour=3, levels={"war": 3, "lore": 1}) == [
        "1 stat point too many.",
        "1 domain level too many.",
        "Strength is above the highest score, 5.",
    ]


@pytest.mark.parametrize(
    ("level", "rank", "xp", "dice"),
    [(0, "novice", 4, 2), (1, "adept", 12, 3), (2, "virtuoso", 32, 4), (3, "master", 52, 5)],
)
def test_a_domain_caps_a_rank_whose_price_is_a_total(rules, level, rank, xp, dice):
    hero = adventurer(levels={"war": level}, ranks={"melee": rank})
    training = Budget(hero.sheet, rules)
    assert (training.open_ranks("melee")[-1], training.xp_left) == (rank, 60 - xp)
    assert pool_for(hero, "melee", rules).dice == dice + 2


def test_a_rank_above_its_domain_or_beyond_the_xp_is_explained(rules):
    assert rule_violations(rules, levels={"war": 3}, ranks={"melee": "master", "medicine": "adept"}) == [
        "4 XP too many are spent.",
        "Medicine: the rank of Adept needs a domain of level 1.",
    ]


def test_techniques_need_their_rank_and_cost_at_most_the_xp_in_their_domain(rules):
    assert rule_violations(rules, ranks={"melee": "novice"}, techniques={"heavy_blow": True}) == [
        "Combat: its techniques cost 4 more than the XP in its skills."
    ]
    known = {"ranks": {"melee": "novice", "dodge": "novice"}, "techniques": {"heavy_blow": True}}
    assert rule_violations(rules, **known) == []
    assert Budget(Adventurer(**known), rules).xp_left == 52
    assert rule_violations(rules, **known | {"techniques": {"tumble": True}}) == [
        "Tumble needs Dodge at rank Adept, domain level 1."
    ]


def test_the_climber_of_the_text_throws_six_dice_or_five_with_halved_stats(rules):
    climber = adventurer(movement=2, dexterity=3, ranks={"acrobatics": "adept"})
    assert pool_for(climber, "acrobatics", rules).dice == 6
    assert pool_for(climber, "acrobatics", rules.but(halved_stats=True)).dice == 5
    assert pool_for(climber, "sleight", rules).dice == 3


def test_a_special_roll_throws_the_sum_of_two_stats(rules):
    hero = adventurer(vigour=4, will=3, mind=1, instinct=5)
    assert [pool_for(hero, roll, rules).dice for roll in ("resilience", "composure", "intuition")] == [
        7,
        4,
        6,
    ]


def test_health_is_vigour_and_will_less_wounds_and_afflictions(rules):
    hurt = wounds(head="light", body="serious", arms="critical", legs="irreversible")
    sheet = Adventurer(vigour=5, will=3, wounds=hurt, afflictions={"a": Affliction(name="Fever", cost=2)})
    assert [part.amount for part in sheet.health_explained(rules).parts] == [15, 6, -1, -2, -4, -8, -2]
    assert sheet.health(rules) == 4
    assert sheet.but(vigour=1).health_explained(rules).value == sheet.but(vigour=1).health(rules) == 0


def test_a_wound_costs_its_worst_unless_health_returns_by_steps(rules):
    mending = Wound.fresh("critical").improved().improved()
    assert (mending.cost(rules), mending.cost(rules.but(health_by_steps=True))) == (4, 1)
    assert (worsened(mending, 1).severity, worsened(mending, 1).cost(rules)) == ("serious", 4)
    assert worsened(mending, 4).cost(rules) == 8 + 2


def test_a_wound_raises_sr_by_its_step_and_one_less_once_stabilised(rules):
    fresh = [Wound.fresh(severity) for severity in Severity]
    assert [wound.penalty(rules) for wound in fresh] == [1, 2, 3, 4]
    assert [wound.but(stabilised=True).penalty(rules) for wound in fresh] == [0, 1, 2, 3]
    assert [wound.but(held_hours=6).penalty(rules) for wound in fresh] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("roll", "spared", "penalty"),
    [
        ("persuasion", (), 1),
        ("composure", (), 1),
        ("survival", (), 2),
        ("melee", (), 3),
        ("melee", ("arms",), 2),
        ("acrobatics", (), 4),
        ("acrobatics", ("arms", "legs"), 0),
        ("resilience", (), 0),
    ],
)
def test_only_the_worst_wound_that_applies_counts(rules, roll, spared, penalty):
    hero = adventurer(wounds=wounds(head="light", body="serious", arms="critical", legs="irreversible"))
    assert pool_for(hero, roll, rules, RollOptions(spared=spared)).test(2).required == 2 + penalty


def test_an_effort_strains_an_active_wound_from_a_difficulty_set_by_its_severity(rules):
    def easiest(wound):
        return next((required for required in range(1, 9) if wound.is_strained_by(required, rules)), None)

    assert [easiest(Wound.fresh(severity)) for severity in Severity] == [4, 3, 2, 2]
    for care in {"stabilised": True}, {"held_hours": 1}:
        assert easiest(Wound.fresh("critical").but(**care)) is None
    convalescent = Wound.fresh("critical").but(convalescent=True)
    assert easiest(convalescent) == 2
    assert not convalescent.is_strained_by(8, rules.but(convalescence_needs_rest=False))


def test_techniques_conditions_and_armour_are_counted_and_named(rules):
    hero = adventurer(ranks={"acrobatics": "novice"}, techniques={"sure_grip": True}).but(
        items={"a": Item(name="Hauberk", key="mail", equipped=True), "b": Item(name="Helm", key="helm")},
        conditions={"c": Condition(name="Exhausted", key="exhausted")},
    )
    approach = RollOptions(techniques=("sure_grip", "aimed_shot"), extra=Modifier(label="Rope", amount=2))
    hand = pool_for(hero, "acrobatics", rules, approach)
    assert hand.test(3) == PlainTest(dice=2 + 2 - 1 + 2, threshold=5, required=2)
    assert [ENGLISH.of(modifier.label) for modifier in hand.modifiers] == [
        "5d6 at 5+",
        "Novice †",
        "MOV + DEX",
        "Hauberk",
        "Rope",
        "Sure grip: SR −1",
        "Exhausted: SS +1",
    ]
    assert list(protection(hero, rules).values()) == [0, 2, 2, 1]


def test_the_points_that_drop_someone_depend_on_the_zone(rules):
    assert Foe().points_to_drop(rules) == (6, 9, 9, 9)
    assert Foe(minion=True, points={"arms": 2}, wounds=wounds(legs="light")).points_to_drop(rules) == (
        4,
        6,
        4,
        3,
    )
    frail = Adventurer(vigour=1, will=1, wounds=wounds(head="critical"))
    assert frail.points_to_drop(rules) == (2, 3, 3, 3)


def test_the_odds_say_what_a_die_or_an_easier_ss_or_an_assistant_is_worth():
    def worth(roll):
        return {ENGLISH.of(label): round(100 * other.chance("success")) for label, other in roll.variants()}

    assert worth(PlainTest(dice=4, required=2, threshold=5)) == {
        "One more die": 54,
        "Dice that succeed on 4+": 69,
    }
    assert worth(Rescue(dice=5))["An assistant who has Medicine"] == 46


def test_a_good_healer_shortens_a_convalescence(rules):
    stages = Wound.fresh("critical").stages
    assert stages == [20, 10, 2]
    assert mean_days(stages, adventurer(), rules) == 32
    # Four dice gain a day once in sixteen, which here can only matter on the first.
    assert mean_days([2], adventurer(ranks={"medicine": "novice"}), rules) == 2 - 1 / 16


def test_a_deleted_skill_or_technique_costs_nothing(rules):
    hero = adventurer(ranks={"melee": "master"}, techniques={"feint": True})
    assert list(Budget(hero.sheet, rules.but(skills={}, techniques={})).rule_violations()) == []
