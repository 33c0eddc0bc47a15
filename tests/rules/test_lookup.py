from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import rules
from rules.core.refusal import Refusal
from rules.dice.parameters import Parameter, ParameterKind
from rules.lookup import find, rolls_of

SKILL = {"rank": "adept", "stat_a": 2, "stat_b": 3}


@pytest.mark.parametrize(
    ("system", "name", "parameters", "said"),
    [
        ("oltre", "save", {}, "Unknown system 'oltre'. Did you mean 'oltree'?"),
        ("praedonis", "defense", {}, "Unknown roll 'defense'. Did you mean 'defence'?"),
        ("aossyale", "test", {"dices": 3}, "Unknown parameter 'dices'. Did you mean 'dice'?"),
        ("aossyale", "skill", SKILL | {"rank": "Adepte"}, "Unknown rank 'Adepte'. Did you mean 'adept'?"),
        ("aossyale", "test", {}, "dice must be given"),
        ("aossyale", "test", {"dice": -1}, "dice must be at least 0"),
        ("aossyale", "test", {"dice": 10**5000}, "dice must be at most 100"),
        ("aossyale", "test", {"dice": True}, "dice must be a whole number, not 'True'"),
        ("aossyale", "test", {"dice": 2.5}, "dice must be a whole number"),
        ("aossyale", "test", {"dice": "six\nor seven"}, "not 'six or seven'"),
        ("aossyale", "test", {"dice": None}, "dice must be a whole number"),
        ("aossyale", "rescue", {"dice": 5, "assisted": 1}, "assisted must be true or false"),
        ("praedonis", "craft", {"dice": 0, "level": 2}, "dice must be at least 1"),
        ("soulstack", "test", {"soul": 3, "cap": 2, "overdrive": 2}, "overdrive must be at most 1"),
        ("runeterra", "attack", {"ac": 12, "damage": "2d6r1"}, "Tools disagree on 'r'"),
        ("dice", "2d6", {"expression": "3d6"}, "expression is given twice"),
        ("dice", "2d6", {"traget": 7}, "Did you mean 'target'?"),
    ],
)
@pytest.mark.parametrize("ask", [rules.odds, rules.roll])
def test_a_bad_question_is_refused_with_its_cause(ask, system, name, parameters, said):
    with pytest.raises(Refusal) as refusal:
        ask(system, name, **parameters)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ({"faces": []}, "Too few faces"),
        ({"faces": [6, 4]}, "after the 2 given, the roll still needs a d6"),
        ({"faces": [6, 4, 1, 2]}, "4 were given, and the roll uses 3"),
        ({"faces": [6, 7, 1]}, "Face number 2 cannot be 7: that die shows 1 to 6"),
        ({"faces": [6, 4, 0]}, "Face number 3 cannot be 0"),
        ({"faces": [6, True, 1]}, "face must be a whole number"),
        ({"faces": "641"}, "faces must be a list"),
        ({"faces": 6}, "faces must be a list"),
        ({"faces": [6, 4, 1], "seed": 0}, "faces or a seed, not both"),
        ({"seed": 1.5}, "seed must be a whole number"),
    ],
)
def test_bad_dice_are_refused_with_their_cause(source, said):
    with pytest.raises(Refusal) as refusal:
        rules.roll("aossyale", "test", dice=3, **source)
    assert said in str(refusal.value)


def test_a_seed_repeats_a_roll_and_nothing_else_does():
    def hand(**source):
        return rules.roll("aossyale", "test", dice=50, **source)

    assert hand(seed=0) == hand(seed=0) != hand(seed=1)
    assert hand() != hand()


def test_words_and_numpy_values_mean_what_python_values_do():
    roll = find("praedonis", "simple", {"stat": 4, "modifier": -1, "second_chance": True})
    assert roll == find("praedonis", "simple", {"stat": "4", "modifier": "−1", "second_chance": "true"})
    assert roll == find(
        "praedonis", "simple", {"stat": np.int64(4), "modifier": -1, "second_chance": np.True_}
    )


def test_notation_is_found_by_its_text_or_as_a_roll_like_the_others():
    assert find("dice", "2d6", {}) == find("dice", "expression", {"expression": "2d6", "target": ""})


def test_parameters_describe_themselves():
    ac, damage, hp, _, mode, switch = rolls_of("runeterra")["attack"].parameters.values()
    assert ac == Parameter("ac", ParameterKind.INTEGER, "The target's armour class", True, None, 15, -50, 200)
    assert (damage.kind, damage.typical) == (ParameterKind.NOTATION, "1d8+3")
    assert (hp.optional, hp.typical) == (True, 12)
    assert (mode.default, mode.choices) == ("normal", ("normal", "advantage", "disadvantage"))
    assert (switch.kind, switch.default) == (ParameterKind.BOOLEAN, False)


HEIST = Path(__file__).parent / "games" / "declared" / "files" / "heist.toml"


@pytest.mark.parametrize("path", [HEIST, str(HEIST)])
def test_a_game_file_is_taken_like_a_system(path):
    assert rules.odds(path, "job", dice=1, helped=True).events["success"] == Fraction(5, 9)
    assert rules.roll(path, "job", faces=[1, 5, 8]).events == {"success", "noticed"}
    assert rules.roll(path, "job", faces=[2, 4]).value == 4


@pytest.mark.parametrize(
    ("roll", "parameters", "cause"),
    [
        ("jbo", {}, "Did you mean 'job'"),
        ("job", {"dise": 1}, "Did you mean 'dice'"),
        ("job", {"dice": "many"}, "whole number"),
        ("job", {"dice": 10**7}, "must be from"),
        ("job", {"dice": 500}, "Too many dice"),
        ("weather", {"dice": 1}, "no parameters"),
    ],
)
def test_bad_input_for_a_game_file_is_refused(roll, parameters, cause):
    with pytest.raises(ValueError, match=cause):
        rules.odds(HEIST, roll, **parameters)


def test_a_game_file_that_changes_is_read_again(tmp_path):
    path = tmp_path / "game.toml"
    for sides in (4, 6):
        path.write_text(f'name = "A"\n[rolls.a]\ndice = {{ die = "1d{sides}" }}\nvalue = "@die"')
        assert len(rules.odds(path, "a").distribution) == sides
