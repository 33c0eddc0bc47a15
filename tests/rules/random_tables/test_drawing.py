import pytest

from rules.core.phrase import Bilingual
from rules.core.refusal import Refusal
from rules.random_tables.drawing import refuse_loops, worked_out
from rules.random_tables.reader import read_table
from rules.random_tables.table import RandomTable, TableRow

SKY = RandomTable(
    name=Bilingual(fr="Météo", en="Weather"),
    results=(TableRow(text=Bilingual(fr="1d4 nuages", en="1d4 clouds")),),
)
TABLES = {"sky": SKY, "gems": read_table("un rubis\n1d6 perles", "Gemmes rares")}


def result(text, *numbers, tables=TABLES):
    left = list(numbers)
    found = worked_out(text, tables, lambda _: left.pop(0))
    assert not left
    return found


@pytest.mark.parametrize(
    ("text", "numbers", "expected"),
    [
        ("2d4 loups près d’1d4 feux", (2, 3, 1), "5 loups près d’1 feux"),
        ("Des pèlerins (1d6), et 1D6 mules.", (4, 1), "Des pèlerins (4), et 1 mules."),
        ("1d6x10 po, 1d4 + 1 dagues, d6-1 clés", (3, 2, 1), "30 po, 3 dagues, 0 clés"),
        ("10+1d6 gardes, (1d4+1)x10 po, un d20 en os", (3, 2), "13 gardes, 30 po, un d20 en os"),
        ("[[2d6kh1]] rats", (2, 5), "5 rats"),
        ("Une épée (`1d8`), R2D2, 0d0 et [[Inconnu]]", (), "Une épée (1d8), R2D2, 0d0 et [[Inconnu]]"),
        ("[[gemmes  RARES]] et [[1t[Gemmes rares]]]", (1, 2, 6), "un rubis et 6 perles"),
        ("[[meteo]]", (1, 3), Bilingual(fr="3 nuages", en="3 clouds")),
        (
            Bilingual(fr="1d6 : [[Météo]]", en="[[Weather]]: 1d6"),
            (5, 1, 2),
            Bilingual(fr="5 : 2 nuages", en="2 clouds: 5"),
        ),
    ],
)
def test_dice_are_rolled_and_linked_tables_drawn_on(text, numbers, expected):
    assert result(text, *numbers) == expected


def test_a_loop_is_refused_by_name_and_cannot_run_away():
    tables = {"a": read_table("[[Bois]]", "Route"), "b": read_table("[[route]]", "Bois")}
    refuse_loops(TABLES | {"a": tables["a"]})
    with pytest.raises(Refusal) as refused:
        refuse_loops(tables)
    assert set(refused.value.values["names"]) == {"Route", "Bois"}
    with pytest.raises(Refusal, match="asks for too much"):
        worked_out("[[Route]]", tables, lambda _: 1)
