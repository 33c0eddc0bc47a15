"""Errors and scientific notation, in each importer."""

import pytest

from rules.core.refusal import Refusal
from rules.random_tables.reader import read_table
from tablee.transfer.maps.notebook import open_notebook, read_notebook
from tests.transfer.bestiary.test_stat_blocks import notices, read, scores
from tests.transfer.workbooks import workbook

ERRORS = ["#N/A", "#DIV/0!", "#REF!", "#NAME?", "#VALEUR!", "#NOM ?", "#N/D", "Err:502", "########"]


def as_csv(rows):
    return "\n".join(map(";".join, rows))


@pytest.mark.parametrize("written", [as_csv, lambda rows: workbook(Sheet=rows)], ids=["csv", "xlsx"])
@pytest.mark.parametrize("error", ERRORS)
def test_an_error_is_read_as_empty_and_told(written, error):
    found = read(written([["Nom", "PV", "Notes"], ["Rat", error, error], ["#1 Loup", "6", "#ref"]]))
    assert [(foe.name, scores(foe), foe.notes) for foe in found.foes] == [
        ("Rat", {}, ""),
        ("#1 Loup", {"full_hp": 6}, "#ref"),
    ]
    assert "Row 2, column Notes: the cell holds a spreadsheet’s error" in notices(found)
    assert "name is missing" in str(read(written([["Nom", "PV"], [error, "4"]])).errors[0])
    hexes = read_notebook(
        *open_notebook(written([["Hex", "Terrain", "Nom", "Notes"], ["0101", *[error] * 3]]))
    )
    assert [row.fields() for row in hexes.rows] == [{}]
    assert "Row 2, column Terrain: the cell holds" in notices(hexes)
    with pytest.raises(Refusal, match=r"Line 2: .* is a spreadsheet's error"):
        read_table(f"1\tLoups\n2\t{error}")


@pytest.mark.parametrize("eleven", ["1.1E+01", "1,10E+01", "1.1e1", "110E-01"])
def test_a_number_may_be_in_scientific_notation(eleven):
    (foe,) = read(f"Nom;PV;Dégâts\n{eleven};{eleven};{eleven}").foes
    assert (foe.name, scores(foe)) == (eleven, {"full_hp": 11, "attack_dice": "11"})
    (row,) = read_notebook(*open_notebook(f"Hex;Cartes\n1.01E+02;{eleven}")).rows
    assert (row.spot.label, row.cards) == ("0101", 11)
    assert [one.weight for one in read_table(f"1-10\tLoups\n{eleven}\tOurs", "Bêtes").results] == [10, 1]


def test_a_fraction_or_a_hex_that_may_have_been_rounded_is_refused():
    assert "not a whole number" in str(read("Nom;PV\nRat;1.15E+01").errors[0])
    assert "not a hex" in str(read_notebook(*open_notebook("Hex;Nom\n1.01E+03;Gué")).errors[0])
