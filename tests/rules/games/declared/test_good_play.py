"""What forecasts assume of both sides, in games that the code has never seen."""

from statistics import mean

import pytest

from rules.engine.tactics import Careless, Tactics
from rules.games.content import declared_content
from rules.games.declared.rolling import SecondChance
from rules.games.declared.tactics import GoodPlay
from rules.games.registry import GAMES
from rules.simulation.fights import play_fights
from rules.simulation.lineup import lineup
from tests.rules.simulation.strategies import better_than_good_play, party_against

HARD_FIGHTS = {
    "d20": {"orc": 5},
    "percentile": {"drowned": 3},
    "roll-under": {"ghoul": 5},
    "successes": {"hunter": 3},
    "best-die": {"duellist": 5},
    "two-dice": {"lizard": 3},
}

DUEL = """
name = "Duel"
gauges.hp = { max = 10, night = 10 }
gauges.focus = { max = 4 }
gauges.soul = { max = 1, end = "dead" }
actions.poke = { damage = "1" }
actions.lunge = { by = "heroes", cost = { focus = 2 }, damage = "5" }
actions.burn_out = { by = "heroes", cost = { soul = 1 }, damage = "50" }
fight = {}
heroes.ada = { name = "Ada" }
foes.rat = { name = "Rat", values = { hp = 12 } }
"""


class TakesEverySecondChance(GoodPlay):
    def decide(self, ctx, who, situation, default):
        return next(iter(situation.costs)) if isinstance(situation, SecondChance) else default


class HealsNobody(GoodPlay):
    def action(self, ctx, turn):
        return super().action(ctx, turn._replace(allies=[]))


@pytest.mark.parametrize("template", HARD_FIGHTS)
def test_no_simple_strategy_beats_good_play(template):
    strategies = {"second chances": TakesEverySecondChance(), "no healing": HealsNobody()}
    assert not better_than_good_play(template, HARD_FIGHTS[template], strategies, fights=20)


def test_good_play_pays_for_the_better_attack_but_not_with_its_life():
    content, game = declared_content(DUEL), GAMES["declared"]
    world = lineup(game, content.settings, content.heroes, [(content.foes["rat"], 1)])
    (good,), (careless,) = (play_fights(game, world, 1, seed=1, party=party) for party in (None, Careless()))
    assert (good.won, good.rounds, careless.won) == (True, 4, False)
    assert [(cost.amount, cost.lasting) for cost in good.costs["ada"]] == [(3, False), (4, True), (0, True)]


def spent(fights, name):
    return mean(sum(c.amount for costs in f.costs.values() for c in costs if c.name == name) for f in fights)


def test_luck_is_spent_to_turn_a_near_miss():
    game, world = party_against("percentile", drowned=2)
    plain, good = (play_fights(game, world, 10, seed=1, party=party) for party in (Tactics(), None))
    assert spent(plain, "Luck") == 0 < spent(good, "Luck")


def test_the_fallen_are_healed():
    game, world = party_against("d20", goblin=4)
    id_, hero = next(iter(world.characters.items()))
    world = world._replace(
        characters={**world.characters, id_: hero.but(sheet=hero.sheet.but(harm={"hp": 99}))}
    )
    plain, good = (play_fights(game, world, 10, seed=1, party=party) for party in (HealsNobody(), None))
    down = [mean(game.is_down(f.end.characters[id_], world.settings) for f in one) for one in (plain, good)]
    assert down[1] < down[0] - 0.3
