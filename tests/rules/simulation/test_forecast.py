"""The forecast against an Oltréé! duel whose answer is computed exactly."""

from dataclasses import replace
from functools import cache
from random import Random
from statistics import fmean
from time import sleep

import pytest

from rules.actions.characters import RemoveCharacter
from rules.actions.fight import StageFoes, StartFight
from rules.actions.foes import DismissFoes
from rules.core.refusal import Refusal
from rules.dice.enumeration import chances
from rules.dice.source import DiceRoller
from rules.games.content import game_content
from rules.games.oltree.sheet import Foe, Patroller
from rules.games.registry import GAMES, PLAYABLE
from rules.simulation.dice import AutoResponder
from rules.simulation.forecast import BATCH, forecast
from rules.simulation.tally import MARGIN, Tally
from rules.world.character import Role
from rules.world.turn_order import TurnMarker
from rules.world.world import Party, World

HERO = Patroller(soldier=2, armour=1, constrained=True, weakened=True)
"""10 hit points, armour class 11, and two plain d8."""
FOE = Foe(hit_dice=1, full_hp=12, base_armour_class=12, weakened=True)


def damage(score, armour):
    def blow(dice):
        mastery, prowess = dice.die(8), dice.die(8)
        return mastery if mastery + prowess + score >= armour else 0

    return chances(blow)


DEALT, TAKEN = damage(2, 12), damage(1, 11)


@cache
def hero_wins(hero, foe):
    """With the hero about to strike. A round in which both miss starts over, hence the division."""
    if hero <= 0:
        return 0
    total = sum(
        p
        * (
            1
            if dealt >= foe
            else sum(q * hero_wins(hero - taken, foe - dealt) for taken, q in TAKEN.items() if dealt or taken)
        )
        for dealt, p in DEALT.items()
    )
    return total / (1 - DEALT[0] * TAKEN[0])


@pytest.fixture
def duel(table):
    table.gm.house_rule("base_hp", 8)
    table.join("Anne", HERO)
    table.gm.add_foe("Brute", FOE)
    table.start_fight([7, 7, 1, 1])
    return table


def settled(seat, change=None):
    for _ in range(1200):
        if (estimate := seat.forecast(change)).is_settled:
            return estimate.tally
        sleep(0.1)
    raise TimeoutError


def test_it_agrees_within_its_margin_with_the_exact_duel(duel):
    tally = settled(duel.gm.seat)
    assert 0.3 < hero_wins(10, 12) < 0.7
    assert abs(tally.chance - hero_wins(10, 12)) <= tally.margin <= MARGIN
    assert sum(tally.falls.values()) == tally.fights - tally.wins


def test_a_supposed_change_leaves_the_fight_alone_and_players_get_no_forecast(duel):
    before = duel.state
    tally = settled(duel.gm.seat, RemoveCharacter(character=list(before.characters)[-1]))
    assert (tally.wins, duel.state) == (tally.fights, before)
    with pytest.raises(Refusal):
        duel.join("Ben").seat.forecast()


def test_a_seed_repeats_a_forecast(duel):
    assert forecast(duel.state.game, duel.world, 20, 5) == forecast(duel.state.game, duel.world, 20, 5)


def test_the_margin_is_wilsons():
    assert Tally(fights=1064, wins=532).margin == pytest.approx(0.03, abs=1e-4)
    assert Tally(fights=20, wins=20).margin == pytest.approx(0.1611, abs=1e-4)


@pytest.mark.parametrize("needed", [7, 10])
def test_the_margin_covers_the_truth_with_fewer_fights_than_a_plain_count(needed):
    """A fight stands in as three dice, of which luck sees them all and the outcome only two."""
    truth = chances(lambda dice: dice.die(6) + dice.die(6) >= needed)[True]
    random, tallies = Random(0).random, [Tally() for _ in range(400)]
    for tally in tallies:
        while not tally.fights or tally.margin > MARGIN:
            for _ in range(BATCH):
                first, second, idle = random(), random(), random()
                tally.count(
                    won=int(6 * first) + int(6 * second) + 2 >= needed,
                    luck={"all": first + second + idle - 1.5, "idle": idle - 0.5},
                )
    assert 0.93 <= fmean(abs(tally.chance - truth) <= tally.margin for tally in tallies) <= 0.98
    assert fmean(tally.fights for tally in tallies) < 0.85 * truth * (1 - truth) * (1.96 / MARGIN) ** 2


@pytest.mark.parametrize("system", PLAYABLE)
def test_people_who_read_everything_and_take_each_suggestion_play_the_same_fights(system, monkeypatch):
    stock = game_content(system)
    game = GAMES[stock.system]
    heroes = [hero.to_character(key, key, Role.HERO) for key, hero in stock.heroes.items()]
    foes = [foe.to_character(key, key, Role.FOE) for key, foe in stock.foes.items()]
    foes = [foe.but(defence_hidden=n % 3 == 0) for n, foe in enumerate(foes)]
    worlds = [
        World(stock.settings, Party(stores=game.stores()), {one.id: one for one in heroes + some}, {})
        for some in (foes[:4], foes[4:])
    ]

    def fought():
        """Without the luck, which only dice that nobody watches count."""
        return [replace(forecast(game, world, 6, 0), products=None) for world in worlds]

    hurried = fought()
    kept = AutoResponder.roller_for
    monkeypatch.setattr(AutoResponder, "wants_messages", True)
    monkeypatch.setattr(
        AutoResponder,
        "roller_for",
        lambda people, who: DiceRoller(lambda sides, _: kept(people, who).face(sides)),
    )
    assert fought() == hurried


def test_a_saved_encounter_starts_in_one_action_with_its_hidden_foes(table):
    anne = table.join("Anne", "ysolde")
    table.gm.add_foe("Wolf", count=2)
    table.gm.add_foe("Lurker", hidden=True)
    saved = tuple(one for one in table.state.characters.values() if not one.is_hero)
    table.gm.add_foe("Stray")
    table.gm.do(DismissFoes()).do(StageFoes(foes=saved, at_once=True))
    assert {one.name for one, _ in table.gm.view.fight.order} == {"Ysolde", "Wolf 1", "Wolf 2", "Lurker"}
    assert len(anne.view.fight.order) == 3


@pytest.mark.parametrize("system", PLAYABLE)
def test_every_kind_of_luck_averages_zero(system):
    stock = game_content(system)
    game = GAMES[stock.system]
    heroes = [hero.to_character(key, key, Role.HERO) for key, hero in stock.heroes.items()]
    foes = [stock.foes[key].to_character(key, key, Role.FOE) for key in list(stock.foes)[:5]]
    world = World(stock.settings, Party(stores=game.stores()), {one.id: one for one in heroes + foes}, {})
    products = forecast(game, world, 40, 0).products
    kinds = {one for one, _ in products} - {"one", "won"}
    assert len(kinds) > len(heroes)
    assert [kind for kind in kinds if abs(products[kind, "one"]) > 4 * products[kind, kind] ** 0.5] == []


def certain_win(table, **start):
    for key in "ysolde", "bastien":
        table.join(key, key)
    table.gm.edit(table.gm.add_foe("Rat"), "sheet.base_armour_class", 2)
    table.gm.do(StartFight(**start))


def test_heroes_who_have_yet_to_roll_initiative_are_in_the_forecast(table):
    certain_win(table, players_roll=True)
    assert forecast(table.state.game, table.world, 20, seed=1).wins == 20


def test_a_fight_past_round_30_is_forecast_from_where_it_stands(table):
    certain_win(table)
    fight = table.world.fight
    tally = forecast(
        table.state.game, table.world._replace(fight=fight.but(marker=TurnMarker(round=33))), 20, seed=1
    )
    assert tally.wins == 20
    assert 20 <= tally.rounds <= 100
