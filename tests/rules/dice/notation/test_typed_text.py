import pytest

from rules.core.refusal import Refusal
from rules.dice.notation.expression import canonical_text
from rules.dice.notation.rewrites import rewrites_of
from tablee.text.translator import translator_for


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        *((typed, "2d6+3") for typed in ("`2d6+3`", "« 2d6+3 »", "**2d6+3**", "`!r 2d6+3`", "[[/r 2d6+3]]")),
        *((typed, "2d6+3") for typed in (".r 2d6+3", "/publicroll 2d6+3", "2 d6 + 3", "2 D 6+3")),
        ("[[/r 2d6+3]]{Damage}", "2d6+3 # Damage"),
        ("Attaque : [[1d20+5]]", "1d20+5 # Attaque"),
        ("1d20+5 : attaque", "1d20+5 # attaque"),
        ("/r 1d20+5 \\ attack", "1d20+5 # attack"),
        ("1d8 + 3 (slashing)", "1d8+3 # (slashing)"),
        ("1d20 Dex save", "1d20 # Dex save"),
        ("1d8 de feu", "1d8 # de feu"),
        ("1d6[2 d6]", "1d6[2 d6]"),
        ("!rr 3 1d20+5 attack", "3x1d20+5 # attack"),
        ("!1d20;1d6", "1d20, 1d6"),
    ],
)
def test_what_surrounds_the_dice_is_taken_off(typed, understood):
    assert canonical_text(typed) == understood


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("!r 1d20+5 adv", ["2d20kh1+5", "1d20+5 # adv"]),
        ("d20 désavantagé # tir", ["2d20kl1 # tir", "1d20 # désavantagé tir"]),
        ("Avantage : 1d20", ["2d20kh1", "1d20 # Avantage"]),
        ("(2d6+6) x5", ["(2d6+6)*5", "2d6+6 # x5"]),
        ("4d6 drop lowest", ["4d6kh3", "4d6 # drop lowest"]),
        ("1d20+5 vs AC 15", ["1d20+5 >= 15", "1d20+5 # vs AC 15"]),
        ("1d6 triplé", ["1d6 # triplé"]),
        ("5 (1d6 + 2) piercing", ["1d6+2 # piercing", "5*(1d6+2) # piercing"]),
        ("/gr 2d6 # piège", []),
        ("8d6 d4", []),
    ],
)
def test_words_that_may_change_the_roll_are_refused_with_each_meaning(typed, meanings):
    with pytest.raises(Refusal) as refused:
        canonical_text(typed)
    assert [canonical_text(one) for one in rewrites_of(refused.value).values()] == meanings
    assert "«\xa0" in translator_for("fr").refusal(refused.value)
