import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import rules
from rules.dice import display

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(0), "0 %"),
        (Fraction(1, 10**400), "< 0.01 %"),
        (Fraction(1, 3), "33.33 %"),
        (1 - Fraction(1, 10**400), "> 99.99 %"),
        (Fraction(1), "100 %"),
    ],
)
def test_a_chance_is_shown_as_nothing_or_all_only_when_it_is(chance, shown):
    assert display.percent(chance) == shown


@pytest.mark.parametrize("text", ["7", "100d20", "1d1000", "10d6!", "1d2*1000+1d30", "100d100kh1"])
def test_any_distribution_fits_a_screen(text):
    rows = display.rows(rules.odds("dice", text))
    assert len(rows) <= display.MOST_ROWS
    assert sum(row.chance for row in rows) == pytest.approx(1, abs=1e-3)


def test_the_frame_cumulates_both_ways_and_keeps_the_fractions():
    frame = rules.odds("dice", "2d6").to_frame()
    assert list(frame.index) == list(range(2, 13))
    assert frame.loc[4, "exact"] == Fraction(1, 12)
    assert list(frame.loc[4, ["chance", "at_most", "at_least"]]) == pytest.approx([3 / 36, 6 / 36, 33 / 36])


def test_the_figure_marks_the_successes():
    success, otherwise = rules.odds("dice", "1d4", target=4).figure().data
    assert (success.name, success.x, success.y) == ("success", (4,), (0.25,))
    assert otherwise.y == (0.25, 0.25, 0.25, 0)


def test_results_display_by_themselves():
    assert "65.62 % (21/32)" in rules.odds("aossyale", "test", dice=6, required=3)._repr_html_()
    assert ">1</s>" in rules.roll("dice", "2d20kh1", faces=[1, 17])._repr_html_()


def test_asking_for_odds_loads_no_heavy_library():
    script = "import sys, rules; rules.odds('dice', '3d6')._repr_html_(); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert not {"pandas", "plotly", "numpy", "streamlit", "duckdb"} & set(run.stdout.split())


def test_the_example_notebook_runs_and_is_stored_without_outputs():
    notebook = nbformat.read(ROOT / "docs" / "odds.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": ROOT}}).execute()
    shown = {kind for cell in cells for output in cell.outputs for kind in output.get("data", ())}
    assert {"text/html", "application/vnd.plotly.v1+json"} <= shown
