from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.refusal import Refusal
from rules.random_tables.reader import editable_text, format_results, read_table


def read(text, name="Weather"):
    return [(one.text, one.weight) for one in read_table(text, name).results]


@pytest.mark.parametrize(
    "text",
    [
        "Rain\nSun\nFog",
        "\ufeffRain\r\n\r\n  Sun \r\n\r\nFog\r\n",
        "- Rain\n- Sun\n- Fog",
        "•Rain\n•\tSun\n* Fog",
        "1. Rain\n2. Sun\n3. Fog",
        "1) Rain\n2 - Sun\n3 : Fog",
        "1.Rain\n2.Sun\n3.Fog",
        "1-Rain\n2-Sun\n3-Fog",
        "1 Rain\n2 Sun\n3 Fog",
        "1\tRain\t\n2\tSun\t\n3\tFog\t",
        "1;Rain\n2;Sun\n3;Fog",
        "1,Rain\n2,Sun\n3,Fog",
        "**1.** Rain\n**2.** Sun\n**3.** Fog",
        "| **1** | Rain |\n| **2** | Sun |\n| **3** | Fog |",
        "Rain\tSun\tFog",
        "a) Rain\nb) Sun\nc) Fog",
        "Skies d3\nRain\nSun\nFog",
        "Skies (d3)\nRain\nSun\nFog",
        "Weather (1d3)\nRain\nSun\nFog",
        "d3\nRain\nSun\nFog",
        "weather\nRain\nSun\nFog",
        "Skies :\nRain\nSun\nFog",
        "| d3 | Sky |\n|---|---|\n| 1 | Rain |\n| 2 | Sun |\n| 3 | Fog |",
    ],
)
def test_a_list_has_even_odds(text):
    assert read(text) == [("Rain", 1), ("Sun", 1), ("Fog", 1)]


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("1-3 Rain\n4-5 Sun\n6 Fog", (3, 2, 1)),
        ("1 à 3 : Rain\n4 ou 5 : Sun\n6+ : Fog", (3, 2, 1)),
        ("1, 2, 3. Rain\n4 – 5. Sun\n6. Fog", (3, 2, 1)),
        ("- 1-3 Rain\n- 4-5 Sun\n- 6 Fog", (3, 2, 1)),
        ("3x Rain\n2 × Sun\nFog", (3, 2, 1)),
        ("- x3 Rain\n- x2 Sun\n- Fog", (3, 2, 1)),
        ("Sky\tWeight\nRain\t3\nSun\t2\nFog\t1", (3, 2, 1)),
        ("Poids\tCiel\n3\tRain\n2\tSun\n1\tFog", (3, 2, 1)),
        ("Min\tMax\tSky\n1\t3\tRain\n4\t5\tSun\n6\t6\tFog", (3, 2, 1)),
        ("50 % Rain\n30% Sun\n20% Fog", (50, 30, 20)),
        ("01–10 Rain\n11–95 Sun\n96–00 Fog", (10, 85, 5)),
        ("d100\n00-09 Rain\n10-94 Sun\n95-99 Fog", (10, 85, 5)),
        ("d10\n1-5 Rain\n6-9 Sun\n0 Fog", (5, 4, 1)),
        ("d20\n1-5 Rain\n6-9 Sun\n10+ Fog", (5, 4, 11)),
        ("2-6 Rain\n7 Sun\n8-12 Fog", (15, 6, 15)),
        ("Skies\n2D6\tResult\n2\tRain\n3-11\tSun\n12\tFog", (1, 34, 1)),
        ("d11+1\n2-6 Rain\n7 Sun\n8-12 Fog", (5, 1, 5)),
        ("d6\n1-3\nRain\n4-5\nSun\n6\nFog", (3, 2, 1)),
        ("2d6\n6 ou moins : Rain\n7 : Sun\n8 ou plus : Fog", (15, 6, 15)),
        ("2d2\nRain\nSun\nFog", (1, 2, 1)),
        ("11-26 Rain\n31-65 Sun\n66 Fog", (12, 23, 1)),
    ],
)
def test_ranges_and_weights_give_their_odds(text, weights):
    assert read(text) == list(zip(("Rain", "Sun", "Fog"), weights, strict=True))


@pytest.mark.parametrize(("count", "sides"), [(2, 6), (2, 8), (3, 6), (2, 10)])
def test_totals_that_only_some_dice_give_have_their_odds(count, sides):
    dice = count @ icepool.d(sides)
    table = read_table("\n".join(f"{total} Omen {total}" for total in dice), "Omens")
    assert table.chances == [Fraction(dice.quantity(total), dice.denominator()) for total in dice]
    drawn = Counter(table.at(lot) for lot in range(1, table.total_weight + 1))
    assert drawn == {f"Omen {total}": dice.quantity(total) for total in dice}


@pytest.mark.parametrize(
    "text",
    [
        "2 wolves\n3 bears\n12 rats",
        "1d6 wolves\nA bear\n2d4 rats",
        "A bear\n1-3 goblins\nA troll",
        "Wolves (1d6)\nA bear\nRats (2d6)",
        "1.5 kg of salt\n50 % off\nA 4x4",
        '"Halt!" cries a guard\n**Bob** <b>\n-2 to all rolls',
    ],
)
def test_numbers_and_marks_that_belong_to_a_result_stay_in_it(text):
    assert read(text) == [(line, 1) for line in text.split("\n")]


@pytest.mark.parametrize(
    "title", ["Skies", "# Skies", "Skies (d2)", "d2 Skies", "Skies\nd2", "d2\tSkies", "**Skies**"]
)
@pytest.mark.parametrize("body", ["1. Rain\n2. Sun", "- Rain\n- Sun"])
def test_a_table_with_no_name_takes_its_title(title, body):
    table = read_table(f"{title}\n{body}")
    assert (table.name, [one.text for one in table.results]) == ("Skies", ["Rain", "Sun"])


@pytest.mark.parametrize(
    "first", ["Wolves (1d4)", "Wolves [2d6]", "Wolves 1d4", "A voice says:", "Il dit\xa0:"]
)
@pytest.mark.parametrize("others", [3, 4])
def test_a_named_table_keeps_a_first_result_that_could_be_a_title(first, others):
    lines = [first, *["Rain", "Sun", "Fog", "Hail"][:others]]
    assert read("\n".join(lines)) == [(line, 1) for line in lines]


def test_a_table_has_one_title_and_the_next_line_is_a_result():
    assert read("# Skies\nA voice says:\nRain", name="") == [("A voice says:", 1), ("Rain", 1)]
    assert read("Nothing\n1d6\n2d6") == [("Nothing", 1), ("1d6", 1), ("2d6", 1)]


@pytest.mark.parametrize(
    ("pasted", "shown"),
    [
        ("2d6\n2 Hail\n3-5 Rain\n6-12 Sun", None),
        ("2-6 Rain\n7 Sun\n8-12 Fog", None),
        ("d20\n1-5 Rain\n6-9 Sun\n10+ Fog", None),
        ("01–10 Rain\n11–95 Sun\n96–00 Fog", None),
        ("Skies (d66)\n11\t26\tRain\n31\t66\tSun", "d66\n11-26 Rain\n31-66 Sun"),
        ("2d2\nRain\nSun\nFog", "2d2\n2 Rain\n3 Sun\n4 Fog"),
        ("1: - Rain\n2-3: Sun", None),
        ("1. Rain\n2. Sun", "Rain\nSun"),
        ("3x Rain\nSun", None),
    ],
)
def test_a_table_is_edited_with_the_numbers_that_it_was_pasted_with(pasted, shown):
    table = read_table(pasted, "Weather")
    text = editable_text(table, str)
    assert text == (shown or pasted)
    assert read_table(text, "Weather") == table


def test_a_numbered_result_that_starts_with_an_x_is_no_weight():
    assert read("1 Rain\n2 Sun\n3 X marks the spot") == [("Rain", 1), ("Sun", 1), ("X marks the spot", 1)]


def test_a_table_in_two_halves_is_told_from_one_with_more_columns():
    assert read("1\tRain\t3\tFog\n2\tSun\t4-6\tHail") == [("Rain", 1), ("Sun", 1), ("Fog", 1), ("Hail", 3)]
    assert read("1\tRain\t2\tdays\n2\tSun\t5\tdays") == [("Rain · 2 · days", 1), ("Sun · 5 · days", 1)]


def test_a_spreadsheet_cell_may_hold_several_lines():
    assert read('1\t"Rain,\nthen ""hail"""\tCold\n2\tSun') == [('Rain, then "hail" · Cold', 1), ("Sun", 1)]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("1-3 Rain\n\n3-6 Sun", "overlap", 3),
        ('1\t"Rain\nand hail"\n1\tSun', "overlap", 3),
        ("1-2 Rain\n4-6 Sun", "gap", 2),
        ("d8\n1-3 Rain\n4-6 Sun", "gap", 3),
        ("2d6\n1-6 Rain\n7-12 Sun", "out_of_reach", 2),
        ("1-3 Rain\n6-4 Sun", "backwards", 2),
        ("1-3 Rain\nHail\n4-6 Sun", "unnumbered", 2),
        ("Skies\nRain\n1-3 Sun\n4-6 Fog", "unnumbered", 2),
        ("1-3 Rain\n4-6", "no_text", 2),
        ("1,3 Rain\n2,4 Sun", "scattered", 1),
        ("5-7 Rain\n8-9 Sun", "no_dice", 1),
        ("2d6\nRain\nSun", "miscounted", 1),
        ("9d100\n1 Rain\n2 Sun", "odd_dice", 1),
        ("03-janv\tRain\n4\tSun\n5\tFog", "date", 1),
        ("Rain\n0x Sun", "weight", 2),
        ("Rain\n" + "o" * 301, "long_line", 2),
        (" \n", "empty", None),
        ("Rain\n" * 1001, "too_long", None),
        ("o" * 10**6, "too_long", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_ambiguous_is_named_with_its_line(text, code, line):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert (refused.value.code, refused.value.values.get("line")) == (f"table_{code}", line)


pieces = st.sampled_from(["1", "2", "1-3", "3x", "d6", "(2d6)", "-", "#", ":", "50%", "Weather", "1."])
results = st.tuples(st.lists(pieces, min_size=1, max_size=3).map(" ".join), st.sampled_from([1, 1, 3]))


@given(st.lists(results, min_size=1, max_size=4))
def test_a_table_written_out_reads_back_the_same(results):
    assert read(format_results("Weather", results)) == results


def test_an_endless_paste_is_refused_before_its_end_is_read():
    with pytest.raises(Refusal, match="at most 1000 results"):
        read_table("Rain\n" * 3000 + "o" * 400, "Weather")


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        (
            "d6 Au gué\n1 Un passeur qui a perdu sa barque et\nveut la retrouver\n"
            "2-3 2d4 loutres, menées par\nMère-Grand\n4-6 Rien",
            [
                ("Un passeur qui a perdu sa barque et veut la retrouver", 1),
                ("2d4 loutres, menées par Mère-Grand", 2),
                ("Rien", 3),
            ],
        ),
        (
            "1. A ferry that waits here for\nno one, and has done so\nfor years\n"
            "2. A toll, kept by a troll and\nby his sleepy\nbrother",
            [
                ("A ferry that waits here for no one, and has done so for years", 1),
                ("A toll, kept by a troll and by his sleepy brother", 1),
            ],
        ),
        (
            "1 A cart, stuck in the mud for\n12 days\n2 A hunter who is trailed by\n3 wolves\n3 A bridge",
            [
                ("A cart, stuck in the mud for 12 days", 1),
                ("A hunter who is trailed by 3 wolves", 1),
                ("A bridge", 1),
            ],
        ),
        ("1-3\nUn loup-\ngarou\n4-6\nUn colpor\xad\nteur", [("Un loup-garou", 3), ("Un colporteur", 3)]),
        ("• A pedlar who has lost his\nmule\n• Rain", [("A pedlar who has lost his mule", 1), ("Rain", 1)]),
    ],
)
def test_the_wrapped_lines_of_a_result_are_joined(pasted, expected):
    assert [(one.text, one.weight) for one in read_table(pasted, "Road").results] == expected


@pytest.mark.parametrize(
    "pasted",
    ["1 Wolf\n2 Bear\nFox", "d4\n1 Wolf\n2 Bear\nFox\n4 Boar", "d4\n1-2 Wolf\n3-4 Bear\n\nSee the next page"],
)
def test_a_row_that_lost_its_number_is_not_taken_for_a_wrapped_line(pasted):
    with pytest.raises(Refusal, match=r"Line \d"):
        read_table(pasted, "Road")
