"""Results computed apart from the product, by plain enumeration and with icepool."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import rules

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_text(encoding="utf-8"))


def cases(kind):
    return [pytest.param(case, id=f"{case['system']}-{case['roll']}") for case in VECTORS[kind]]


@pytest.mark.parametrize("case", cases("odds"))
def test_odds(case):
    odds = rules.odds(case["system"], case["roll"], **case["params"])
    assert odds.events == {event: Fraction(chance) for event, chance in case["events"].items()}
    if "distribution" in case:
        assert odds.distribution == {int(value): Fraction(p) for value, p in case["distribution"].items()}


@pytest.mark.parametrize("case", cases("rolls"))
def test_real_dice(case):
    roll = rules.roll(case["system"], case["roll"], faces=case["faces"], **case["params"])
    assert (roll.value, roll.events) == (case["value"], set(case["events"]))
