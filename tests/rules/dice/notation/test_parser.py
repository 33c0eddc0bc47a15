import pytest

from rules.core.refusal import Refusal
from rules.dice.notation import parse


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("D20 + 5", "1d20+5"),
        ("d%", "1d100"),
        ("4DF", "4dF"),
        ("1d20+-5", "1d20-5"),
        ("1d20 − -5", "1d20+5"),
        ("(2d6 × 3) ÷ 2", "2d6*3/2"),
        ("10-(1d4-1)", "10-(1d4-1)"),
        ("-(1d4+1)//2", "-(1d4+1)//2"),
        ("CEIL( 1d6/2 )", "ceil(1d6/2)"),
        ("2d6 [ Feu  (sacré) ] + (1d4+1)[cold]", "2d6[Feu (sacré)]+(1d4+1)[cold]"),
        ("2d6ro1", "2d6ro"),
        ("2d6rr<3", "2d6rr<=2"),
        ("4dFro", "4dFro=-1"),
        ("2d6ro7", "2d6"),
        ("3d6x", "3d6!"),
        ("3d6e6", "3d6!"),
        ("3d6x>5", "3d6!"),
        ("3d6x=5", "3d6!=5"),
        ("3d10e>8", "3d10!>=9"),
        ("5d10!>=8", "5d10!>=8"),
        ("5d10!cs>=8", "5d10!cs>=8"),
        ("5d10!!k3", "5d10!!kh3"),
        ("4d6ma5mi2", "4d6min2max5"),
        ("2d20k", "2d20kh1"),
        ("2d20kl", "2d20kl1"),
        ("4d6d1", "4d6kh3"),
        ("4d6pl", "4d6kh3"),
        ("4d6dh1", "4d6kl3"),
        ("4d6ph2", "4d6kl2"),
        ("2d6kh5", "2d6"),
        ("8d6>=5", "8d6cs>=5"),
        ("8d6cs6", "8d6cs=6"),
        ("6d10ro<=2min3kh4cs>=7", "6d10ro<=2min3kh4cs>=7"),
    ],
)
def test_many_spellings_have_one_meaning(typed, canonical):
    assert str(parse(typed)) == canonical
    assert parse(canonical) == parse(typed)


@pytest.mark.parametrize(
    ("typed", "code", "hints"),
    [
        ("", "incomplete_expression", ["2d6+3"]),
        ("1d6+", "incomplete_expression", []),
        ("(1d6+2", "unbalanced_brackets", []),
        ("1d6)(", "unbalanced_brackets", []),
        ("1d6[fire", "unbalanced_brackets", []),
        ("1d6 + fire", "unreadable_expression", ["'fire'"]),
        ("1.5*1d6", "unreadable_expression", []),
        ("3d", "no_sides", ["'3d6'"]),
        ("3d0", "no_sides", []),
        ("4d6kh3ro1", "unreadable_term", ["'ro1'", "order"]),
        ("2d6r1+3", "ambiguous_reroll", ["'2d6ro1+3'", "'2d6rr1+3'"]),
        ("2d6r<3", "ambiguous_reroll_bound", ["'2d6ro<=2'", "'2d6rr<=2'", "'2d6rr<=3'"]),
        ("2d6rr<=6", "endless_reroll", []),
        ("1d6x10", "ambiguous_x", ["'1d6!=10'", "'1d6*10'"]),
        ("1d1!", "endless_explosion", []),
        ("1d6!>=1", "endless_explosion", []),
        ("4dF!>=0", "fudge_explosion", ["'4dF!'"]),
        ("4d6xkh3", "keep_after_explosion", ["'4d6!!kh3'"]),
        ("4d6!min2", "clamped_explosion", ["'4d6!'"]),
        ("4d6min5max2", "crossed_clamps", []),
        ("4d6kh3dl1", "two_keeps", ["'4d6kh3'", "'4d6dl1'"]),
        ("1d20+5>=15", "comparison_for_number", ["'1d20+5'"]),
        ("(2d6) > 7", "comparison_for_number", ["'2d6'"]),
        ("8d6>3", "ambiguous_comparison", ["'8d6>=3'", "'8d6>=4'"]),
        ("2d6ro<3", "ambiguous_comparison", ["'2d6ro<=3'", "'2d6ro<=2'"]),
        ("2d6!>4", "ambiguous_comparison", ["'2d6!>=4'", "'2d6!>=5'"]),
        ("10/1d6", "dice_divisor", []),
        ("1d6//(2-2)", "zero_divisor", []),
        ("1+" * 100 + "1", "expression_too_long", ["200"]),
        ("101d6", "too_many_dice", ["100"]),
        ("1d1001", "too_many_sides", ["1000"]),
        ("11d1000", "term_too_large", ["10000"]),
        ("21d100!", "explosion_too_large", ["2000"]),
        ("21d6!!kh1", "exploding_keep_too_large", ["20 dice"]),
        ("12d10!!kh11", "exploding_keep_too_large", ["100"]),
        ("1d6*999999999", "total_too_large", ["1000000000"]),
    ],
)
def test_a_refusal_gives_the_cause_and_what_to_write(typed, code, hints):
    with pytest.raises(Refusal) as refusal:
        parse(typed)
    assert refusal.value.code == code
    assert all(hint in str(refusal.value) for hint in hints)


@pytest.mark.parametrize("text", ["(" * 99 + "1" + ")" * 99, "-" * 198 + "1", "1" + "*1" * 99])
def test_the_deepest_expressions_are_read(text):
    assert str(parse(text)).replace("*1", "") == "1"
