"""The † defaults play well, and older campaigns keep theirs."""

from statistics import mean

import pytest

from rules.actions.travel import PassDays
from rules.core.refusal import Refusal
from rules.games.content import game_content
from rules.games.registry import GAMES
from rules.games.runeterra.checks import AskForHelp
from rules.games.runeterra.creation import skills_left, spells_left
from rules.games.runeterra.gear import held_weapons, new_item, with_more_dice
from rules.games.runeterra.rest import SpendHitDie
from rules.games.runeterra.settings import HouseRules
from rules.games.runeterra.sheet import Hero
from rules.games.runeterra.spells import Cast
from rules.simulation.fights import play_fights
from rules.simulation.lineup import lineup
from rules.world.character import Role

SYSTEM = "runeterra"
GAME, STOCK = GAMES[SYSTEM], game_content(SYSTEM)
RULES = STOCK.settings


def hero(key, level=1):
    template = STOCK.heroes[key]
    return template.but(sheet=template.sheet.but(level=level))


def character(template):
    return template.to_character("one", "One", Role.HERO)


@pytest.mark.parametrize("level", [1, 5, 10, 20])
@pytest.mark.parametrize("key", ["torvald", "soumaya", "ilyane"])
def test_a_duel_stays_short_at_every_level_even_between_healers(key, level):
    world = lineup(GAME, RULES, {"one": hero(key, level)}, [(hero(key, level), 1)])
    assert 1.5 < mean(fight.rounds for fight in play_fights(GAME, world, 30, seed=1)) < 9


def test_levels_add_mana_and_dice_but_leave_the_comet_as_written():
    mage = hero("ilyane", 5)
    spells = mage.sheet.known_spells(RULES)
    assert [hero("ilyane", level).sheet.max_mana(RULES).value for level in (1, 5, 20)] == [7, 12, 30]
    assert (spells["bolt"].formula(1), spells["comet"].formula(1)) == ("3d8", "1d6")
    assert held_weapons(character(mage), RULES)["dagger"].damage == "3d4+1"


@pytest.mark.parametrize(
    ("dice", "grown"), [("d8", "3d8"), ("12d6+1d4", "14d6+1d4"), ("1+2d6", "1+4d6"), ("3", "3")]
)
def test_only_the_first_throw_of_a_weapon_grows(dice, grown):
    assert with_more_dice(dice, 2) == grown


def test_a_void_caster_who_casts_all_he_can_is_corrupted_within_a_week(table, warlock):
    maw, evenings = Cast(actor=warlock.hero, spell="maw", mana=4), []
    for day in range(1, 5):
        warlock.do(maw, [2])
        warlock.do(SpendHitDie(actor=warlock.hero))
        warlock.do(maw, [2])
        evenings.append(table.sheet(warlock.hero).corruption)
        table.answer_everything()
        table.gm.do(PassDays(as_of=day))
    assert evenings == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("key", "gear", "breaches"),
    [
        ("ilyane", ["mail", "shield", "greataxe"], ["armour", "two_handed"]),
        ("ilyane", ["leather"], ["armour"]),
        ("vesk", ["leather", "shield"], ["armour"]),
        ("soumaya", ["scale", "shield", "mace"], []),
        ("torvald", ["mail", "shield", "halberd"], ["two_handed"]),
        ("torvald", ["mail", "shield", "longsword"], []),
    ],
)
def test_armour_must_suit_the_class_and_a_shield_needs_a_hand(key, gear, breaches):
    items = {one: new_item(one, RULES) for one in gear}
    found = GAME.rule_violations(character(hero(key).but(items=items)), RULES)
    assert [phrase.key.rpartition(".")[2] for phrase in found] == breaches
    packed = {one: item.but(equipped=False) for one, item in items.items()}
    assert not GAME.rule_violations(character(hero(key).but(items=packed)), RULES)


def test_helping_in_a_fight_takes_the_helpers_turn(table, mage, warrior, fight):
    (wolf,) = fight()
    with pytest.raises(Refusal, match="no turn left"):
        warrior.do(AskForHelp(actor=warrior.hero, helper=mage.hero))
    mage.do(AskForHelp(actor=mage.hero, helper=warrior.hero))
    warrior.answer("helps")
    assert table.sheet(mage.hero).helped
    table.gm.next_turn()
    assert table.world.fight.active == wolf


def test_an_older_campaign_plays_as_it_did():
    new = {"mana_a_level", "levels_a_die", "hit_die_mana", "help_takes_turn"}
    old, mage = HouseRules.from_stored(RULES.model_dump(exclude=new)), hero("ilyane", 20)
    assert (mage.sheet.max_mana(old).value, mage.sheet.known_spells(old)["bolt"].dice) == (11, 1)
    assert (old.hit_die_mana, old.help_takes_turn) == (0, False)


@pytest.mark.parametrize(("class_key", "left"), [("mage", (4, 3)), ("thief", (6, 0)), ("paladin", (4, 1))])
def test_a_class_that_fights_better_learns_less(class_key, left):
    sheet = Hero(class_key=class_key)
    assert (skills_left(sheet, RULES), spells_left(sheet, RULES)) == left


def test_the_demo_is_won_in_a_few_rounds():
    foes = [(STOCK.foes[key], count) for key, count in STOCK.demo.foes.items()]
    fights = play_fights(GAME, lineup(GAME, RULES, STOCK.heroes, foes), 40, seed=1)
    assert mean(fight.won for fight in fights) > 0.75
    assert 3 < mean(fight.rounds for fight in fights) < 7
