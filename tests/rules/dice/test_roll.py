"""What holds for every roll: its odds are those of its dice."""

import math
from collections import Counter

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from rules.core.refusal import Refusal
from rules.dice.enumeration import enumerate_odds
from rules.dice.parameters import ParameterKind
from rules.dice.roll import build, kind_of, spelt_arguments
from rules.dice.source import DiceRoller, random_faces
from rules.lookup import SYSTEMS, find, make

KINDS = [kind for rolls in SYSTEMS.values() for kind in rolls]
EVERY_KIND = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.tag)


def typical(kind):
    return build(kind, {name: parameter.typical for name, parameter in kind_of(kind).parameters.items()})


def values(parameter):
    if parameter.kind is ParameterKind.INTEGER:
        return st.integers(max(parameter.minimum, -8), min(parameter.maximum, 8))
    choices = {ParameterKind.BOOLEAN: [False, True], ParameterKind.NOTATION: ["1d4-2", "2d6!", "3"]}
    return st.sampled_from(choices.get(parameter.kind, parameter.choices))


@st.composite
def rolls(draw):
    kind = draw(st.sampled_from(KINDS))
    try:
        return build(kind, {name: draw(values(one)) for name, one in kind_of(kind).parameters.items()})
    except Refusal:
        reject()


@pytest.mark.parametrize(
    ("system", "name", "parameters"),
    [
        ("aossyale", "risk", {"dice": 3, "required": 3, "threshold": 5}),
        ("aossyale", "rescue", {"dice": 2, "required": 2, "rounds": 2}),
        ("praedonis", "pool", {"dice": 2, "required": 2, "second_chance": True}),
        ("praedonis", "craft", {"dice": 3, "level": 2}),
        ("praedonis", "craft", {"dice": 2, "level": 1, "second_chance": True}),
        ("runeterra", "check", {"dc": 12, "mode": "disadvantage"}),
        ("runeterra", "attack", {"ac": 12, "damage": "1d4-2", "hp": 2, "mode": "advantage"}),
        ("soulstack", "test", {"soul": 4, "cap": 2, "overdrive": 2}),
        ("soulstack", "effect", {"dice": 3, "critical": True}),
        ("soulstack", "extended", {"dice": 2, "required": 5, "rounds": 2}),
        ("soulstack", "extended", {"dice": 1, "required": 2, "rounds": 4}),
    ],
)
def test_the_odds_are_those_of_reading_every_sequence_of_faces(system, name, parameters):
    roll = find(system, name, parameters)
    by_face = enumerate_odds(
        lambda dice: roll.play(DiceRoller(lambda sides, _: dice.die(sides))), roll.events
    )
    assert roll.odds() == by_face


@given(rolls())
def test_a_distribution_and_its_tail_sum_to_one(roll):
    odds = roll.odds()
    assert sum(odds.distribution.values()) + odds.tail == 1
    assert odds.tail < 1e-9
    assert list(odds.events) == list(roll.events)
    assert all(0 < part <= odds.distribution[value] for value, part in odds.marked.items())
    assert sum(odds.marked.values()) == pytest.approx(odds.events.get("success", 0), abs=1e-9)


@given(rolls(), st.integers(0, 1000))
def test_the_faces_of_a_seeded_roll_read_the_same_as_real_dice(roll, seed):
    seeded = make(roll, seed=seed)
    assert make(roll, faces=[face for die in seeded.dice for face in die.shown]) == seeded


@given(rolls())
def test_a_roll_comes_back_from_its_words(roll):
    assert build(type(roll), spelt_arguments(roll)) == roll


@EVERY_KIND
def test_seeded_rolls_agree_with_the_odds(kind):
    roll, faces, throws = typical(kind), random_faces(seed=1), 1000
    outcomes = [roll.play(DiceRoller(faces)) for _ in range(throws)]
    seen = Counter(one.value for one in outcomes) + Counter(e for one in outcomes for e in one.events)
    odds = roll.odds()
    for result, chance in (odds.distribution | odds.events).items():
        assert abs(seen[result] - throws * chance) <= 1 + 4.5 * math.sqrt(throws * chance * (1 - chance))


@EVERY_KIND
def test_every_parameter_is_described_and_bounded(kind):
    assert kind.__doc__
    assert kind.goal is None or kind.goal in kind_of(kind).parameters
    for parameter in kind_of(kind).parameters.values():
        assert parameter.description
        assert (
            parameter.kind is not ParameterKind.INTEGER
            or parameter.minimum <= parameter.typical <= parameter.maximum
        )
        assert not parameter.required or kind.model_fields[parameter.name].examples
