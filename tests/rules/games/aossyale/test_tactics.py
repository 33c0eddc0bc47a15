"""Good play against simpler ways to fight, and what it reports of a fight's cost."""

import pytest

from rules.engine.tactics import Tactics
from rules.games.aossyale.care import FirstAid
from rules.games.aossyale.lists import Severity
from rules.games.aossyale.roll_options import RollOptions
from rules.games.aossyale.sheet import Agony
from rules.games.registry import GAMES
from rules.simulation.fights import play_fights
from tests.evening import ENGLISH
from tests.rules.simulation.strategies import better_than_good_play, party_against


class HeavyBlows(Tactics):
    def action(self, ctx, turn):
        return super().action(ctx, turn).but(approach=RollOptions(techniques=("heavy_blow",)))


class FirstAidFirst(Tactics):
    def action(self, ctx, turn):
        aid = (
            FirstAid(actor=turn.actor.id, patient=ally.id, zone=zone)
            for ally in turn.allies
            for zone, wound in ally.sheet.wounds.items()
            if ally is not turn.actor and not wound.aid_tried
        )
        return next(aid, None) or super().action(ctx, turn)


@pytest.mark.parametrize("foes", [{"deserter": 4}, {"ogre": 1}])
def test_no_simple_strategy_beats_good_play(foes):
    assert not better_than_good_play(
        "aossyale", foes, {"heavy": HeavyBlows(), "aid": FirstAidFirst()}, fights=60
    )


def test_good_play_rescues_the_dying():
    game, world = party_against("aossyale", knight=1)
    sylve = world.characters["sylve"]
    dying = sylve.but(sheet=sylve.sheet.but(agony=Agony()))
    world = world._replace(characters={**world.characters, "sylve": dying})

    def saved(party):
        fights = play_fights(game, world, 30, seed=1, party=party)
        return sum(fight.end.characters["sylve"].sheet.coma is not None for fight in fights)

    assert saved(None) >= 20 > saved(Tactics())


def test_the_costs_count_each_maiming_as_lasting():
    maimings = 0
    for fight in play_fights(*party_against("aossyale", ogre=2), 20, seed=1):
        for hero, costs in fight.costs.items():
            (cost,) = (one for one in costs if one.name == "irreversible_wounds")
            wounds = fight.end.characters[hero].sheet.wounds.values()
            assert cost.lasting and cost.amount == sum(wound.is_permanent for wound in wounds)
            maimings += cost.amount
    assert maimings


@pytest.mark.parametrize(
    ("severity", "words"),
    [(Severity.IRREVERSIBLE, "To fall is to be maimed for life"), (Severity.CRITICAL, "critical or worse")],
)
def test_the_forecast_says_what_a_fall_means_under_the_campaigns_rule(rules, severity, words):
    assert words in ENGLISH.of(GAMES["aossyale"].meaning_of_a_fall(rules.but(hero_drops_at=severity)))
