"""What forecasts assume of both sides."""

from statistics import mean

import pytest

from rules.engine.tactics import Careless, Tactics
from rules.games.soulstack.attack import held_weapons
from rules.games.soulstack.defence import PLAIN, STAND
from rules.games.soulstack.resources import Refill, SpendToken
from rules.games.soulstack.roll_options import RollOptions, SkillUse
from rules.games.soulstack.tactics import GoodPlay
from rules.simulation.fights import play_fights
from tests.rules.simulation.strategies import better_than_good_play, party_against


class TokensWhenDown(GoodPlay):
    def free_actions(self, ctx, turn):
        down = [one for one in turn.allies if ctx.game.is_down(one, ctx.settings)]
        return [SpendToken(actor=one.id, on=Refill.HP) for one in down]


class TokensOnGear(Tactics):
    def action(self, ctx, turn):
        return super().action(ctx, turn).but(approach=RollOptions(gear=turn.actor.sheet.tokens > 0))


class AlwaysOverdrive(GoodPlay):
    def action(self, ctx, turn):
        strike = super().action(ctx, turn)
        skill = held_weapons(turn.actor, ctx.settings)[strike.weapon].skill
        dice = SkillUse.of(ctx, strike.actor, skill, RollOptions()).test.held_back
        return strike.but(approach=strike.approach.but(overdrive=dice))


class Defends(GoodPlay):
    def __init__(self, key):
        self.key = key

    def decide(self, ctx, who, situation, default):
        return self.key


STRATEGIES = {
    "tokens when down": TokensWhenDown(),
    "gear": TokensOnGear(),
    "overdrive": AlwaysOverdrive(),
    "always opposes": Defends(PLAIN),
    "never opposes": Defends(STAND),
}


def spent(fights, name):
    return mean(sum(c.amount for costs in f.costs.values() for c in costs if c.name == name) for f in fights)


@pytest.mark.parametrize("foes", [{"hunter": 3}, {"walker": 3}], ids=str)
def test_no_simple_strategy_beats_good_play(foes):
    assert not better_than_good_play("soulstack", foes, STRATEGIES, fights=40)


def test_tokens_win_a_fight_that_careless_play_loses():
    game, world = party_against("soulstack", crawler=5)
    good, careless = (play_fights(game, world, 60, seed=1, party=party) for party in (None, Careless()))
    assert mean(fight.won for fight in careless) < 0.5
    assert mean(fight.won for fight in good) > 0.9
    assert spent(careless, "tokens") == 0 < spent(good, "tokens") <= 8
    assert spent(good, "critical_wounds") > 0
