import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tablee.cli import app
from tablee.cli import odds as commands


def tablee(line):
    return CliRunner().invoke(app, shlex.split(line))


def test_odds_are_a_table_with_bars():
    shown = tablee("odds aossyale test dice=6 required=3").stdout
    assert re.search(r"success +65\.62 % \(21/32\)", shown)
    assert re.search(r"2 +23\.44 % +89\.06 % +░+ *\n +3 +31\.25 % +65\.62 % +█+", shown)


def test_odds_in_json_are_exact():
    assert json.loads(tablee("odds aossyale test dice=2 --json").stdout) == {
        "events": {"success": "3/4"},
        "distribution": {"0": "1/4", "1": "1/2", "2": "1/4"},
        "tail": "0",
        "mean": 1.0,
    }


def test_real_dice_are_read():
    report = json.loads(tablee("roll oltree save score=3 --faces 8,2,3,5 --json").stdout)
    assert (report["value"], report["events"]) == (18, ["prowess", "success"])
    assert report["dice"][0] == {"sides": 8, "faces": [8, 2], "mark": "plain", "role": "oltree.die.mastery"}


def test_a_roll_shows_every_die_and_what_was_understood():
    shown = tablee("roll dice 4D6d1 target=15 --faces 6,1,4,5").stdout
    assert all(part in shown for part in ("4d6kh3 target=15", "6 (1) 4 5", "success"))


def test_a_seed_repeats_a_roll():
    assert tablee("roll dice 50d20 --seed 7").stdout == tablee("roll dice 50d20 --seed 7").stdout != ""


def test_a_minus_sign_starts_no_option():
    assert json.loads(tablee("roll dice -2dF --faces -1,-1 --json").stdout)["value"] == 2


@pytest.mark.parametrize("command", ["odds", "roll"])
def test_a_label_is_never_markup(command):
    assert (
        "1d6[/bold]+1[red]+2[:fire:?]" in tablee(f"{command} dice '1d6[/bold]+1[red]+2[:fire:\x1b]'").stdout
    )


def test_with_no_roll_the_rolls_are_listed():
    assert re.search(r"aossyale +test +dice required=1 threshold=4", tablee("odds").stdout)
    dice = json.loads(tablee("odds --json").stdout)["aossyale"]["test"]["parameters"]["dice"]
    assert (dice["minimum"], dice["maximum"], dice["required"]) == (0, 100, True)


def test_every_example_that_is_offered_works():
    systems = json.loads(tablee("odds --json").stdout)
    offered = "".join(tablee(f"odds {system}").stdout for system in systems)
    examples = re.findall(r"Try: tablee (.*)", offered)
    assert len(examples) == sum(map(len, systems.values()))
    examples += re.findall(r"tablee (.+?)  ", commands.odds.__doc__ + commands.roll.__doc__)
    assert [example for example in examples if tablee(example).exit_code] == []


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("odds aosyale", "Did you mean 'aossyale'?"),
        ("odds aossyale test dice=[red]", "not '[red]'"),
        ("odds aossyale test dice=3 dice=4", "dice is given twice"),
        ("odds aossyale test dice=3 --jsn", "'--jsn' is not NAME=VALUE"),
        ("odds dice 1d20 + 5", "needs quotes"),
        ("odds dice 101d6", "the limit is 100"),
        ("roll dice 2d6 --faces 1,x", "face must be a whole number"),
        ("roll dice 2d6 --faces 1", "Too few faces"),
        ("roll dice 2d6 --seed lucky", "seed must be a whole number"),
        ("roll dice 2d6 seed=3", "Unknown parameter 'seed'"),
    ],
)
def test_bad_input_is_one_line_on_standard_error(line, said):
    result = tablee(line)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert said in result.stderr


def test_the_commands_load_neither_the_app_nor_the_database():
    script = "import sys, tablee.cli.odds; print(*sys.modules)"
    root = Path(__file__).parents[2]
    run = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True, check=True)
    assert not {"streamlit", "duckdb", "pandas"} & set(run.stdout.split())


def test_a_game_file_stands_for_a_system(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1] / "rules" / "games" / "declared" / "files")
    assert json.loads(tablee("odds heist.toml job dice=1 --json").stdout)["events"]["noticed"] == "1/24"
    assert "heist.toml job dice=1" in tablee("odds heist.toml job dice=1").stdout
    assert re.search(r"d8 Alarm +7", tablee("roll heist.toml job --faces 1,3,7").stdout)
    assert "helped=false" in tablee("odds heist.toml").stdout
    assert tablee("odds lost.toml job").exit_code == 2
