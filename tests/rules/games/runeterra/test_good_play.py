"""What forecasts assume of both sides."""

from statistics import mean

import pytest

from rules.engine.tactics import Careless, Tactics
from rules.games.runeterra.health import is_dying
from rules.games.runeterra.spells import Cast, would_drop
from rules.simulation.fights import play_fights
from tests.rules.simulation.strategies import better_than_good_play, party_against


class BiggestSpell(Tactics):
    def action(self, ctx, turn):
        sheet, rules = turn.actor.sheet, ctx.settings
        casts = [
            (spell.mean(mana) * (1 + spell.area), key, mana, 1 + spell.area)
            for key, spell in sheet.known_spells(rules).items()
            for mana in spell.costs
            if spell.is_hostile and mana <= sheet.mana(rules) and not would_drop(sheet, spell, rules)
        ]
        if not casts:
            return super().action(ctx, turn)
        _, key, mana, reach = max(casts)
        targets = tuple(one.id for one in turn.opponents[:reach])
        return Cast(actor=turn.actor.id, spell=key, mana=mana, targets=targets)


class Healer(BiggestSpell):
    def action(self, ctx, turn):
        sheet, dying = turn.actor.sheet, [one.id for one in turn.allies if is_dying(one, ctx.settings)]
        if dying and sheet.spells.get("mend") and sheet.mana(ctx.settings):
            return Cast(actor=turn.actor.id, spell="mend", mana=1, targets=(dying[0],))
        return super().action(ctx, turn)


def changed(world, hero, **fields):
    one = world.characters[hero]
    return world._replace(characters={**world.characters, hero: one.but(sheet=one.sheet.but(**fields))})


@pytest.mark.parametrize("foes", [{"hemomancer": 2}, {"golem": 1, "cultist": 1}, {"wolf": 5}], ids=str)
def test_no_simple_strategy_beats_good_play(foes):
    strategies = {"biggest spell": BiggestSpell(), "healer": Healer()}
    assert not better_than_good_play("runeterra", foes, strategies, fights=60)


def test_the_hemomancer_casts_the_spell_that_costs_her_blood():
    game, world = party_against("runeterra", hemomancer=1)
    timid, real = (play_fights(game, world, 100, seed=1, foes=foes) for foes in (Tactics(), None))
    falls = [mean(bool(fight.fallen) for fight in fights) for fights in (timid, real)]
    assert falls[0] + 0.1 < falls[1] == pytest.approx(0.72, abs=0.1)


def test_a_healer_gets_a_dying_friend_back_up():
    game, world = party_against("runeterra", voidling=4)
    world = changed(world, "torvald", damage=15)
    good, careless = (play_fights(game, world, 30, seed=1, party=party) for party in (None, Careless()))
    standing = [mean(f.end.characters["torvald"].sheet.damage < 15 for f in one) for one in (good, careless)]
    assert standing[0] > standing[1] + 0.3


@pytest.mark.parametrize(("corruption", "most_gained"), [(0, 1), (4, 0)])
def test_corruption_is_a_lasting_cost_and_nobody_fills_it(corruption, most_gained):
    game, world = party_against("runeterra", wraith=2)
    fights = play_fights(game, changed(world, "vesk", corruption=corruption), 10, seed=1)
    costs = [cost for fight in fights for cost in fight.costs["vesk"] if cost.name == "corruption"]
    assert max(cost.amount for cost in costs) == most_gained
    assert all(cost.lasting for cost in costs)
