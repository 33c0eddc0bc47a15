"""Good play against simpler ways to fight, and what it reports of a fight's cost."""

import pytest

from rules.engine.tactics import Tactics
from rules.games.content import game_content
from rules.simulation.fights import play_fights
from tests.rules.simulation.strategies import better_than_good_play, party_against


class Always(Tactics):
    def __init__(self, effect, forced=0):
        self.effect, self.forced = effect, forced

    def action(self, ctx, turn):
        return super().action(ctx, turn).but(forced=self.forced)

    def fill_in(self, ctx, who, situation, default):
        return situation.answer(self.effect)


STRATEGIES = {
    "powerful blows": Always("powerful_blow"),
    "forced powerful blows": Always("powerful_blow", forced=3),
    "forced disarms": Always("disarm", forced=4),
    "off balance": Always("unbalance"),
    "armour": Always("armour"),
}


@pytest.mark.parametrize("foes", [{"bandit": 7}, {"witch": 1, "wolf": 1}])
def test_no_simple_strategy_beats_good_play(foes):
    assert not better_than_good_play("oltree", foes, STRATEGIES, fights=60)


def test_foes_use_their_prowesses_unless_the_campaign_denies_them():
    def damage(settings):
        fights = play_fights(*party_against("oltree", settings, witch=1), 60, seed=1)
        return sum(costs[0].amount for fight in fights for costs in fight.costs.values())

    rules = game_content("oltree").settings
    assert damage(rules) > 1.2 * damage(rules.but(foes_earn_prowess=False))


def test_each_fall_costs_a_blessure():
    fights = play_fights(*party_against("oltree", minotaur=2), 10, seed=1)
    assert any(fight.fallen for fight in fights)
    for fight in fights:
        wounded = {hero for hero, costs in fight.costs.items() if costs[-1].amount}
        assert wounded == fight.fallen
