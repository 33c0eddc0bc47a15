import json

from PIL import Image

from rules.actions.maps import DrawRegion, SetMapPicture
from rules.actions.travel import Journey
from rules.world.hexes import FIRST_MAP, MapPicture
from tests.picture_files import file_of, upload
from tests.ui.screens import draw, text_of
from tests.ui.taps import component_data, component_named, trigger


def test_a_refused_fit_says_why_and_can_be_tried_again(monkeypatch, table):
    picture = MapPicture(**dict(upload(table.gm, file_of(Image.new("RGB", (900, 900))))))
    table.gm.do(SetMapPicture(map=FIRST_MAP, picture=picture))
    page = draw(monkeypatch, table, "explore", table.gm, "en", explore_tab="workshop", own_map=True)
    first, second = {"col": 1, "row": 1, "x": 50, "y": 50}, {"col": 9, "row": 1, "x": 650, "y": 50}
    page = trigger(page, component_named(page, "hex_fit"), "marks", [first, second | {"col": 1}])
    assert page.session_state["refusal"].code == "same_hex_twice"
    trigger(page, component_named(page, "hex_fit"), "marks", [first, second])
    assert table.gm.seat.map.picture.fit.unit == 50


def test_the_gm_exports_the_players_version_unless_they_choose_their_own(monkeypatch, table, anne):
    table.gm.do(DrawRegion(seed=3))

    def exported(person, **state):
        page = draw(monkeypatch, table, "explore", person, map_export=True, **state)
        return json.loads(component_data(page, "hex_whole")["land"])

    assert exported(table.gm) == exported(anne) == exported(anne, map_version="gm")
    assert len(exported(table.gm, map_version="gm")["marks"]) > len(exported(anne)["marks"])


def test_the_gm_reads_the_cost_and_the_risk_of_a_proposed_route(monkeypatch, table, anne):
    table.gm.do(DrawRegion(seed=None)).house_rule("gm_leads", True)
    party = table.world.party
    anne.seat.do(Journey(steps=("0604", "0603", "0602"), as_of=(party.day, party.moves)))
    text = text_of(draw(monkeypatch, table, "journal", table.gm, "en"))
    assert all(cost in text for cost in ("3 moves", "tomorrow", "3 patrol cards"))


def test_only_science_fiction_has_the_surveyors_art(monkeypatch, any_table):
    art = component_data(draw(monkeypatch, any_table, "explore", any_table.gm), "hex_map")["art"]
    assert art == ("survey" if any_table.state.game.id == "soulstack" else "fantasy")
