"""Runeterra's checks, attacks and levels at the table."""

from fractions import Fraction
from functools import partial

import pytest

from rules.actions.characters import Award, Hurt
from rules.actions.conditions import AddCondition
from rules.actions.rolls import CallForRolls
from rules.core.refusal import Refusal
from rules.games.runeterra.advancement import GainLevel, RaiseScore
from rules.games.runeterra.attack import Strike
from rules.games.runeterra.checks import AskForHelp, Contest, MakeCheck, MakeSave
from rules.games.runeterra.creation import RollScores
from rules.games.runeterra.sheet import Foe
from rules.simulation.forecast import forecast
from rules.world.character import Modifier
from tablee.campaign.commands.heroes import BeginDraft
from tests.evening import ENGLISH

SYSTEM = "runeterra"


def athletics(player, **options):
    return MakeCheck(actor=player.hero, aptitude="athletics", **{"dc": 15} | options)


def sword(player, target, **options):
    return Strike(actor=player.hero, weapon="longsword", target=target, **options)


def named(odds):
    return [(ENGLISH.of(modifier.label), modifier.amount) for modifier in odds.modifiers]


def afflict(table, target, key, rounds=0):
    name = table.world.settings.conditions[key].name
    table.gm.do(AddCondition(targets=(target,), name=name, key=key, rounds=rounds))


def test_scores_are_rolled_once_in_front_of_the_table(table):
    player = table.join("Anne").do(BeginDraft(name="…"))
    player.do(RollScores(actor=player.hero), [1, 6, 6, 6] + [2, 3, 4, 5] * 5 + [1, 1, 1, 1])
    sheet = table.sheet(player.hero)
    assert sheet.rolled_scores == (18, 12, 12, 12, 12, 12, 3)
    assert (sheet.method, sheet.strength, sheet.charisma) == ("rolled", 18, 3)
    assert table.gm.journal().count("4d6") == 7
    with pytest.raises(Refusal, match="have been rolled"):
        player.do(RollScores(actor=player.hero))


def test_a_check_names_its_parts_and_succeeds_on_the_difficulty(warrior):
    check = athletics(warrior, extra=Modifier(label="Rope", amount=1))
    assert named(warrior.odds(check)) == [("STR", 2), ("Proficiency", 2), ("Rope", 1)]
    assert [warrior.do(check, [face]).last_roll.success for face in (9, 10)] == [False, True]


def test_naturals_decide_checks_and_saves_alike(warrior):
    assert warrior.do(athletics(warrior, dc=30), [20]).last_roll.success
    assert not warrior.do(MakeSave(actor=warrior.hero, stat="strength", dc=5), [1]).last_roll.success
    unjudged = warrior.do(athletics(warrior, dc=None), [20]).last_roll
    assert (unjudged.success, [note.key for note in unjudged.notes]) == (None, ["runeterra.natural.critical"])


def test_the_odds_weigh_advantage_against_two_points(warrior):
    gains = {ENGLISH.of(label): gain for label, gain in warrior.odds(athletics(warrior)).variants}
    assert gains == {
        "Advantage": Fraction(1, 4),
        "Disadvantage": Fraction(-1, 4),
        "A bonus of +2": Fraction(1, 10),
    }


def test_a_condition_is_named_and_cancels_advantage(table, warrior):
    afflict(table, warrior.hero, "poisoned")
    assert ("Disadvantage: Poisoned", None) in named(warrior.odds(athletics(warrior)))
    assert warrior.do(athletics(warrior), [18, 3]).last_roll.value == 7
    afflict(table, warrior.hero, "frightened")
    assert warrior.odds(athletics(warrior, advantage=True)).events["success"] == Fraction(1, 2)
    table.gm.house_rule("modes_cancel", False)
    assert warrior.odds(athletics(warrior, advantage=True)).events["success"] == Fraction(1, 4)


def test_a_hidden_difficulty_reaches_no_player(table, warrior):
    table.gm.do(CallForRolls(rolls=(athletics(warrior, dc=20, dc_hidden=True),)))
    odds = warrior.question.odds
    assert (odds.goal, odds.events, odds.variants) == (None, {}, ())
    assert warrior.question.called.dc is None
    roll = warrior.answer(dice=[16]).last_roll
    assert (roll.goal, roll.chance, roll.success) == (None, None, True)


def test_help_is_asked_of_the_ally_and_lasts_one_roll(warrior, mage):
    warrior.do(AskForHelp(actor=warrior.hero, helper=mage.hero))
    mage.answer("helps")
    assert warrior.do(athletics(warrior), [2, 17]).last_roll.value == 21
    assert warrior.odds(athletics(warrior)).events["success"] == Fraction(1, 2)


def test_a_contest_is_answered_on_the_rivals_screen_who_keeps_a_tie(table, warrior, mage):
    contest = Contest(actor=warrior.hero, aptitude="athletics", rival=mage.hero, rival_aptitude="dexterity")
    faces = range(1, 21)
    wins = sum(a == 20 or (a > 1 and b < 20 and (b == 1 or a + 4 > b + 1)) for a in faces for b in faces)
    assert warrior.odds(contest).events["success"] == Fraction(wins, 400)
    warrior.do(contest, [10])
    assert mage.question.odds.goal == 14
    mage.answer(dice=[13])
    assert warrior.do(contest, [20]).journal().count("wins the contest") == 2
    assert table.gm.journal().index("Ilyane wins") < table.gm.journal().index("Torvald wins")


def test_a_contest_begun_by_a_foe_does_not_show_its_hidden_modifier(table, warrior):
    wolf = table.gm.add_foe("Wolf", Foe(dexterity=16))
    table.start_fight()
    table.gm.edit(wolf, "defence_hidden", True)
    table.gm.do(
        Contest(actor=wolf, aptitude="dexterity", rival=warrior.hero, rival_aptitude="athletics"), [10]
    )
    assert (len(table.gm.question.so_far), warrior.question.so_far) == (1, ())


def test_initiative_adds_dexterity_which_also_breaks_ties(table, warrior, mage):
    table.gm.add_foe("Wolf", Foe(dexterity=16))
    table.start_fight([14, 13, 10])
    assert [(one.name, total) for one, total in mage.view.fight.order] == [
        ("Ilyane", 14),
        ("Torvald", 14),
        ("Wolf", 13),
    ]


def test_an_attack_shows_its_stakes_and_undoes_as_one(table, warrior, fight):
    (wolf,) = fight()
    odds = table.gm.odds(sword(warrior, wolf))
    assert (odds.events["success"], odds.events["critical"]) == (Fraction(13, 20), Fraction(1, 20))
    mean, drop = odds.remarks
    assert mean.values["mean"] == pytest.approx(0.6 * 6.5 + 0.05 * 13)
    assert drop.values["chance"] == pytest.approx(0.6 * 1 / 8 + 0.05 * 6 / 8)
    warrior.do(sword(warrior, wolf), [7]).do(sword(warrior, wolf), [8, 5])
    assert table.sheet(wolf).damage == 7
    table.gm.undo()
    assert table.sheet(wolf).damage == 0


@pytest.mark.parametrize(("dice_only", "damage"), [(False, 14), (True, 12)])
def test_a_natural_twenty_doubles_the_damage(table, warrior, fight, dice_only, damage):
    (ogre,) = fight(full_hp=50, base_armour_class=40)
    table.gm.house_rule("double_dice_only", dice_only)
    warrior.do(sword(warrior, ogre), [20, 5])
    assert table.sheet(ogre).damage == damage


@pytest.mark.parametrize(("extra", "dice", "damage"), [("1d6", [20, 5, 3], 20), ("-1", [15, 5], 6)])
def test_extra_dice_are_part_of_the_damage(table, warrior, fight, extra, dice, damage):
    (ogre,) = fight(full_hp=50)
    warrior.do(sword(warrior, ogre, extra_dice=extra), dice)
    assert table.sheet(ogre).damage == damage


def test_with_no_armour_class_the_damage_is_rolled_for_the_gm_to_judge(warrior):
    assert warrior.do(sword(warrior, None), [3, 4]).last_roll.value == 6
    assert warrior.do(sword(warrior, None), [1]).last_roll.value == 5


def test_a_foes_hidden_numbers_stay_out_of_a_players_odds(table, warrior, fight):
    (wolf,) = fight()
    assert [remark.key for remark in warrior.odds(sword(warrior, wolf)).remarks] == [
        "runeterra.remark.damage"
    ]
    table.gm.edit(wolf, "defence_hidden", True)
    before = warrior.odds(sword(warrior, wolf))
    table.gm.edit(wolf, "sheet.base_armour_class", 19)
    assert warrior.odds(sword(warrior, wolf)) == before
    assert (before.events, before.remarks) == ({}, ())


def test_a_stunned_foe_is_exposed_and_loses_its_turn(table, warrior, fight):
    (wolf,) = fight()
    afflict(table, wolf, "stunned", rounds=1)
    assert ("Advantage: Stunned (target)", None) in named(warrior.odds(sword(warrior, wolf)))
    warrior.next_turn()
    assert (table.active, table.state.characters[wolf].conditions) == ("Torvald", {})


def test_a_foe_attacks_with_its_few_numbers(table, warrior, fight):
    (wolf,) = fight(attack_bonus=4, attack_dice="2d4+1")
    table.gm.do(Strike(actor=wolf, target=warrior.hero), [11, 2, 3])
    assert table.sheet(warrior.hero).damage == 6


def test_levels_are_granted_then_taken_and_the_fourth_raises_scores(table, mage):
    with pytest.raises(Refusal, match="not granted"):
        mage.do(GainLevel(actor=mage.hero))
    table.gm.do(Award(heroes=(mage.hero,), what="level", amount=3))
    for _ in range(3):
        mage.do(GainLevel(actor=mage.hero))
    raise_ = RaiseScore(actor=mage.hero, stat="intelligence")
    mage.do(raise_).do(raise_)
    with pytest.raises(Refusal, match="No point"):
        mage.do(raise_)
    hero = mage.view.characters[mage.hero]
    assert [gauge.maximum for gauge in hero.gauges] == [11 + 3 * 7, 9 + 3]
    assert table.state.game.rule_violations(hero.full, table.world.settings) == []


def test_a_stun_ends_on_time_although_its_source_has_fallen(table, warrior, fight):
    witch, wolf = fight("Witch", "Wolf")
    warrior.next_turn()
    afflict(table, wolf, "stunned", rounds=1)
    table.gm.do(Hurt(actor=witch, amount=99))
    assert [table.gm.next_turn().table.active for _ in range(2)] == ["Torvald", "Wolf"]


def test_rounds_pass_while_everyone_is_stunned(table, warrior, fight):
    for id_ in warrior.hero, *fight():
        afflict(table, id_, "stunned", rounds=2)
    warrior.next_turn()
    assert (table.active, table.world.fight.marker.round) == ("Torvald", 3)


def test_a_forecast_ends_when_nobody_will_ever_act(table, warrior, fight):
    for id_ in warrior.hero, *fight():
        afflict(table, id_, "stunned")
    assert forecast(table.state.game, table.world, fights=2, seed=1).stalemates == 2


@pytest.mark.parametrize("deed", [GainLevel, partial(RaiseScore, stat="constitution")])
def test_the_dying_do_not_advance_their_way_back_to_their_feet(table, mage, deed):
    table.gm.do(Award(heroes=(mage.hero,), what="level", amount=1))
    with pytest.raises(Refusal, match="no state to act"):
        mage.do(Hurt(actor=mage.hero, amount=99)).do(deed(actor=mage.hero))
