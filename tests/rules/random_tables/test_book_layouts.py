import random
import textwrap

import pytest

from rules.core.refusal import Refusal
from rules.random_tables.reader import editable_text, read_table

RESULTS = (
    "Un marchand qui cède sa mule pour 2 pièces d’or et 3 miches",
    "2d4 loups, menés par une louve que l’on appelle la Veuve",
    "Une caravane arrêtée ici depuis 5 jours, avec 4 gardes malades",
    "A purse that holds a letter to Mother Ash and 20 GP in old coins",
    "A pit. Those who cross it must save at DC 15 or fall 3 yards.",
    "A witch and her escort, which is 2-5 goblins in livery",
    "3 bears, woken early by 6 hunters from Greyford",
    "Rien",
)


def read(text):
    table = read_table(text, "Road")
    assert read_table(editable_text(table, str), "Road").chances == table.chances
    return [(one.text, one.weight) for one in table.results]


@pytest.mark.parametrize("row", ["{} {}", "{}. {}", "{}\n{}"], ids=ascii)
@pytest.mark.parametrize("width", range(26, 60))
def test_a_table_is_the_same_at_any_margin(row, width):
    results = random.Random(width).sample(RESULTS, 6)
    rows = (row.format(number, textwrap.fill(text, width)) for number, text in enumerate(results, 1))
    assert read("\n".join(["d6 Sur la route", *rows])) == [(text, 1) for text in results]


@pytest.mark.parametrize(
    "text",
    [
        "Table 3-2: Skies\nRoll 1d6 at dawn, and when\nthe party camps.\nd6 Sky\n1-3 Rain\n4-5 Sun\n6 Fog",
        "Météo\nJet Résultat\n1-3 Rain\n4-5 Sun\n6 Fog",
        "d6 Sky\n1-3 Rain\nd6 Sky\n4-5 Sun\n6 Fog",
        "1-3 Rain 4-5 Sun 6 Fog",
        "Météo (1d6) : 1-3 Rain ; 4-5 Sun ; 6 Fog",
        "d6\n1-3\n4-5\n6\nRain\nSun\nFog",
        "Sky\td6\nRain\t1-3\nSun\t4-5\nFog\t6",
        "Rain (1-3)\nSun (4-5)\nFog (6)",
        "1-3 ...... Rain\n4-5 ...... Sun\n6 ...... Fog",
        '1-3,"Rain"\n4-5,Sun\n6,Fog',
        "```\n1-3 Rain\n4-5 Sun\n6 Fog\n```",
        "d6\n≤3 Rain\n4-5 Sun\n≥6 Fog",
        "d6\n3- Rain\n4-5 Sun\n6+ Fog",
    ],
)
def test_a_layout_does_not_change_the_table(text):
    assert read(text) == [("Rain", 3), ("Sun", 2), ("Fog", 1)]


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("d4 Name d4 Name\n1 Ana 3 Cy\n2 Bo 4 Dov", "Ana|Bo|Cy|Dov"),
        ("1 Ana 2 Bo\n3 Cy 4 Dov", "Ana|Bo|Cy|Dov"),
        ("1\tAna\t3\tCy\t5\tEli\n2\tBo\t4\tDov", "Ana|Bo|Cy|Dov|Eli"),
        ("1 Wolves 3 days away\n2 Bears 4 days away", "Wolves 3 days away|Bears 4 days away"),
        ("1 Un ours\n2 Une caravane arrêtée depuis\n3 jours", "Un ours|Une caravane arrêtée depuis 3 jours"),
        ("1 go to\n2 run from\n3 hide", "go to|run from|hide"),
        (
            "1 Un colpor-\nteur\n2 Saint-\nMartin\n3 Un demi-\norque",
            "Un colporteur|Saint-Martin|Un demi-orque",
        ),
        (
            "d2\n1 Wolves\nA bridge that a flood has cut\n2\nin half",
            "Wolves|A bridge that a flood has cut in half",
        ),
        (
            "d2 Route\nUn passeur sans barque et\nsans rames\nRien",
            "Un passeur sans barque et sans rames|Rien",
        ),
        (
            "\uf0b7 A pedlar of the cult of\nSaint Odile\n\uf0b7 Rain",
            "A pedlar of the cult of Saint Odile|Rain",
        ),
    ],
)
def test_results_are_told_apart(text, results):
    assert read(text) == [(one, 1) for one in results.split("|")]


@pytest.mark.parametrize(
    ("text", "weights"),
    [("d4 + d6\n2 A\n3-9 B\n10 C", [1, 22, 1]), ("111-166 A\n211-666 B", [36, 180])],
)
def test_unusual_dice_give_their_odds(text, weights):
    assert [weight for _, weight in read(text)] == weights


@pytest.mark.parametrize(
    "text",
    [
        "d3\n1 A bear\n2 A wolf that limps behind the party\n47\n3 Nothing",
        "d2\n1 A bear with a very sore head\n2 A wolf that hunts quite alone\nd2 Sky\n1 Rain\n2 Sun",
        "d3\n1 A bear with a very sore head\n2 A wolf that hunts quite alone\n2 A boar\n3 Nothing",
    ],
    ids=["a page number", "two tables", "a number twice"],
)
def test_a_stray_number_is_refused(text):
    with pytest.raises(Refusal, match=r"Line \d"):
        read_table(text, "Road")
