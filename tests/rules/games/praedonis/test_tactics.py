"""Good play against simpler ways to fight, and what it reports of a fight's cost."""

import pytest

from rules.engine.tactics import Tactics
from rules.games.praedonis.boosts import AGAIN, RerollChoice
from rules.games.praedonis.opposed_checks import HELD, Oppose, Stake
from rules.games.praedonis.sheet import Foe
from rules.simulation.fights import play_fights
from rules.simulation.lineup import lineup
from rules.world.character import Template
from tests.rules.simulation.strategies import better_than_good_play, party_against


class Outdoes(Tactics):
    def action(self, ctx, turn):
        return super().action(ctx, turn).but(outdo=turn.actor.sheet.tokens > 0)


class Rerolls(Tactics):
    def decide(self, ctx, who, situation, default):
        return AGAIN if isinstance(situation, RerollChoice) else default


class Ripostes(Tactics):
    def decide(self, ctx, who, situation, default):
        allowed = [] if isinstance(situation, RerollChoice) else [one.key for one in situation.plain]
        return "riposte" if "riposte" in allowed else default


class StrongestWrestles(Tactics):
    def action(self, ctx, turn):
        if turn.actor.sheet.strength < 5:
            return super().action(ctx, turn)
        target = turn.opponents[0]
        is_held = any(one.key == HELD for one in target.conditions.values())
        return Oppose(
            actor=turn.actor.id, opponent=target.id, stake=Stake.KNOCKOUT if is_held else Stake.HOLD
        )


STRATEGIES = {"outdo": Outdoes(), "reroll": Rerolls(), "riposte": Ripostes(), "wrestle": StrongestWrestles()}


@pytest.mark.parametrize("foes", [{"gunner": 4}, {"captain": 3}])
def test_no_simple_strategy_beats_good_play(foes):
    assert not better_than_good_play("praedonis", foes, STRATEGIES, fights=40)


def test_good_play_spends_tokens_and_reports_them():
    game, world = party_against("praedonis", captain=2)

    def spent(party):
        fights = play_fights(game, world, 10, seed=1, party=party)
        costs = [cost for fight in fights for hero in fight.costs.values() for cost in hero]
        return sum(cost.amount for cost in costs if cost.name == "tokens")

    assert spent(None) > 10
    assert spent(Tactics()) == 0


def test_good_play_wrestles_a_foe_whose_armour_no_weapon_gets_through(rules):
    game, party = party_against("praedonis")
    golem = Template(name="Golem", sheet=Foe(armour=20, weapon_points=0))
    world = lineup(game, rules, party.characters, [(golem, 1)])
    assert all(fight.won for fight in play_fights(game, world, 10, seed=1))
