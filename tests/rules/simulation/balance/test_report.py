"""Whole reports, and the comparison of two versions."""

from dataclasses import replace

import pytest

from rules.games.content import game_content
from rules.games.registry import PLAYABLE
from rules.simulation.balance.bench import play, run_here
from rules.simulation.balance.comparison import Measure, figure, figures
from rules.simulation.balance.duels import varied_heroes
from rules.simulation.balance.levels import grown
from rules.simulation.balance.report import full_report, report_in_steps
from rules.simulation.balance.roll_odds import odds_of_rolls
from rules.world.character import Template
from tablee.text.catalogue import LANGUAGES
from tablee.text.translator import translator_for
from tests.rules.simulation.balance.benches import bench_of, few_fights, tiny


def wolves(**rules):
    bench = bench_of("oltree", **rules)
    return [play(bench, list(bench.heroes.values()), [(bench.foes["wolf"], 5)], range(60))]


def test_a_rule_that_plays_no_part_in_fights_changes_no_figure():
    compared = figures([wolves(), wolves(hunt_difficulty=30)])
    assert all(one.is_same and not one.has_changed for one in compared)


def test_the_same_dice_make_the_margin_of_a_difference_small():
    harm = figure(Measure.HARM, [wolves(base_hp=12), wolves(base_hp=14)])
    assert harm.has_changed
    assert harm.difference.mean == pytest.approx(harm.versions[1].mean - harm.versions[0].mean)
    assert harm.difference.mean < 0
    assert harm.difference.margin < min(one.margin for one in harm.versions)


def test_the_odds_of_rolls_follow_the_rules():
    def odds(**rules):
        bench = bench_of("oltree", **rules)
        return odds_of_rolls(bench, bench.heroes["ysolde"], bench.foes["wolf"])

    before, after = odds(), odds(base_armour=14)
    [changed] = [key for key in before if before[key] != after[key]]
    assert str(before[changed].target) == "Ysolde"
    assert after[changed].chance < before[changed].chance


@pytest.mark.parametrize("system", PLAYABLE)
def test_every_game_says_how_its_heroes_are_built_and_grow(system):
    bench = bench_of(system)
    builds, heroes = bench.builds, varied_heroes(bench)
    assert not any(map(bench.violations, builds.specialists()))
    for choice in builds.choices():
        for language in LANGUAGES:
            assert translator_for(language).of(choice.label)
        for option in choice.options.values():
            Template.model_validate(option.add(choice.clear(heroes[0])).model_dump())
    for hero in bench.heroes.values():
        *_, last = grown(bench, hero).values()
        assert (last != hero) == (builds.highest_level() > 1)
        assert bench.violations(last) <= bench.violations(hero)
    assert len(odds_of_rolls(bench, heroes[0], next(iter(game_content(system).foes.values())))) > 2


def test_versions_may_have_different_foes(monkeypatch):
    few_fights(monkeypatch)
    first = tiny(a="1d6")
    second = first.replace(
        "foes.rat", 'foes.bat = { name = "Bat", values = { hp = 4, damage = "2" } }\nfoes.rat'
    )
    steps = list(report_in_steps([bench_of(first), bench_of(second)], run_here))
    progress, (one, other) = [step.progress for step in steps], steps[-1].versions
    assert progress == sorted(set(progress))
    assert progress[-1] == 1
    assert (set(one.encounters), set(other.encounters)) == ({"rat"}, {"rat", "bat"})
    assert one.encounters["rat"] == other.encounters["rat"]


def test_a_game_with_no_hero_and_no_foe_is_tried_with_random_heroes_and_their_doubles(monkeypatch):
    few_fights(monkeypatch)
    [version] = full_report(replace(bench_of(tiny(a="1d4", b="1d12")), heroes={}, foes={})).versions
    assert (len(version.rolls), version.encounters) == (4, {})
    assert [one.subject for one in version.findings] == ["b"]


def test_a_game_without_fights_has_only_its_rolls():
    source = 'name = "Calm"\n[rolls.luck]\ndice.die = "1d6"\nvalue = "@die"\nevents.success = "@die > 4"'
    report = full_report(bench_of(source))
    _, rolls = report.versions[0].rolls["0"]
    assert [(one.chance, one.mean) for one in rolls.values()] == [(pytest.approx(1 / 3), 3.5)]
    assert (report.progress, report.versions[0].levels) == (1, {})
