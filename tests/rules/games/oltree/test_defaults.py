"""The defaults that Tablée assumes make food, armour and trades a choice."""

from random import Random
from statistics import fmean

import pytest

from rules.actions.travel import Move, PassDays
from rules.core.refusal import Refusal
from rules.games.content import game_content
from rules.games.oltree.checks import UseVocation
from rules.games.oltree.creation import random_hero
from rules.games.oltree.patrol import Hunt
from rules.games.oltree.sheet import Patroller, Trade
from rules.games.registry import GAMES
from rules.simulation.fights import play_fights
from rules.simulation.lineup import lineup
from tests.rules.simulation.strategies import party_against

STOCK = game_content("oltree")
FAILED_HUNT = [1, 1, 1, 1]
"""Three dice, then a card with nothing to report."""


def breaches(sheet, rules=STOCK.settings):
    return [breach.key.rpartition(".")[2] for breach in sheet.rule_violations(rules)]


def test_hunts_and_moves_share_the_day(table, anne, ben):
    anne.do(Hunt(actor=anne.hero), FAILED_HUNT)
    ben.do(Hunt(actor=ben.hero), FAILED_HUNT)
    for action in Hunt(actor=anne.hero), Move(to=table.world.party.position):
        with pytest.raises(Refusal, match="make camp"):
            anne.do(action)
    anne.do(PassDays()).do(Hunt(actor=anne.hero), FAILED_HUNT)
    assert table.world.party.moves == 1
    table.gm.undo()
    assert table.world.party.moves == 0


def test_nobody_hunts_during_a_fight(table, anne):
    table.gm.add_foe("Wolf")
    table.start_fight()
    with pytest.raises(Refusal, match="fight is under way"):
        table.gm.do(Hunt(actor=anne.hero))


@pytest.mark.parametrize(("armour", "shield", "penalty"), [(2, False, 0), (2, True, 1), (6, True, 5)])
def test_heavy_armour_hinders_the_traveller_alone(table, armour, shield, penalty):
    zoe = table.join("Zoe", Patroller(armour=armour, shield=shield, level_dice=(4,)))
    for calling, total in ("traveller", 12 - penalty), ("soldier", 12):
        zoe.do(UseVocation(actor=zoe.hero, calling=calling, difficulty=30), [6, 6, 6])
        assert zoe.last_roll.value == total


def test_plate_is_for_after_the_first_level():
    assert breaches(Patroller(armour=6, shield=True)) == ["starting_armour"]
    assert breaches(Patroller(armour=4, shield=True)) == ["starting_armour"]
    assert breaches(Patroller(armour=6, shield=True, level_dice=(4,))) == []


@pytest.mark.parametrize(("bonuses", "legal"), [([4] * 12, False), ([1] * 4, False), ([2, 1], True)])
def test_trades_share_a_budget(bonuses, legal):
    trades = {str(n): Trade(name="Smith", bonus=bonus) for n, bonus in enumerate(bonuses)}
    assert breaches(Patroller(trades=trades)) == ([] if legal else ["trades"])


@pytest.mark.parametrize("limit", [0, 4])
def test_a_random_patroller_keeps_to_the_starting_armour(limit):
    rules = STOCK.settings.but(starting_armour=limit)
    assert not any(breaches(random_hero(Random(seed), rules, "Lys").sheet, rules) for seed in range(30))


def test_the_demos_fight_lasts_long_enough_to_show_the_game():
    fights = play_fights(*party_against("oltree", **STOCK.demo.foes), 60, seed=1)
    assert 3 <= fmean(fight.rounds for fight in fights) <= 5
    assert fmean(fight.won for fight in fights) > 0.9


def test_a_duel_at_the_tenth_level_does_not_drag():
    veteran = STOCK.heroes["tancrede"]
    veteran = veteran.but(sheet=veteran.sheet.but(level_dice=(5,) * 9))
    world = lineup(GAMES["oltree"], STOCK.settings, {"a": veteran}, [(veteran, 1)])
    assert fmean(duel.rounds for duel in play_fights(GAMES["oltree"], world, 20, seed=1)) < 7
