"""Aossyale's tests, opposed rolls and fights at the table."""

from fractions import Fraction
from random import Random

import pytest

from rules.actions.characters import AddNpc, Award, Heal, Hurt
from rules.actions.fight import EndFight
from rules.actions.rolls import CallForRolls
from rules.core.refusal import Refusal
from rules.dice.source import DiceRoller
from rules.engine.questions import Answer
from rules.games.aossyale.advancement import Budget
from rules.games.aossyale.attack import Strike
from rules.games.aossyale.checks import AnswerCall, Oppose, UseSkill
from rules.games.aossyale.health import TakePoints
from rules.games.aossyale.roll_options import RollOptions
from rules.games.aossyale.sheet import Foe
from rules.games.content import game_content
from rules.games.registry import GAMES
from rules.simulation.forecast import forecast
from rules.world.character import Role, Template
from rules.world.world import Party, World
from tablee.campaign.commands.actions import Reply
from tablee.campaign.views.odds import first_check
from tests.evening import ENGLISH
from tests.rules.games.aossyale.faces import (
    ARMS,
    BODY,
    HEAD,
    LEGS,
    hand,
    health,
    inflict,
    initiative,
    severities,
    sheet,
)

SYSTEM = "aossyale"
BANDIT = Foe(hand=4, defence=2, weapon_bonus=2, armour=1)


def athletics(player, required, **options):
    return UseSkill(actor=player.hero, roll="athletics", required=required, **options)


def details(question):
    return [tuple(map(ENGLISH.of, (option.label, *option.details[:1]))) for option in question.options]


@pytest.fixture
def bandit(table, anne):
    foe = table.gm.add_foe("Bandit", BANDIT)
    table.start_fight(initiative((4, 3), (4, 1)))
    return foe


def test_a_test_needs_sr_dice_at_or_above_ss(anne):
    perilous = athletics(anne, 3, approach=RollOptions(threshold=6))
    assert anne.odds(athletics(anne, 1)).events["success"] == Fraction(63, 64)
    anne.do(perilous, [6, 6, 5, 5, 4, 1, BODY])
    assert (anne.last_roll.value, anne.last_roll.success, sheet(anne).points) == (2, False, {})


def test_two_successes_of_four_put_two_points_on_the_zone_of_the_location_die(anne):
    anne.do(athletics(anne, 4, dangerous=True), [*hand(6, 2), LEGS])
    assert (sheet(anne).points, severities(anne)) == ({"legs": 2}, {})
    anne.do(athletics(anne, 4, dangerous=True), [*hand(6, 2), HEAD])
    assert (severities(anne), health(anne), anne.last_roll.events) == ({"head": "light"}, 14, ("wound",))


def test_the_chance_of_a_wound_counts_the_points_already_taken(anne):
    leap = athletics(anne, 1, dangerous=True)
    assert anne.odds(leap).events["wound"] == 0
    anne.do(TakePoints(actor=anne.hero, amount=2, zone="arms"))
    assert anne.odds(leap).events["wound"] == Fraction(1, 64) * Fraction(2, 6)


def test_points_pass_a_threshold_as_often_as_they_can_and_the_rest_stays(anne):
    anne.do(Hurt(actor=anne.hero, amount=7), [ARMS])
    assert (severities(anne), sheet(anne).points) == ({"arms": "serious"}, {"arms": 1})
    anne.edit(anne.hero, "sheet.wounds.arms.stabilised", True)
    anne.do(TakePoints(actor=anne.hero, amount=2, zone="arms"))
    assert (severities(anne), sheet(anne).wounds["arms"].stabilised) == ({"arms": "critical"}, False)


def test_healing_by_hand_leaves_an_irreversible_wound(anne):
    inflict(anne, arms="irreversible", legs="serious")
    anne.do(Heal(actor=anne.hero, amount=9))
    assert severities(anne) == {"arms": "irreversible"}


def test_a_hard_effort_on_an_active_wound_calls_for_resilience(table, anne):
    inflict(anne, arms="serious")
    anne.do(athletics(anne, 2)).do(UseSkill(actor=anne.hero, roll="intimidation", required=3))
    assert not table.state.pending
    anne.do(athletics(anne, 3))
    assert anne.question.odds.goal == 2
    anne.answer(dice=[5, 4, 4, 4, 1, 1])
    assert severities(anne) == {"arms": "critical"}


def test_the_roller_of_a_called_test_may_spare_a_limb_but_not_change_its_terms(table, anne):
    inflict(anne, arms="serious")
    test = UseSkill(actor=anne.hero, roll="melee", required=2, approach=RollOptions(threshold=5))
    table.gm.do(CallForRolls(rolls=(test,)))
    question = anne.question
    assert question.odds.goal == 4
    with pytest.raises(Refusal):
        anne.seat.called_odds(question, {"announced": {"threshold": 4}})
    options = {"announced": {"techniques": ["heavy_blow"], "spared": ["arms"]}}
    reply = Reply(pending=question.pending, step=question.step, answer=Answer(), options=options)
    anne.do(reply, [5, 5, 4, 4, 4, BODY])
    assert (anne.last_roll.value, anne.last_roll.goal, anne.last_roll.success) == (2, 2, True)


def test_a_call_stored_by_the_first_release_offers_techniques_and_keeps_its_difficulty_hidden(table, anne):
    test = UseSkill(actor=anne.hero, roll="melee", required=5, dangerous=True, difficulty_hidden=True)
    table.gm.do(CallForRolls(rolls=(AnswerCall(actor=anne.hero, test=test),)))
    anne.answer("heavy_blow")
    odds = anne.question.odds
    assert (odds.goal, odds.events, [bar.value for bar in odds.bars]) == (None, {}, [0, 1, 2, 3, 4, 5])
    anne.answer(dice=[*hand(5, 1), LEGS])
    assert "takes 4 damage" in table.gm.journal()
    assert "takes 4 damage" not in anne.journal()
    assert severities(anne) == {"legs": "light"}


@pytest.mark.parametrize(("guard", "winner"), [(1, "Garance"), (2, "Orsin")])
def test_the_thief_escapes_only_with_more_successes_than_the_guard(anne, ben, guard, winner):
    chase = Oppose(actor=anne.hero, roll="athletics", rival=ben.hero, rival_roll="athletics")
    anne.do(chase, [*hand(6, 2), BODY])
    assert details(ben.question) == [("Athletics", "2d6: 25% to prevail")]
    ben.answer(dice=hand(2, guard))
    assert f"{winner} prevails" in anne.journal()


def test_a_reply_can_spare_a_wounded_limb_that_it_would_use(anne, ben):
    inflict(ben, legs="light")
    anne.do(
        Oppose(actor=anne.hero, roll="athletics", rival=ben.hero, rival_roll="dodge"), [*hand(6, 2), BODY]
    )
    hindered = [("Dodge", "5d6: 50% to prevail"), ("Without the legs",)]
    assert details(ben.question) == hindered
    assert details(ben.answer("legs").question) == [("Dodge", "5d6: 81% to prevail"), ("With the legs",)]
    assert details(ben.answer("legs").question) == hindered
    ben.answer("legs").answer(dice=hand(5, 2))
    assert "Orsin prevails" in anne.journal()


def test_either_side_may_defend_and_each_has_its_own_ss(table, anne):
    table.gm.do(AddNpc(name="Guard", template=Template(name="Guard", sheet=Foe(hand=1))))
    guard = list(table.state.characters)[-1]
    hold = Oppose(
        actor=anne.hero, roll="athletics", rival=guard, rival_roll="brawl", rival_threshold=6, defending=True
    )
    assert anne.odds(hold).events["success"] == 1 - Fraction(1, 64) * Fraction(1, 6)
    anne.do(hold, [*hand(6, 0), BODY, 5])
    assert "Garance prevails" in anne.journal()


def test_awards_add_to_the_budgets(table, anne):
    for what in table.state.game.awards:
        table.gm.do(Award(heroes=(anne.hero,), what=what, amount=2))
    training = Budget(sheet(anne), table.world.settings)
    assert (training.xp_left, training.levels_left, training.stats_left) == (2, 2, 2)


def test_initiative_is_the_successes_of_intuition(table, anne, bandit):
    assert [(figure.name, score) for figure, score in anne.view.fight.order] == [
        ("Garance", 3),
        ("Bandit", 1),
    ]


def test_an_attack_puts_its_margin_and_weapon_less_armour_on_the_zone(table, anne, bandit):
    blow = Strike(actor=anne.hero, target=bandit, weapon="sword")
    anne.do(blow, [*hand(6, 2), ARMS, *hand(2, 2)])
    assert table.sheet(bandit) == BANDIT
    anne.do(blow, [*hand(6, 2), ARMS, *hand(2, 1)])
    assert (table.sheet(bandit).wounds["arms"].severity, table.sheet(bandit).points) == ("light", {"arms": 1})
    anne.do(blow.but(approach=RollOptions(techniques=("heavy_blow",))), [*hand(5, 1), ARMS, *hand(2, 0)])
    assert table.sheet(bandit).wounds["arms"].severity == "critical"
    assert anne.view.characters[bandit].is_down


def test_a_minion_drops_at_its_first_serious_wound(table, anne):
    for foe, is_down in (BANDIT, False), (BANDIT.but(minion=True), True):
        id_ = table.gm.add_foe("Bandit", foe)
        table.gm.do(TakePoints(actor=id_, amount=6, zone="legs"))
        assert table.gm.view.characters[id_].is_down == is_down


def test_the_defender_chooses_with_the_odds_and_the_blow_undoes_as_one(table, anne, bandit):
    inflict(anne, arms="serious")
    before = sheet(anne)
    table.gm.do(Strike(actor=bandit, target=anne.hero), [*hand(4, 2), BODY])
    assert details(anne.question) == [
        ("Dodge", "5d6: 81% to prevail"),
        ("Melee", "6d6: 34% to prevail"),
        ("Without the arms",),
    ]
    anne.answer("1", dice=[*hand(6, 3), HEAD])
    assert severities(anne) == {"arms": "serious", "body": "light"}
    table.gm.undo()
    assert sheet(anne) == before


def test_a_parry_without_the_wounded_arm_loses_no_success_and_says_so(table, anne, bandit):
    inflict(anne, arms="serious")
    table.gm.do(Strike(actor=bandit, target=anne.hero), [*hand(4, 2), BODY])
    assert details(anne.answer("arms").question)[0] == ("Melee", "6d6: 89% to prevail")
    anne.answer(dice=[*hand(6, 2), HEAD])
    assert severities(anne) == {"arms": "serious"}
    assert "Without the arms" in map(ENGLISH.of, (one.label for one in anne.last_roll.modifiers))


def test_a_shot_cannot_be_parried_and_a_dodge_may_use_a_technique(table, anne):
    anne.edit(anne.hero, "sheet.techniques.tumble", True)
    archer = table.gm.add_foe("Archer", BANDIT.but(ranged=True))
    table.start_fight()
    table.gm.do(Strike(actor=archer, target=anne.hero), [*hand(4, 1), BODY])
    assert [label for label, _ in details(anne.question)] == ["Dodge", "Tumble"]


def test_an_attack_shows_only_what_the_player_may_know(table, anne, bandit):
    blow = Strike(actor=anne.hero, target=bandit, weapon="sword")
    assert [remark.key for remark in anne.odds(blow).remarks] == ["aossyale.remark.points"]
    table.gm.edit(bandit, "health_shown", True)
    assert [remark.key for remark in anne.odds(blow).remarks] == ["aossyale.remark.points", "remark.drop"]
    table.gm.edit(bandit, "defence_hidden", True)
    blind = anne.odds(blow)
    table.gm.edit(bandit, "sheet.defence", 3).edit(bandit, "sheet.armour", 2)
    assert (anne.odds(blow), blind.events) == (blind, {})
    anne.do(blow, [*hand(6, 1), BODY, *hand(3, 0)])
    assert "Defence" not in anne.journal()
    assert "takes" not in anne.journal()


def test_an_irreversible_wound_ends_a_heros_fight(table, anne, bandit):
    anne.do(TakePoints(actor=anne.hero, amount=12, zone="legs"))
    assert (health(anne), anne.view.characters[anne.hero].is_down) == (7, True)
    table.gm.do(EndFight())
    assert not anne.view.characters[anne.hero].is_down


@pytest.mark.parametrize(
    ("rule", "value", "dice"),
    [("halved_stats", True, 4), ("novice_dice", 4, 7), ("health_by_steps", True, 5)],
)
def test_the_odds_shown_are_those_of_the_roll_made_under_a_house_rule(table, anne, rule, value, dice):
    table.gm.house_rule(rule, value)
    inflict(anne, arms="light")
    lock = UseSkill(actor=anne.hero, roll="brawl", required=2)
    shown, generator = anne.odds(lock), Random(1)
    anne.do(lock)
    assert (len(anne.last_roll.dice), anne.last_roll.chance) == (dice + 1, float(shown.events["success"]))
    roll = first_check(table.state, lock).roll
    cup = DiceRoller(lambda sides, _role: generator.randint(1, sides))
    share = sum("success" in roll.play(cup).events for _ in range(2000)) / 2000
    assert share == pytest.approx(float(shown.events["success"]), abs=0.03)


def bout(heroes, foes):
    game, stock = GAMES[SYSTEM], game_content(SYSTEM)
    sides = [(Role.HERO, one) for one in heroes] + [(Role.FOE, one) for one in foes]
    characters = {str(n): one.to_character(str(n), str(n), role) for n, (role, one) in enumerate(sides)}
    return forecast(game, World(stock.settings, Party(), characters, {}), fights=60, seed=1)


def test_a_duel_takes_a_few_rounds_and_the_demos_fight_can_be_won():
    stock = game_content(SYSTEM)
    duel = bout([stock.heroes["sylve"]], [stock.heroes["orsin"]])
    assert 2 <= duel.rounds / duel.fights <= 7
    foes = [stock.foes[key] for key, count in stock.demo.foes.items() for _ in range(count)]
    demo = bout(list(stock.heroes.values())[:3], foes)
    assert demo.wins / demo.fights > 0.8
