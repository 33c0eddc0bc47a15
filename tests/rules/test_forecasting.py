import pytest

import rules
from rules.core.refusal import Refusal
from rules.games.content import game_content
from rules.games.declared.templates import TEMPLATES, template_source
from rules.games.registry import PLAYABLE

FIGURES = "wins", "margin", "rounds", "fights", "falls", "deaths", "costs"


def figures(fight):
    return [getattr(fight, name) for name in FIGURES]


def test_the_ready_made_party_beats_four_goblins():
    fight = rules.forecast("oltree", foes={"goblin": 4}, seed=1)
    assert fight.wins > 0.9 and 0 < fight.margin <= 0.03 and 1 < fight.rounds < 8
    assert list(fight.falls) == list(game_content("oltree").heroes)
    assert fight.costs["hp"] > 0


@pytest.mark.parametrize("system", PLAYABLE)
def test_a_seed_gives_the_same_forecast_whatever_was_played_before(system):
    foes = game_content(system).demo.foes or {next(iter(game_content(system).foes)): 2}
    first = figures(rules.forecast(system, foes=foes, seed=1, fights=8))
    assert figures(rules.forecast(system, foes=foes, seed=2, fights=8)) != first
    assert figures(rules.forecast(system, foes=foes, seed=1, fights=8)) == first


def test_heroes_allies_and_house_rules_change_the_fight():
    def wins(**given):
        return rules.forecast(
            "oltree", **{"foes": {"goblin": 5}, "heroes": ["ysolde"]} | given, seed=1, fights=40
        ).wins

    alone = wins()
    assert wins(heroes=["ysolde"] * 3) > alone + 0.2
    assert wins(heroes=[game_content("oltree").heroes["ysolde"]] * 3) > alone + 0.2
    assert wins(allies={"goblin": 6}) > alone + 0.2
    assert wins(house_rules={"base_hp": 40}) > alone + 0.2


def test_a_game_file_plays_like_its_template_and_can_be_tuned(tmp_path):
    template, path = TEMPLATES[0], tmp_path / "mine.toml"
    path.write_text(template_source(template), encoding="utf-8")
    content = game_content(template)
    foe, given = next(iter(content.foes)), {"seed": 1, "fights": 10}
    plain = figures(rules.forecast(template, {foe: 3}, **given))
    assert figures(rules.forecast(path, {foe: 3}, **given)) == plain
    assert figures(rules.forecast(path, {foe: 3}, house_rules={"fight.actions": "3"}, **given)) != plain


def test_it_draws_both_plays_and_escapes_names():
    hero = game_content("oltree").heroes["ysolde"].but(name="<b>Yo</b>")
    drawn = rules.forecast("oltree", {"goblin": 9}, heroes=[hero], seed=1, fights=5)._repr_html_()
    assert "careless play" in drawn and "good play" in drawn
    assert "&lt;b&gt;Yo&lt;/b&gt; falls" in drawn


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"system": "oltre"}, "Unknown game"),
        ({"system": "absent.toml"}, "cannot be opened"),
        ({"foes": {"gobelin": 1}}, "Did you mean 'goblin'"),
        ({"foes": {}}, "foes must be from 1 to 50"),
        ({"foes": ["goblin"]}, "must be a dictionary"),
        ({"foes": {"goblin": 10**9}}, "goblin must be from 0 to 50"),
        ({"foes": {"goblin": -1}}, "goblin must be from 0 to 50"),
        ({"foes": {"goblin": 1.5}}, "whole number"),
        ({"heroes": []}, "heroes must be from 1 to 50"),
        ({"heroes": "ysolde"}, "must be a list"),
        ({"heroes": ["isolde"]}, "Did you mean 'ysolde'"),
        ({"heroes": list(game_content("runeterra").heroes.values())}, "another game"),
        ({"house_rules": {"base_pv": 3}}, "Did you mean 'base_hp'"),
        ({"house_rules": {"base_hp": -3}}, "base_hp must be at least"),
        ({"house_rules": {"base_hp.more": 3}}, "has no 'more'"),
        ({"seed": "luck"}, "whole number"),
        ({"fights": 0}, "fights must be from 1"),
        ({"play": "best"}, "good or careless"),
    ],
)
def test_a_mistake_is_named(given, said):
    with pytest.raises(Refusal, match=said):
        rules.forecast(**{"system": "oltree", "foes": {"goblin": 1}} | given)
