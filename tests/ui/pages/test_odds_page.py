"""The odds page and the free rolls, drawn without a browser."""

import csv
import html
import json
import re
from fractions import Fraction
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from rules.games.declared.game_file import read_file
from rules.games.declared.templates import TEMPLATES
from rules.lookup import SYSTEMS, find, rolls_of
from tablee.text.catalogue import LANGUAGES
from tablee.text.translator import translator_for
from tablee.ui.pages.odds.address import address_of, query_at
from tablee.ui.pages.odds.bins import MAX_BINS, value_bins
from tablee.ui.pages.odds.csv_export import csv_file, distribution_lines, grid_lines
from tablee.ui.pages.odds.examples import examples
from tablee.ui.pages.odds.studies import grid_around
from tablee.ui.panels.odds.query import Display, Query
from tablee.ui.session.language import plain_label
from tablee.ui.widgets import buttons
from tests.evening import in_coded_games
from tests.ui.screens import draw

HAND = "system=aossyale&roll=test&dice=6&required=3"


def words_in(address):
    return dict(parse_qsl(address, keep_blank_values=True))


def markup(page):
    return "".join(node.proto.body for node in page.main.get("html"))


def shown(page):
    assert not page.exception
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup(page))).split())


def control(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


@pytest.fixture
def visit(monkeypatch, table):
    def visit_(address, language="en"):
        page = draw(monkeypatch, table, "odds", language=language)
        page.query_params = words_in(address) if isinstance(address, str) else address
        return page.run()

    return visit_


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", [*SYSTEMS, *TEMPLATES])
def test_every_roll_and_example_opens_and_keeps_its_address(visit, system, language):
    typical = [Query.about(system, roll) for roll in rolls_of(system)]
    page = visit("", language)
    for query in *typical, *(example.query() for example in examples().get(system, ())):
        page.query_params = address_of(query)
        page.run()
        assert not page.exception
        assert 'class="chance"' in markup(page)
        assert 'role="alert"' not in markup(page)
        assert query_at(page.query_params) == query


@pytest.mark.parametrize(
    "address",
    [
        HAND,
        f"{HAND}&b.dice=7&c.threshold=5&variant=c&view=at_most",
        f"{HAND}&view=grid&rows=threshold&columns=dice",
        "system=dice&roll=4d6kh3&target=15&b.roll=3d6%2B2&b.target=",
        "system=oltree&roll=save&score=3&weakened=true&event=prowess&view=needed&vary=bonus&chance=25",
    ],
)
def test_an_address_comes_back_as_it_was(visit, address):
    assert visit(address).query_params == words_in(address)


@pytest.mark.parametrize(
    ("address", "figures"),
    [
        (HAND, ["65.62% Success · 21/32", "Mean 3", "3 31.25%"]),
        (f"{HAND}&view=at_least", ["≥ 0 100%", "≥ 5 10.94%"]),
        (f"{HAND}&view=at_most", ["≤ 0 1.56%", "≤ 6 100%"]),
        (f"{HAND}&view=grid", ["6 100% 98% 89% 66% 34% 11%"]),
        (f"{HAND}&view=needed&chance=90", ["Dice: 9", "91.02%"]),
        (f"{HAND}&view=needed&chance=100", ["No value of “Dice”"]),
        (f"{HAND}&view=needed&chance=120", ["from 0 to 100"]),
        ("system=aossyale&roll=rescue&dice=5&b.assisted=true", ["12.97%", "With an assistant 46.36%"]),
        ("system=dice&roll=4D6K3&target=15&fbclid=x", ["4d6kh3 23.15%"]),
        ("system=dice&roll=1d20+5", ["15.5 on average"]),
        ("system=dice&roll=20d6&target=21", ["> 99.99%"]),
        ("system=dice&roll=20d6&target=120", ["< 0.01%", f"1/{6**20}"]),
        ("system=dice&roll=5", ["5 100%"]),
        ("system=dice&roll=1d20+1, 1d20+4&target=15", ["A 1d20+1 35%", "B 1d20+4 50%"]),
        ("system=dice&roll=6x4d6kh3&target=15", ["4d6kh3 23.15%"]),
        ("system=dice&roll=d4,d6,d8,d10,d12", ["At most 4 rolls"]),
        ("system=dice&roll=1d20+5>=15", ["1d20+5 >= 15 55% Success"]),
        ("system=dice&roll=4d6kh3&target=15&b.roll=1d100 <= 45", ["23.15%", "1d100 <= 45", "45% Success"]),
        ("system=runeterra&roll=attack&damage=2d6>=7", ["A number is needed here"]),
    ],
)
def test_the_figures_are_those_of_the_rules(visit, address, figures):
    page = shown(visit(address))
    assert [figure for figure in figures if figure not in page] == []


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("system=runetera", "Vouliez-vous dire « runeterra »"),
        ("system=aossyale&roll=tset", "Vouliez-vous dire « test »"),
        (f"{HAND}&treshold=5", "Vouliez-vous dire « threshold »"),
        (f"{HAND}&b.dice=six", "Dés doit être un nombre entier"),
        (f"{HAND}&view=gird", "Vouliez-vous dire « grid »"),
        ("system=soulstack&roll=effect&event=success", "n’utilise pas « event »"),
        (f"system=aossyale&roll=test&dice={10**40}", "il faut au plus 100"),
        ("system=dice&roll=101d6", "la limite est de 100"),
        ("system=dice&roll=<b>1d6</b>", "Impossible de lire"),
    ],
)
def test_a_bad_address_is_explained_in_the_readers_language(visit, address, message):
    page = visit(address, "fr")
    assert message in shown(page)
    assert "<b>" not in markup(page)


def test_adjusting_one_variant_leaves_the_others_alone(visit):
    page = visit("system=runeterra&roll=attack&ac=14&damage=1d8&b.ac=16")
    next(one for one in page.number_input if one.value is None).set_value(12).run()
    assert [one["hp"] for one in query_at(page.query_params).variants] == [12, None]


def test_all_variants_can_be_adjusted_at_once(visit):
    page = visit(HAND)
    page.button("add-variant").click().run()
    control(page.number_input, "Dice").set_value(7).run()
    control(page.pills, "Adjust").set_value(0).run()
    control(page.toggle, "Change all variants at once").set_value(True).run()
    control(page.number_input, "Successes needed (SR)").set_value(4).run()
    assert page.query_params == words_in("system=aossyale&roll=test&dice=6&required=4&b.dice=7")
    assert "B Dice: 7 50%" in shown(page)
    page.button("remove-variant").click().run()
    assert page.query_params == words_in("system=aossyale&roll=test&dice=7&required=4")


def test_a_comparison_takes_the_place_of_the_target(visit):
    page = visit("system=dice&roll=4d6kh3&target=15")
    page.text_input[0].set_value("2d6>=7").run()
    assert "2d6 >= 7 58.33% Success" in shown(page)
    assert not page.number_input
    assert page.query_params == {"system": "dice", "roll": "2d6>=7"}


def test_an_example_replaces_whatever_was_typed(visit):
    page = visit(HAND)
    control(page.number_input, "Dice").set_value(9).run()
    control(page.button, "What is an assistant worth?").click().run()
    assert page.query_params == words_in("system=aossyale&roll=rescue&dice=5&b.assisted=true")
    control(page.selectbox, "Game").set_value("runeterra").run()
    assert page.query_params == words_in("system=runeterra&roll=check&dc=15")


def test_the_one_chart_tells_variants_apart_without_colour(visit):
    (chart,) = visit(f"{HAND}&b.dice=7&c.dice=8&d.dice=9&view=at_least").get("plotly_chart")
    traces = json.loads(chart.proto.spec)["data"]
    assert len({trace["line"]["dash"] for trace in traces}) == 4
    assert traces[0]["y"][3] == 100 * 21 / 32


def test_a_wide_distribution_is_grouped_and_stays_exact():
    roll = find("dice", "1d1000", {})
    exactly, at_least = (value_bins((roll,), display) for display in (Display.EXACTLY, Display.AT_LEAST))
    assert len(exactly) <= MAX_BINS
    assert sum(step.chances[0] for step in exactly) == 1
    assert {step.values[0]: step.chances[0] for step in at_least}[500] == Fraction(501, 1000)


def test_exploding_dice_are_never_said_to_stop():
    rolls = find("dice", "1d6!", {}), find("dice", "1d100", {})
    assert all(step.chances[0] > 0 for step in value_bins(rolls, Display.EXACTLY)[-10:])
    assert all(step.chances[0] < 1 for step in value_bins(rolls, Display.AT_MOST))


def test_the_csv_suits_a_french_spreadsheet_and_holds_no_formula_or_date():
    query, french = query_at({"system": "dice", "roll": "-1d4"}), translator_for("fr")
    file = csv_file(distribution_lines(query, query.rolls(), french), french)
    assert file.startswith(b"\xef\xbb\xbfVariante;Total;Exactement;Au moins;Au plus;")
    variant, *cells = list(csv.reader(file.decode("utf-8-sig").splitlines(), delimiter=";"))[1]
    assert variant.startswith("A · ")
    assert cells == ["-4", "0,25", "1,0", "0,25", "1 sur 4"]


def test_a_grid_has_its_own_csv():
    query, english = query_at(words_in(HAND)), translator_for("en")
    found = grid_around(query.rolls()[0], "success", "dice", "required")
    assert b"\n6,3,0.65625\r" in csv_file(grid_lines(query, found, english), english)


@pytest.fixture
def anne(table):
    return table.join("Anne")


@pytest.fixture
def roll_page(monkeypatch, table, anne):
    monkeypatch.setattr(buttons, "DOUBLE_TAP", 0)
    return draw(monkeypatch, table, "roll", anne, "en")


def throw(table, page, expression, *faces):
    page.text_input("free-expression").set_value(expression).run()
    table.loaded.extend(faces)
    return control(page.button, "Roll").click().run()


def test_dice_whose_odds_are_refused_still_roll(table, anne, roll_page):
    assert "no exact odds" in shown(throw(table, roll_page, "10-1d6!", 6, 2))
    assert (anne.last_roll.value, anne.last_roll.chance) == (2, None)


@pytest.mark.parametrize(("faces", "verdict"), [((3, 4), True), ((3, 3), False)])
def test_a_comparison_is_judged_at_the_table(table, anne, roll_page, faces, verdict):
    throw(table, roll_page, "/r 2d6>=7 escalade", *faces)
    roll = table.gm.last_roll
    assert (roll.title, roll.value, roll.success) == ("2d6 >= 7 # escalade", sum(faces), verdict)
    assert roll.chance == pytest.approx(7 / 12)


def test_a_custom_die_is_asked_for_and_drawn_by_its_own_faces(table, anne, roll_page):
    roll_page.text_input("free-expression").set_value("1d{0,5,9}").run()
    control(roll_page.button, translator_for("en")("roll.real")).click().run()
    assert "Custom die" in shown(roll_page)
    control(roll_page.button, "5").click().run()
    assert anne.last_roll.value == 5
    assert "5 Custom die 5" in shown(roll_page)


@pytest.mark.parametrize(
    ("expression", "values"), [("3x1d6+1", [2, 3, 4]), ("3#d6", [1, 2, 3]), ("1d20+1, 2d6 # feu", [2, 5])]
)
def test_several_rolls_are_made_with_one_tap(table, anne, roll_page, expression, values):
    throw(table, roll_page, expression, 1, 2, 3)
    assert [line.value for line in anne.view.latest[0].lines] == values


def test_unusual_dice_are_drawn_as_they_read(table, roll_page):
    assert "− 0 + + Fudge die 1" in shown(throw(table, roll_page, "4dF", 1, 2, 3, 3))
    assert 'title="d100" class="die round plain">100<' in markup(throw(table, roll_page, "d%", 100))
    assert "100 See the 100 dice" in shown(throw(table, roll_page, "100d6", *[1] * 100))


def test_an_expression_is_saved_rolled_replaced_and_deleted(table, anne, roll_page):
    def tap(label):
        roll_page.session_state["shortcut-drawer"] = True
        control(roll_page.button, label).click().run()

    roll_page.session_state["shortcut-drawer"] = True
    roll_page.run()
    for expression in "8d6", "2D6":
        roll_page.text_input("free-expression").set_value(expression)
        roll_page.text_input("shortcut-name").set_value("Fireball")
        tap("Save")
    assert [(one.name, one.expression) for one in anne.view.shortcuts.values()] == [("Fireball", "2d6")]
    table.loaded.extend([3, 4])
    tap("Fireball")
    assert (table.gm.last_roll.title, table.gm.last_roll.value) == ("Fireball", 7)
    tap(translator_for("en")("bin.for_good_sure"))
    assert not anne.view.shortcuts


@in_coded_games
def test_any_roll_of_the_game_can_be_made(monkeypatch, any_table):
    page = draw(monkeypatch, any_table, "roll", any_table.gm, "en", roll_tab="game")
    system = any_table.state.game.id
    monkeypatch.setattr(buttons, "DOUBLE_TAP", 0)
    for roll in rolls_of(system):
        control(page.selectbox, "Roll").set_value(roll).run()
        control(page.button, "Roll").click().run()
        assert any_table.gm.last_roll.title.key == f"{system}.roll.{roll}"
        assert translator_for("en")(f"{system}.roll.{roll}") in shown(page)


HEIST = Path(__file__).parents[2] / "rules" / "games" / "declared" / "files" / "heist.toml"


def heist(roll):
    return Query.about("declared", roll, rule=read_file(HEIST).rolls[roll].alone())


@pytest.mark.parametrize("display", Display)
def test_a_link_carries_a_declared_roll_to_someone_with_no_seat(visit, display):
    query = heist("job").edited({"dice": 1, "chance": 1}).but(display=display, event="noticed")
    page = visit(address_of(query), "fr")
    assert "4,17 % Repérés" in shown(page)
    assert "<b>" not in markup(page)
    assert query_at(page.query_params) == query


def test_a_declared_roll_needs_no_parameter_and_no_event(visit):
    assert "5 on average" in shown(visit(address_of(heist("weather")))).lower()


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ({"system": str(HEIST), "roll": "job"}, "Unknown system"),
        ({"system": "declared", "roll": "job", "rule": "eJyr"}, "incomplete"),
        ({"system": "declared"}, "declares no roll"),
    ],
)
def test_an_address_opens_no_file_and_no_broken_rule(visit, address, cause):
    assert cause in shown(visit(address))


@pytest.mark.parametrize(
    ("address", "param", "meaning"),
    [
        ({"system": "dice", "roll": "2d6r1"}, "roll", "2d6rr1"),
        ({"system": "dice", "roll": "1d4", "b.roll": "1d8, 2d6r1"}, "b.roll", "1d8, 2d6rr1"),
        ({"system": "dice", "roll": "3x2d6r1"}, "roll", "3x2d6rr1"),
        ({"system": "runeterra", "roll": "attack", "damage": "2d6r1+3"}, "damage", "2d6rr1+3"),
    ],
)
def test_each_meaning_of_ambiguous_dice_is_a_button(visit, address, param, meaning):
    page = visit(address)
    next(one for one in page.button if one.label == plain_label(meaning)).click().run()
    assert page.query_params[param] == meaning
    assert 'role="alert"' not in markup(page)
