import re
from collections import Counter
from types import SimpleNamespace

from tablee.ui.panels.combat import forecast
from tablee.ui.session import language, markup


def test_the_margin_is_under_the_chance_of_winning_and_the_bar_says_what_it_is(monkeypatch, table, anne):
    table.gm.add_foe("Wolf")
    tally = SimpleNamespace(
        fights=50, rounds=150, stalemates=0, chance=0.8, margin=0.06, falls=Counter(), costs={}
    )
    estimate = SimpleNamespace(tally=tally, is_settled=False, failed=False, progress=0.25)
    drawn = []
    english = language.translator_for("en", daggers=False)
    monkeypatch.setattr(language._thread, "translator", english, raising=False)
    monkeypatch.setattr(markup, "html", drawn.append)
    monkeypatch.setattr(forecast, "refresh_soon", lambda _: None)
    forecast.forecast_panel(SimpleNamespace(view=table.gm.view, forecast=lambda _: estimate))
    assert re.findall(">([^<]+)<", drawn[0])[:6] == [
        "Forecast",
        "3 rounds on average",
        "80%",
        "The party wins",
        "give or take 6%, over 50 fights",
        "Still simulating",
    ]
