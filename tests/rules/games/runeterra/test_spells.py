"""Spells, their price, and corruption."""

from fractions import Fraction

import pytest

from rules.actions.characters import Hurt
from rules.actions.conditions import AddCondition
from rules.actions.travel import EndScene, PassDays
from rules.core.refusal import Refusal
from rules.engine.questions import Answer
from rules.games.runeterra.checks import MakeCheck
from rules.games.runeterra.spells import Cast
from tablee.campaign.commands.actions import Reply
from tests.evening import ENGLISH

SYSTEM = "runeterra"


def cast(player, spell, mana, *targets, **options):
    return Cast(actor=player.hero, spell=spell, mana=mana, targets=targets, **options)


def test_mana_is_spent_even_on_a_miss_and_cannot_be_overdrawn(table, mage, fight):
    (wolf,) = fight()
    mage.do(cast(mage, "bolt", 1, wolf), [2])
    assert (table.sheet(mage.hero).mana_spent, table.sheet(wolf).damage) == (1, 0)
    mage.edit(mage.hero, "sheet.mana_spent", 5)
    with pytest.raises(Refusal, match="it takes 3, with 2 left"):
        mage.do(cast(mage, "comet", 3, wolf))


def test_a_cast_outside_the_spells_terms_is_refused(mage, fight):
    wolves = fight("Wolf", "Cub")
    with pytest.raises(Refusal, match="from 1 to 3"):
        mage.do(cast(mage, "comet", 4, *wolves))
    with pytest.raises(Refusal, match="only one target"):
        mage.do(cast(mage, "bolt", 1, *wolves))
    with pytest.raises(Refusal, match="no longer there"):
        mage.do(cast(mage, "maw", 1))


def test_an_area_rolls_its_damage_once_and_a_save_each_and_undoes_as_one(table, mage, warrior, fight):
    wolf, cub = fight("Wolf", "Cub")
    mage.do(cast(mage, "comet", 3, wolf, cub, warrior.hero), [2, 3, 4, 12, 13])
    assert warrior.question.odds.goal == 12
    warrior.answer(dice=[5])
    assert [table.sheet(one).damage for one in (wolf, cub, warrior.hero)] == [9, 4, 9]
    table.gm.undo()
    assert [table.sheet(one).damage for one in (wolf, cub, warrior.hero)] == [0, 0, 0]
    assert table.sheet(mage.hero).mana_spent == 0


def test_equalling_a_spells_difficulty_saves_only_by_a_house_rule(table, mage, fight):
    (wolf,) = fight()
    table.gm.do(cast(mage, "comet", 1, wolf), [6, 12])
    assert table.sheet(wolf).damage == 6
    table.gm.house_rule("must_exceed", False).do(cast(mage, "comet", 1, wolf), [6, 12])
    assert table.sheet(wolf).damage == 6 + 3


def test_void_and_blood_deal_the_most_for_their_mana(table):
    yields = {True: [], False: []}
    for spell in table.world.settings.spells.values():
        if spell.is_hostile:
            yields[spell.school in ("void", "blood")] += [spell.mean(mana) / mana for mana in spell.costs]
    assert min(yields[True]) > max(yields[False])


def test_the_odds_say_what_each_point_of_mana_buys(table, mage, fight):
    (wolf,) = fight(full_hp=6)
    table.gm.edit(wolf, "health_shown", True)
    assert [ENGLISH.of(mage.odds(cast(mage, "comet", mana, wolf)).remarks[0]) for mana in (1, 2)] == [
        "Wolf: saves 40%, 2.7 damage, drops 10%",
        "Wolf: saves 40%, 5.5 damage, drops 44%",
    ]


def test_a_foes_hidden_save_and_health_reach_no_player(table, warlock, mage, fight):
    (wolf,) = fight(dexterity=18)
    comet, charm = cast(mage, "comet", 1, wolf), cast(warlock, "charm", 2, wolf)
    assert "drops" not in ENGLISH.of(mage.odds(comet).remarks[0])
    table.gm.edit(wolf, "defence_hidden", True)
    before = mage.odds(comet), warlock.odds(charm)
    table.gm.edit(wolf, "sheet.dexterity", 4).edit(wolf, "sheet.will", 20)
    assert (mage.odds(comet), warlock.odds(charm)) == before
    assert "drops" in ENGLISH.of(table.gm.odds(comet).remarks[0])
    mage.do(comet, [4, 19])
    assert "Wolf resists" in mage.journal()
    assert ["DEX save" in one.journal() for one in (mage, table.gm)] == [False, True]


def test_a_charm_shows_its_chance_to_hold_and_lasts_its_rounds(table, warlock, fight):
    (wolf,) = fight(will=14)
    assert warlock.odds(cast(warlock, "charm", 2, wolf)).events == {"success": Fraction(10, 20)}
    warlock.do(cast(warlock, "charm", 2, wolf), [11])
    assert not table.state.characters[wolf].conditions
    warlock.do(cast(warlock, "charm", 2, wolf), [10])
    (condition,) = table.state.characters[wolf].conditions.values()
    assert (condition.key, condition.until.round) == ("charmed", 3)


def test_a_foe_casts_at_eight_plus_its_attack_bonus(table, warrior, mage, fight):
    (witch,) = fight(attack_bonus=5, full_mana=3, spells={"comet": True})
    table.gm.do(Cast(actor=witch, spell="comet", mana=1, targets=(warrior.hero, mage.hero)), [4])
    assert [player.question.odds.goal for player in (warrior, mage)] == [13, 13]
    assert "leaving" not in mage.journal()


def test_wards_do_not_add_up_and_go_first(table, mage):
    mage.do(cast(mage, "aegis", 1, mage.hero), [5]).do(cast(mage, "aegis", 1, mage.hero), [3])
    mage.do(Hurt(actor=mage.hero, amount=7))
    assert (table.sheet(mage.hero).temporary_hp, table.sheet(mage.hero).damage) == (0, 2)


def test_corruption_starts_above_three_mana_even_on_a_miss_and_a_night_eases_it(table, warlock):
    def warnings(mana):
        return [ENGLISH.of(modifier.label) for modifier in warlock.odds(cast(warlock, "maw", mana)).modifiers]

    assert ["+1 corruption" in warnings(mana) for mana in (3, 4)] == [False, True]
    warlock.do(cast(warlock, "maw", 3), [1])
    assert table.sheet(warlock.hero).corruption == 0
    warlock.do(cast(warlock, "maw", 4), [1])
    assert table.sheet(warlock.hero).corruption == 1
    warlock.edit(warlock.hero, "sheet.corruption", 3).do(PassDays())
    assert (table.sheet(warlock.hero).corruption, table.sheet(warlock.hero).mana_spent) == (2, 0)


def test_other_schools_never_corrupt(table, mage):
    mage.edit(mage.hero, "sheet.spells.blaze", True).do(cast(mage, "blaze", 6))
    assert table.sheet(mage.hero).corruption == 0


@pytest.mark.parametrize("before", [4, 5])
def test_at_five_the_gm_decides(table, warlock, before):
    warlock.edit(warlock.hero, "sheet.corruption", before).do(cast(warlock, "maw", 4), [10])
    assert (table.sheet(warlock.hero).corruption, warlock.view.questions) == (5, ())
    table.gm.answer(effect="A third eye opens")
    assert "A third eye opens" in warlock.journal()


def test_a_void_caster_at_five_alerts_the_gm_on_each_natural(table, warlock):
    def alerts(face):
        warlock.do(MakeCheck(actor=warlock.hero, aptitude="will", dc=10), [face])
        asked = [question.prompt.key for question in table.gm.view.questions]
        table.answer_everything()
        return asked == ["runeterra.ask.crisis"]

    assert not alerts(20)
    warlock.edit(warlock.hero, "sheet.corruption", 5)
    assert [alerts(face) for face in (1, 10, 20)] == [True, False, True]
    warlock.edit(warlock.hero, "sheet.spells.maw", False)
    assert not alerts(20)


def test_blood_is_paid_in_real_hit_points_after_a_warning_if_it_drops_the_caster(table, warlock):
    warlock.edit(warlock.hero, "sheet.temporary_hp", 9).edit(warlock.hero, "sheet.damage", 1)
    warlock.do(cast(warlock, "tide", 5))
    sheet = table.sheet(warlock.hero)
    assert (sheet.damage, sheet.temporary_hp, sheet.corruption) == (5, 9, 1)
    warlock.edit(warlock.hero, "sheet.mana_spent", 0)
    warlock.edit(warlock.hero, "sheet.damage", sheet.max_hp(table.world.settings).value - 3)
    with pytest.raises(Refusal, match="Vesk would fall"):
        warlock.odds(cast(warlock, "tide", 5))
    warlock.do(cast(warlock, "tide", 5, even_if_fatal=True))
    assert warlock.view.characters[warlock.hero].is_down


@pytest.mark.parametrize("time", [EndScene(), PassDays()])
def test_a_condition_cast_outside_a_fight_wears_off_unlike_the_gms(table, warlock, warrior, time):
    table.gm.do(AddCondition(targets=(warrior.hero,), name="Cursed"))
    warlock.do(cast(warlock, "charm", 2, warrior.hero))
    warrior.answer(dice=[2])
    assert len(table.state.characters[warrior.hero].conditions) == 2
    table.gm.do(time)
    assert [one.name for one in table.state.characters[warrior.hero].conditions.values()] == ["Cursed"]


def test_a_condition_cast_before_a_fight_lasts_its_first_rounds(table, mage, fight):
    mage.edit(mage.hero, "sheet.spells.mist", True).do(cast(mage, "mist", 2, mage.hero))
    fight()
    veiled = []
    for _ in range(5):
        veiled.append(bool(table.state.characters[mage.hero].conditions))
        table.gm.next_turn()
    assert veiled == [True, True, True, True, False]


def test_extra_dice_add_to_a_spell_and_its_victim_may_save_with_advantage(table, mage, warrior):
    mage.do(cast(mage, "comet", 1, warrior.hero, extra_dice="1d4"), [6, 4])
    question = warrior.question
    reply = Reply(pending=question.pending, step=question.step, answer=Answer(), options={"advantage": True})
    warrior.do(reply, [2, 13])
    assert table.sheet(warrior.hero).damage == 5


def test_a_spell_lasts_from_its_cast_however_late_the_save(table, warrior, mage, fight):
    (witch,) = fight(full_mana=3, spells={"charm": True})
    table.gm.next_turn().next_turn().do(Cast(actor=witch, spell="charm", mana=2, targets=(mage.hero,)))
    table.gm.next_turn()
    mage.answer(dice=[2])
    (condition,) = table.state.characters[mage.hero].conditions.values()
    assert (condition.until.round, condition.until.combatant) == (3, witch)


@pytest.mark.parametrize("spell", ["bolt", "comet"])
def test_no_mana_is_spent_in_a_fight_on_nobody_or_on_a_fallen_foe(table, mage, fight, spell):
    wolf, _ = fight("Wolf", "Bear")
    table.gm.do(Hurt(actor=wolf, amount=10))
    for targets in (), (wolf,):
        with pytest.raises(Refusal, match="Choose a target"):
            mage.do(cast(mage, spell, 1, *targets))
    assert table.sheet(mage.hero).mana_spent == 0


def test_a_ward_needs_someone_even_outside_a_fight(mage):
    with pytest.raises(Refusal, match="Choose a target"):
        mage.do(cast(mage, "aegis", 1))


def test_extra_dice_cannot_be_a_comparison(mage):
    with pytest.raises(Refusal, match="A number is needed"):
        mage.do(cast(mage, "aegis", 1, mage.hero, extra_dice="2d6>=7"))
