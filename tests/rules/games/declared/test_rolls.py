from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.core.phrase import Bilingual
from rules.core.refusal import Refusal
from rules.dice.enumeration import chances, enumerate_odds
from rules.dice.source import DiceRoller
from rules.dice.throws import role_name
from rules.engine.facts import Check
from rules.games.declared.rolls import RollRule
from rules.lookup import make


def roll_of(dice, value, **events):
    return RollRule(dice=dice, value=value, events=events).roll()


def face_by_face(roll):
    def play(dice):
        return roll.play(DiceRoller(lambda sides, _: dice.die(sides)))

    return enumerate_odds(play, roll.events)


@pytest.mark.parametrize(
    "throw",
    [
        "4d4",
        "0d6",
        "2d4 - 1d6 + 3",
        "4d4kh2 * 2",
        "4d4kl3",
        "3d4kh1 + 2d3kl1",
        "3dF",
        "3d{0,2,2,5}",
        "3d4ro1",
        "3d4min2",
        "3d4min3kh2",
        "4d4cs>=3df=1",
        "{1d4,1d6,2d3}kh2",
        "(1d3)d4",
        "2d4xo",
        "floor(3d4/2)",
        "1d66",
    ],
)
@pytest.mark.parametrize(
    "value",
    [
        "@a * 100 + highest(@a) * 10 + lowest(@a)",
        "matching(@a) * 10 + count(@a, 2, 3)",
        "count(@a, 3, 9) - count(@a, -1, 1)",
        "count(@a, highest(@a), 9) + @a",
    ],
)
def test_the_odds_of_a_throw_equal_playing_every_face(throw, value):
    roll = roll_of({"a": throw}, value, high=f"{value} >= 3")
    assert roll.odds() == face_by_face(roll)


def test_the_odds_of_throws_that_read_one_another_equal_playing_every_face():
    roll = roll_of(
        {"action": "1d4 + 1", "challenge": "2d4", "luck": "2d3"},
        "count(@challenge, 1, @action - 1) + count(@action, lowest(@challenge), 4)",
        twist="matching(@challenge) == 2 and @luck > @action",
    )
    assert roll.odds() == face_by_face(roll)


class TooLong(Exception):
    pass


@pytest.mark.parametrize(
    "throw", ["2d3!", "2d3!!", "2d4!>=3", "2d3!p", "3d3!!kh1", "2d3!!kl1", "2d3rr1", "1d3!+1d4!"]
)
@pytest.mark.parametrize("value", ["@a * 10 + count(@a, 1, 1)", "count(@a, 3, 9) * 10 + matching(@a)"])
def test_exploding_dice_agree_with_the_short_rolls_that_can_be_listed(throw, value):
    roll = roll_of({"a": throw}, value)

    def play(dice):
        budget = iter(range(7))

        def face(sides, _):
            if next(budget, None) is None:
                raise TooLong
            return dice.die(sides)

        try:
            return roll.play(DiceRoller(face)).value
        except TooLong:
            return None

    listed, odds = chances(play), roll.odds()
    unlisted = listed.pop(None)
    assert sum(odds.distribution.values()) + odds.tail == 1
    assert unlisted < Fraction(1, 8)
    assert all(odds.distribution[value] >= chance for value, chance in listed.items())


def test_a_threshold_on_exploding_dice_is_exact():
    best = "max(@trait, @wild)"
    odds = roll_of(
        {"trait": "1d4!", "wild": "1d6!"}, best, success=f"{best} >= 4", far=f"{best} >= 120"
    ).odds()
    assert odds.events["success"] == Fraction(5, 8)
    assert odds.events["far"] == 1 - (1 - Fraction(1, 4**30)) * (1 - Fraction(1, 6**20))
    assert 0 < odds.tail < Fraction(1, 10**9)
    pool = roll_of({"pool": "5d10!"}, "count(@pool, 8, 10)", success="count(@pool, 8, 10) >= 1")
    assert pool.odds().events["success"] == 1 - Fraction(7, 10) ** 5


def test_twenty_dice_are_not_listed_one_by_one():
    net = "count(@pool, 7, 10) - count(@pool, 1, 1)"
    odds = roll_of({"pool": "20d10"}, "@pool", success=f"{net} >= 6").odds()
    assert odds.events["success"] == Fraction(1753187069037409, 3051757812500000)


def test_odds_that_are_too_much_work_are_refused_and_the_roll_is_still_made():
    roll = roll_of({"pool": "100d100"}, "matching(@pool) + @pool")
    with pytest.raises(Refusal, match="too much work"):
        roll.odds()
    assert len(make(roll, seed=1).dice) == 100


BEST_DIE = RollRule(
    parameters={"dice": 1},
    dice={"pool": "(@dice)d6", "pair": "2d6", "omen": "1d8"},
    value="highest(@pool) if @dice > 0 else lowest(@pair)",
    events={"omen": "@dice > 1 and @omen == 8", "low": "@dice == 0 and @pair < 5"},
    labels={"pair": Bilingual(fr="paire", en="pair")},
)


def test_a_throw_falls_once_and_only_when_a_formula_needs_it():
    result = make(BEST_DIE.roll({"dice": 0}), faces=[3, 1])
    assert (result.value, result.events) == (1, {"low"})
    assert role_name(result.dice[0].role).fr == "paire"
    assert make(BEST_DIE.roll({"dice": 2}), faces=[3, 5, 8]).events == {"omen"}


def test_a_throw_that_never_falls_may_be_impossible():
    assert BEST_DIE.roll({"dice": -1}).odds().mean == pytest.approx(91 / 36)


def test_a_stored_roll_comes_back_with_its_rule():
    check = Check(title="Sneak", roll=BEST_DIE.roll({"dice": 3}))
    assert Check.model_validate_json(check.model_dump_json()) == check


@pytest.mark.parametrize(
    ("change", "path", "cause"),
    [
        ({"value": "@hnad"}, ("value",), "Did you mean '@hand'"),
        ({"events": {"hit": "highest(@stat)"}}, ("events", "hit"), "is not one"),
        ({"dice": {"hand": "2d6 + @sat"}}, ("dice", "hand"), "Did you mean '@stat'"),
        ({"dice": {"stat": "2d6"}}, ("dice", "stat"), "both a throw and a parameter"),
        ({"difficulty": "sta"}, ("difficulty",), "Did you mean 'stat'"),
    ],
)
def test_a_mistake_in_a_rule_is_refused_at_its_key(change, path, cause):
    with pytest.raises(ValidationError) as refused:
        RollRule(**{"parameters": {"stat": 0}, "dice": {"hand": "2d6"}, "value": "@hand"} | change)
    assert refused.value.errors()[0]["loc"] == path
    assert cause in str(Refusal.of(refused.value))


@pytest.mark.parametrize(("default", "given", "shown"), [(0, 0, False), (0, 2, True), (13, 0, True)])
def test_a_difficulty_is_shown_by_its_name_unless_it_is_a_penalty_of_nothing(default, given, shown):
    rule = RollRule(parameters={"malus": default}, difficulty="malus", dice={"die": "1d6"}, value="@die")
    phrase = rule.roll({"malus": given}).goal_phrase(given)
    assert (phrase and phrase.values) == ({"name": "Malus", "goal": given} if shown else None)
