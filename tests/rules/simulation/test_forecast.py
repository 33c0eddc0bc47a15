"""The forecast against an Oltréé! duel whose answer is computed exactly."""

from functools import cache
from itertools import count
from random import Random
from statistics import fmean
from time import sleep
from types import SimpleNamespace

import pytest

from rules.actions.characters import AddNpc, RemoveCharacter
from rules.actions.fight import StageFoes, StartFight
from rules.actions.foes import DismissFoes
from rules.core.refusal import Refusal
from rules.dice.enumeration import chances
from rules.engine.tactics import Careless
from rules.games.content import game_content
from rules.games.oltree.sheet import Foe, Patroller
from rules.games.registry import GAMES, PLAYABLE
from rules.simulation.forecast import BATCH, forecast, settled_forecast
from rules.simulation.sizing import sizes
from rules.simulation.tally import MARGIN, Tally
from rules.world.character import Role, Template
from rules.world.turn_order import TurnMarker
from rules.world.world import Party, World
from tablee.records import ids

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


@pytest.fixture(autouse=True)
def seeded_ids(monkeypatch, request):
    """A forecast's dice depend on the combatants' ids, and one in twenty falls outside its margin."""
    generator = Random(request.node.name)
    monkeypatch.setattr(ids, "time", SimpleNamespace(time_ns=count(2**62).__next__))
    monkeypatch.setattr(
        ids, "secrets", SimpleNamespace(token_hex=lambda size: generator.randbytes(size).hex())
    )


@pytest.fixture
def duel(table):
    table.gm.house_rule("base_hp", 8).house_rule("prowess_effects", {})
    table.join("Anne", HERO)
    table.gm.add_foe("Brute", FOE)
    table.start_fight([7, 7, 1, 1])
    return table


def finished(request):
    for _ in range(1200):
        if (task := request()).is_settled:
            return task
        sleep(0.1)
    raise TimeoutError


def settled(seat, change=None):
    return finished(lambda: seat.forecast(change)).tally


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


def test_the_workers_give_what_one_process_gives(duel):
    estimate = finished(duel.gm.seat.forecast)
    assert estimate.tally == settled_forecast(duel.state.game, duel.world, 0)
    assert estimate.careless == settled_forecast(duel.state.game, duel.world, 0, Careless())


def test_an_ally_counts_unless_hidden_or_left_out(table):
    anne = table.join("Anne", HERO)
    table.gm.add_foe("Brute", FOE, count=3)
    champion = Template(name="Champion", sheet=FOE.but(hit_dice=20, full_hp=200))
    table.gm.do(AddNpc(name="Spy", template=champion, hidden=True))
    table.gm.do(AddNpc(name="Champion", template=champion))
    ally = list(table.state.characters)[-1]
    helped = settled(table.gm.seat)
    alone = finished(lambda: table.gm.seat.forecast(absent=(ally,))).tally
    assert helped.chance > 0.9 and alone.chance < 0.2
    assert helped.members == [anne.view.heroes[0].id, ally]


def test_it_suggests_counts_only_to_the_gm(table):
    anne = table.join("Anne", HERO)
    table.gm.add_foe("Brute", FOE)
    foe = list(table.state.characters)[-1]
    sizing = finished(lambda: table.gm.seat.sizing(foe))
    assert sizes(sizing.chances) == (None, 1, 2)
    with pytest.raises(Refusal):
        anne.seat.sizing(foe)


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
