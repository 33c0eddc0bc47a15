import json

import pytest
from typer.testing import CliRunner

import rules
from tablee.cli import app


def tablee(line):
    return CliRunner().invoke(app, ["forecast", *line.split()])


def test_the_json_holds_the_figures_of_the_library():
    printed = json.loads(tablee("oltree goblin=4 --seed 1 --json").stdout)
    fight = rules.forecast("oltree", foes={"goblin": 4}, seed=1)
    assert [printed[name] for name in ("wins", "margin", "rounds")] == [
        fight.wins,
        fight.margin,
        fight.rounds,
    ]
    assert printed["careless"]["wins"] == fight.careless.wins


def test_people_get_a_table_for_the_party_and_the_rules_that_they_chose():
    result = tablee("oltree goblin=9 --hero ysolde --ally goblin=1 --rule base_hp=2 --seed 1 --fights 5")
    assert "careless play" in result.stdout and "Ysolde falls" in result.stdout


def test_a_foe_with_no_count_comes_alone():
    alone, one = (tablee(f"oltree {foes} --seed 1 --fights 5 --json") for foes in ("goblin", "goblin=1"))
    assert json.loads(alone.stdout) == json.loads(one.stdout)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("oltree gobelin=4", "Did you mean 'goblin'"),
        ("oltree goblin=1 --rule base_hp", "NAME=VALUE"),
        ("oltree goblin=many", "whole number"),
        ("oltree goblin=1 --rule base_hp=-5", "at least"),
    ],
)
def test_a_mistake_is_named(line, said):
    result = tablee(line)
    assert result.exit_code == 2 and said in result.stderr
