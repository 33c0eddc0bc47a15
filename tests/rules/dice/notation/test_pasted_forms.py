"""What people paste from other tools is read as they meant it, or refused with what to write."""

import json
from fractions import Fraction
from pathlib import Path

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules
from rules.core.refusal import Refusal
from rules.dice.display import die_in_words
from rules.dice.enumeration import enumerate_odds
from rules.dice.notation import parse, read_formula
from rules.dice.notation.expression import Expression, canonical_text
from rules.dice.notation.rewrites import rewrites_of
from rules.dice.source import DiceRoller
from rules.dice.throws import Mark
from tablee.text.translator import translator_for

TYPED = json.loads(Path(__file__).with_name("typed.json").read_text(encoding="utf-8"))


def refusal_of(text, read=read_formula):
    with pytest.raises(Refusal) as refused:
        read(text)
    return refused.value


@pytest.mark.parametrize("case", TYPED, ids=lambda case: case["expr"])
def test_typed_dice_have_their_exact_chance_or_are_refused(case):
    if case.get("refuse"):
        assert len(rewrites_of(refusal_of(case["expr"]))) >= 2
    else:
        odds = rules.odds("dice", case["expr"], target=case.get("target"))
        assert odds.events == {"success": Fraction(case["success"])}


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("/ROLL 2d6+3 #épée [longue] +2", "2d6+3 # épée [longue] +2"),
        ("!roll d20 jet d’attaque-éclair", "1d20 # jet d’attaque-éclair"),
        ("[[1d6[feu]]] dégâts", "1d6[feu] # dégâts"),
        ("/r [[2d6>=7]]", "2d6 >= 7"),
        *((f"1d6{dash}1", "1d6-1") for dash in "‐‑‒–—―−"),
        ("1d6[feu–glace] — 1", "1d6[feu–glace]-1"),
        ("D66", "1d66"),
        ("1d[1..66]", "1d[1..66]"),
        ("4d[-1..1]", "4dF"),
        ("2d{2, 0..1, 0}kh1", "2d{0,0,1,2}kh1"),
        ("10d10>=7f1", "10d10cs>=7df=1"),
        ("6d6cf<=2", "6d6cs<=2"),
        ("4d10c[<3]", "4d10cs<=2"),
        ("3d10r[<3]", "3d10ro<=2"),
        ("3d10R[<3]", "3d10rr<=2"),
        ("3d[0-2]", "3d{0,1,2}"),
        ("3d10e[>8][feu]", "3d10!>=9[feu]"),
        ("3d10e[feu]", "3d10![feu]"),
        ("(1d8, 1d6)kl", "min(1d8,1d6)"),
        ("{1d8,1d6,1d4}d1", "{1d8,1d6,1d4}kh2"),
        ("{4d6+3d8}k4", "{4d6+3d8}kh4"),
        ("(1d4+1)D6!", "(1d4+1)d6!"),
        ("4d6sd", "4d6sd"),
        ("4d6sakh3", "4d6kh3s"),
        ("4D6K3", "4d6kh3"),
        ("4d6KH3", "4d6kh3"),
        ("4dFro - 1", "4dFro=-1-1"),
        ("(1d20cs=20)+5", "(1d20cs=20)+5"),
        ("1d20+5≥15 attaque", "1d20+5 >= 15 # attaque"),
        ("2d6==7", "2d6 = 7"),
        ("4d6kh3>=15", "4d6kh3 >= 15"),
        ("1d20+1d4>=15", "1d20+1d4 >= 15"),
        ("2d6>=7+2", "2d6 >= 9"),
        ("3d6!>=10", "3d6! >= 10"),
        ("1d6!!>=8", "1d6!! >= 8"),
        ("4dF>=-1", "4dF >= -1"),
        ("2d6 <= 4", "(2d6) <= 4"),
        ("8d6>=5 >= 3", "8d6cs>=5 >= 3"),
        ("8d6>=5+2", "8d6cs>=5+2"),
        ("3d6>=5+2d8>=6", "3d6cs>=5+2d8cs>=6"),
        ("1d100<=45", "1d100<=45"),
    ],
)
def test_what_was_understood_is_shown_back(typed, understood):
    assert str(read_formula(typed)) == understood
    assert read_formula(understood) == read_formula(typed)


@pytest.mark.parametrize(
    ("typed", "code", "rewrites"),
    [
        ("2d6d6", "all_dropped", ["2d6+1d6", "(2d6)d6", "2d6kh0"]),
        ("2d6dl2", "nothing_kept", []),
        ("1d20cs20+5", "critical_range", ["(1d20cs=20)+5", "1d20+5"]),
        ("1d20cs>19cf<2+5", "did_you_mean", ["1d20+5"]),
        ("6d10K4+2", "capital_keep", ["6d10kh4+2", "6d10!!kh4+2"]),
        ("4dFro-1", "face_or_subtraction", ["4dFro=-1", "4dFro=-1-1"]),
        ("1d20+5>15", "ambiguous_comparison", ["1d20+5 >= 15", "1d20+5 >= 16"]),
        ("1d100 < 45", "ambiguous_comparison", ["1d100 <= 45", "1d100 <= 44"]),
        ("1d6+1d8>=5", "count_or_total", ["1d6+1d8cs>=5", "1d6+1d8 >= 5"]),
        ("8d6 >= 5", "count_or_total", ["8d6cs>=5", "(8d6) >= 5"]),
        ("1d20>=10+5", "count_or_total", ["(1d20cs>=10)+5", "1d20 >= 15"]),
        ("5d10!!kh3>=25", "count_or_total", ["5d10!!kh3cs>=25", "5d10!!kh3 >= 25"]),
        ("1d20+3 >= 1d20+1", "compared_with_dice", ["1d20+3-(1d20+1) >= 0"]),
        ("(2d6>=7)*3", "inner_comparison", []),
        ("8d6k>=4", "keep_on_condition", ["8d6cs>=4"]),
        ("8d6k>4", "keep_on_bound", ["8d6cs>=4", "8d6cs>=5"]),
        ("2d6r<6", "ambiguous_reroll", ["2d6ro<=5", "2d6rr<=5"]),
        ("{1d20+5}>15", "die_in_braces", ["1d20+5 >= 15"]),
        ("{3d20+5}>21", "group_without_keep", []),
        ("2d6r1+1d6x10 # feu", "ambiguous_reroll", ["2d6ro+1d6 # feu", "2d6rr+1d6 # feu"]),
        ("2d6r<=6", "did_you_mean", ["2d6ro<=6"]),
        ("3d10e[>=8]k2", "keep_after_explosion", ["3d10!!>=8kh2"]),
        ("4d6!min2>=5", "clamped_explosion", ["4d6!cs>=5"]),
        ("2d6ra6", "unreadable_term", []),
        ("3d10[>=8]", "numeric_label", []),
        ("3d10e[8..10]", "numeric_label", []),
        ("4d10c[>7&<10]", "numeric_label", []),
        ("d66kh1", "digit_dice", ["1d[1..66]"]),
        ("6x4d6kh3", "several_rolls", ["4d6kh3"]),
        ("21x1d20", "too_many_rolls", []),
        ("3#1d20", "several_rolls", ["1d20"]),
        ("1d20+1, 1d20+4", "several_rolls", ["1d20+1"]),
        ("{1d6,1d8}", "group_without_keep", []),
        ("{4d6+2}kh3", "not_a_pool", []),
        ("(1d4-2)d6", "bad_dice_count", []),
        ("(2d100)d6", "too_many_dice", []),
        ("11d66", "too_many_dice", []),
        ("1d[0..99]", "too_many_sides", []),
        ("1d{a,b}", "bad_faces", []),
        ("5d6!pkh3", "incompatible_part", []),
        ("5d10>=7f>=9", "incompatible_part", []),
        ("/gmroll 1d20", "secret_command", []),
        ("2 dés", "unreadable_expression", []),
        ("1,5*1d6", "unreadable_expression", []),
        ("1d6\ud800", "broken_character", []),
        ("1d6[\udfff]", "broken_character", []),
        *(
            (f"2d20 {last}", "unclear_words", [f"2d20 # {last}"])
            for last in (
                "adv",
                "avec avantage",
                "kh",
                "feu + 1d4",
                "vs 15",
                "plus FOR",
            )
        ),
    ],
    ids=ascii,
)
def test_what_may_be_misread_is_refused_with_each_meaning(typed, code, rewrites):
    refusal = refusal_of(typed)
    assert refusal.code == code
    assert [str(read_formula(one)) for one in rewrites_of(refusal).values()] == rewrites
    assert all(one in translator_for("fr").refusal(refusal) for one in rewrites_of(refusal).values())


@pytest.mark.parametrize(
    ("text", "faces", "value", "is_success", "journal"),
    [
        ("1d100 <= 45", [45], 45, True, "45"),
        ("1d100<=45", [46], 0, False, "46"),
        ("1d20>=15", [15], 1, True, "15*"),
        ("2d6>=7", [3, 4], 7, True, "3 4"),
        ("3d6<=12", [6, 6, 1], 13, False, "6 6 1"),
        ("2d66", [4, 1, 2, 6], 67, False, "4 1 2 6"),
        ("d666", [1, 2, 3], 123, False, "1 2 3"),
        ("4d10>=7f1", [7, 1, 1, 5], -1, False, "7* 1 1 5"),
        ("1d4+{1d8!,2d6}kh1", [2, 8, 1, 3, 4], 11, False, "2 8 1 (3) (4)"),
        ("{2d6+1d8}kl2", [5, 2, 3], 5, False, "(5) 2 3"),
        ("2d6!p", [6, 6, 1, 3], 14, False, "6 6 1 3"),
        ("1d6xo", [6, 6], 12, False, "6 6"),
        ("(1d4)d6", [2, 6, 5], 11, False, "2 6 5"),
        ("3d{0,0,1,5}", [0, 5, 1], 6, False, "0 5 1"),
        ("1d[0..9]", [0], 0, False, "0"),
        ("4d6kh3sd", [2, 6, 1, 4], 12, False, "6 4 2 (1)"),
        ("round(1d6/4)", [2], 1, False, "2"),
    ],
)
def test_real_dice_are_read(text, faces, value, is_success, journal):
    forms = {Mark.PLAIN: "{}", Mark.HIT: "{}*", Mark.DROPPED: "({})"}
    result = rules.roll("dice", text, faces=faces)
    assert (result.value, "success" in result.events) == (value, is_success)
    assert " ".join(forms[die.mark].format(die_in_words(die)) for die in result.dice) == journal


@pytest.mark.parametrize(
    ("typed", "saved"),
    [("/r 6x4d6d1 stats", "6x4d6kh3 # stats"), ("d20+1,max(d4,d6) # a, b", "1d20+1, max(1d4,1d6) # a, b")],
)
def test_several_rolls_are_saved_in_one_text(typed, saved):
    assert canonical_text(typed) == saved == canonical_text(saved)


def test_a_custom_die_has_only_its_own_faces():
    with pytest.raises(Refusal, match="no such face"):
        rules.roll("dice", "1d{0,5}", faces=[2])


@pytest.mark.parametrize(
    "text",
    [
        *("3d4ro>=4cs>=3f1", "2d4xo>=3", "2d4xo>=2cs>=3f1", "2dFxo", "3d{-2,0,0,5}kh2", "3d{1,1,4,9}kl2cs=4"),
        *("{1d4,2d3,1d4-2}kh2", "{2d3+1d4}kl2", "min(1d4/2,1d3)*3", "abs(1d4-2d3)", "round(-1d6/4)"),
        *("(1d3-1)d4ro", "(1d3)dF+1", "d66-d{0,10}", "2d4+1d{1,3}"),
    ],
)
@pytest.mark.parametrize("comparison", [" >= 2", " <= 2", " = 2"])
def test_the_odds_are_those_of_rolling_every_face(text, comparison):
    roll = Expression(expression=f"({text}){comparison}")
    by_face = enumerate_odds(
        lambda dice: roll.play(DiceRoller(lambda sides, _: dice.die(sides))), roll.events
    )
    assert roll.odds() == by_face
    assert roll.chance("success") == by_face.events["success"]


def exploding(sides):
    return icepool.d(sides).explode(depth=30)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("max(1d8!,1d6!)-2", lambda: icepool.highest(exploding(8), exploding(6)) - 2),
        ("min(1d4!,1d20)", lambda: icepool.lowest(exploding(4), icepool.d20)),
        ("min(1d4!,1d6!)", lambda: icepool.lowest(exploding(4), exploding(6))),
        ("{1d4!,1d6-9,1d3}kh2", lambda: icepool.highest(exploding(4), icepool.d6 - 9, icepool.d3, keep=2)),
        ("abs(1d6!-9)", lambda: abs(exploding(6) - 9)),
        ("(1d3-1)d6!", lambda: (icepool.d3 - 1) @ exploding(6)),
        ("2d6!p", lambda: 2 @ icepool.Die([1, 2, 3, 4, 5, 5 + icepool.Again], again_depth=30)),
        ("2d4!cs>=3f1", lambda: 2 @ icepool.Die([-1, 0, 1, 1 + icepool.Again], again_depth=30)),
    ],
)
def test_exploding_forms_agree_with_icepool(text, die):
    odds, deeper = rules.odds("dice", f"{text} <= 5"), die()
    assert odds.distribution == {v: deeper.probability(v) for v in deeper if v <= max(odds.distribution)}
    assert odds.events["success"] == deeper.probability("<=", 5)
    assert odds.tail == 1 - sum(odds.distribution.values()) < 1e-9
    assert odds.mean == pytest.approx(deeper.mean(), abs=1e-8)


@pytest.mark.parametrize(
    "text", ["{50d20+50d12}kh50", "max(10d1000,10d1000)", "(1d100)d100", "1d6! <= 999999"]
)
def test_the_new_forms_are_priced_before_they_are_computed(text):
    assert refusal_of(text, lambda text: rules.odds("dice", text)).code == "too_much_work"


def test_a_comparison_takes_no_target():
    with pytest.raises(Refusal, match="leave the target empty"):
        rules.odds("dice", "2d6>=7", target=8)
    assert rules.odds("dice", "1d20>=15", target=1).events["success"] == Fraction(3, 10)


@pytest.mark.parametrize("damage", ["2d6>=7", "1d20>=15", "1d8+2 <= 4"])
def test_damage_cannot_be_a_comparison(damage):
    with pytest.raises(Refusal, match="A number is needed"):
        rules.roll("runeterra", "attack", ac=20, damage=damage, faces=[2])


PIECES = [
    *("!", "!!", "!p", "x", "xo", "e", "r", "R", "ro", "rr", "min2", "max", "k", "K", "kh", "dl", "d", "s"),
    *(
        "c",
        "cs",
        "cf",
        "f",
        "=",
        ">=",
        "<=",
        "<",
        ">",
        "1",
        "2",
        "6",
        "20",
        "[>2]",
        "[feu]",
        "-1",
        "+5",
        "*2",
    ),
    *("+1d20", "+3d6", "+4dF", "+d66", "d6", " ", " feu", " # x", ",1d4", ")", ")k"),
]
TEXTS = st.builds(
    lambda start, pieces: start + "".join(pieces),
    st.sampled_from(["3d6", "1d20", "4dF", "(2d4", "2d{0,2}", "2x3d6"]),
    st.lists(st.sampled_from(PIECES), max_size=5),
)


@settings(max_examples=500)
@given(TEXTS, st.sampled_from([read_formula, parse, canonical_text]))
def test_every_rewrite_is_readable_and_all_that_is_read_reads_back(text, read):
    try:
        readable = [str(read(text))]
        assert read(readable[0]) == read(text)
    except Refusal as refusal:
        readable = rewrites_of(refusal).values()
    for one in readable:
        read(one)


@settings(max_examples=40)
@given(
    st.integers(2, 4),
    st.sampled_from([4, 6]),
    st.integers(2, 3),
    st.sampled_from([("", 0), ("+2", 2), (" - 1 # feu", -1)]),
    st.data(),
)
def test_each_rewrite_means_what_its_refusal_says(count, sides, number, ending, data):
    die, dice, (suffix, bonus) = icepool.d(sides), f"{count}d{sides}", ending
    low = list(range(1, number))
    meanings = {
        f"{dice}r<{number}": {
            "once": count @ die.reroll(low, depth=1),
            "repeated": count @ die.reroll(low, depth="inf"),
            "inclusive": count @ die.reroll([*low, number], depth="inf"),
        },
        f"{dice}x{number}": {
            "explode": count @ die.explode([number], depth=25),
            "multiply": count @ die * number,
        },
        f"{dice}>{number}": {"inclusive": count @ (die >= number), "strict": count @ (die > number)},
        f"{dice}k>={number}": {"count": count @ (die >= number)},
        f"{dice}k>{number}": {"inclusive": count @ (die >= number), "strict": count @ (die > number)},
        f"{dice}K1": {"keep": die.highest(count), "explode": die.explode(depth=25).highest(count)},
        f"{dice}!k1": {"rewrite": die.explode(depth=25).highest(count)},
        f"{dice}kh1kl1": {"first": die.highest(count), "second": die.lowest(count)},
        f"{dice}d6": {
            "add": count @ die + icepool.d6,
            "count": count @ die @ icepool.d6,
            "drop": icepool.Die([0]),
        },
        "1d20cs20": {"count": 1 @ (icepool.d20 == 20), "plain": icepool.d20},
    }
    typed = data.draw(st.sampled_from(list(meanings)))
    rewrites = rewrites_of(refusal_of(typed + suffix))
    assert rewrites.keys() == meanings[typed].keys()
    for name, meant in meanings[typed].items():
        found, meant = rules.odds("dice", rewrites[name]).distribution, meant + bonus
        assert {v: found.get(v, 0) for v in range(-1, 20)} == {v: meant.probability(v) for v in range(-1, 20)}
