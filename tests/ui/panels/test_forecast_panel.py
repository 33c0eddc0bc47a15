import re

import pytest

from rules.engine.tactics import Careless
from rules.simulation.forecast import forecast
from tablee.forecast.pool import Estimate, Sizing
from tablee.ui.panels.combat.forecast_figures import fight_outlook, foe_counts
from tablee.ui.session import language


@pytest.fixture(autouse=True)
def english(monkeypatch):
    translator = language.translator_for("en", daggers=False)
    monkeypatch.setattr(language._thread, "translator", translator, raising=False)


def words(html):
    return [one for one in re.findall(">([^<]+)<", html) if one.strip()]


def test_it_shows_both_plays_with_their_costs_and_what_a_fall_means(table):
    table.join("Anne", "ysolde")
    table.gm.add_foe("<Wolf>", count=6)
    game, world = table.state.game, table.world
    good, careless = forecast(game, world, 10, 0), forecast(game, world, 10, 0, party=Careless())
    good.wins, careless.wins = 8, 3
    shown = words(fight_outlook(Estimate(game.id, world, None, good, careless), table.gm.view))
    assert shown[:6] == ["Forecast", "Careless play", "Good play", "The party wins", "30%", "80%"]
    assert shown[shown.index("HP, in all") + 2] == f"−{round(good.mean_cost('hp'), 1):g}"
    assert language.t(game.meaning_of_a_fall(world.settings).key).replace("'", "&#39;") in " ".join(shown)
    assert {"Still simulating", "Someone falls", "Ysolde"} <= set(shown)


def test_it_names_the_counts_that_it_found_and_says_when_none_fits(table):
    sizing = Sizing("oltree", table.world, None, {1: 1, 2: 0.95, 3: 0.1, 4: 0})
    assert words(foe_counts(sizing, "<Wolf>", with_others=False))[:8] == [
        *("Easy", "&lt;Wolf&gt; × 2", "95% wins"),
        *("Even", "no number gives that"),
        *("Deadly", "&lt;Wolf&gt; × 3", "10% wins"),
    ]
