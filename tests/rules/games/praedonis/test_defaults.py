"""Under the defaults that Tablée assumes, nobody starts out of reach and no weapon is a trap."""

from statistics import fmean

import pytest

from rules.games.content import game_content
from rules.games.praedonis.scores import Scores
from rules.games.praedonis.sheet import Adventurer, xp_to_reach
from rules.games.registry import GAMES
from rules.simulation.fights import play_fights
from rules.simulation.lineup import lineup
from rules.world.character import Item, Role, Template
from tests.rules.simulation.strategies import party_against

GAME = GAMES["praedonis"]


def starter(*gear, **stats):
    sheet = Adventurer(bought=dict.fromkeys(gear, True), **stats)
    return Template(
        name="Nour", sheet=sheet, items={key: Item(name=key, key=key, equipped=True) for key in gear}
    )


TANK = starter("mace", "leathers", "cuirass", endurance=5, strength=5, agility=3)


@pytest.mark.parametrize(("add_up", "armour"), [(False, 7), (True, 8)])
def test_only_the_best_armour_counts_unless_a_house_rule_adds_them(rules, add_up, armour):
    tank = TANK.to_character("tank", "Nour", Role.HERO)
    assert Scores(tank, rules.but(armours_add_up=add_up)).armour.value == armour


def test_the_toughest_start_can_fall_to_raiders_and_settles_a_duel_with_its_like(rules):
    raiders = game_content("praedonis").foes["raider"], 4
    assert any(
        one.fallen for one in play_fights(GAME, lineup(GAME, rules, {"a": TANK}, [raiders]), 30, seed=1)
    )
    duels = play_fights(GAME, lineup(GAME, rules, {"a": TANK}, [(TANK, 1)]), 20, seed=1)
    assert not any(duel.stalled for duel in duels)


def test_a_greatsword_holds_its_own_against_a_spear_at_the_same_price(rules):
    stats = {"endurance": 3, "strength": 5, "agility": 4, "willpower": 2}
    sword, spear = (starter(weapon, "leathers", **stats) for weapon in ("greatsword", "spear"))
    assert not GAME.rule_violations(sword.to_character("a", "Nour", Role.HERO), rules)
    duels = play_fights(GAME, lineup(GAME, rules, {"a": sword}, [(spear, 1)]), 200, seed=1)
    assert 0.45 < fmean(duel.won for duel in duels) < 0.65


def test_three_gunners_put_up_a_fight():
    fights = play_fights(*party_against("praedonis", gunner=3), 40, seed=1)
    assert 3 <= fmean(fight.rounds for fight in fights) <= 7
    assert fmean(fight.won for fight in fights) > 0.8


@pytest.mark.parametrize(
    ("level", "levels_per_point", "gained"), [(3, 3, 0), (4, 3, 1), (10, 3, 3), (10, 0, 0)]
)
def test_weapons_gain_points_with_level(rules, level, levels_per_point, gained):
    hero = starter("mace", xp=xp_to_reach(level, rules)).to_character("a", "Nour", Role.HERO)
    held = Scores(hero, rules.but(levels_per_point=levels_per_point)).held_weapons.values()
    assert [weapon.points for weapon in held] == [6 + gained, 4 + gained]
