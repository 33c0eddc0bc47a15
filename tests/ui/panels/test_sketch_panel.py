import pytest

from tablee.campaign.commands.sketch import AddZone, OpenSketch
from tablee.records.sketch import Point
from tests.ui.screens import draw
from tests.ui.taps import component_data, component_named, trigger


@pytest.fixture
def fight(table, anne):
    table.gm.add_foe("Wolf")
    table.gm.add_foe("Lurker", hidden=True)
    table.start_fight()


@pytest.mark.usefixtures("fight")
def test_the_gm_starts_a_sketch_and_only_then_do_players_load_one(monkeypatch, table, anne):
    assert component_named(draw(monkeypatch, table, "combat", anne), "sketch") is None
    page = draw(monkeypatch, table, "combat", table.gm, "en", sketch_tools=True)
    next(one for one in page.button if one.label == "Blank ground").click().run()
    tokens = component_data(draw(monkeypatch, table, "combat", anne), "sketch")["tokens"]
    assert {one["name"]: one["mine"] for one in tokens} == {"Ysolde": True, "Wolf": False}


@pytest.mark.usefixtures("fight")
def test_gestures_that_the_browser_repeats_are_applied_once(monkeypatch, table, anne):
    table.gm.do(OpenSketch()).do(AddZone(name="Bridge"))
    page = draw(monkeypatch, table, "combat", anne)
    ping = {"id": "a", "kind": "ping", "to": {"x": 0.5, "y": 0.5}}
    forbidden = {"id": "b", "kind": "remove", "piece": next(iter(anne.view.sketch.zones))}
    move = {"id": "c", "kind": "token", "piece": anne.hero, "to": {"x": 0.1, "y": 0.2}}
    version = anne.view.version
    for gestures in [ping], [ping, forbidden, move], [ping, forbidden, move]:
        page = trigger(page, component_named(page, "sketch"), "gestures", gestures)
    assert (anne.view.version, component_data(page, "sketch")["done"]) == (version + 2, "c")
    assert (anne.view.sketch.tokens[anne.hero], len(anne.view.sketch.zones)) == (Point(x=0.1, y=0.2), 1)
