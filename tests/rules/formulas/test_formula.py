import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.refusal import Refusal
from rules.formulas import DiceFormula, Formula, in_dependency_order

VALUES = {"a": 7, "b": -2, "zero": 0, "weapon.bonus": 3, "dextérité": 14}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3 - 4", 3),
        ("10 - (3 - 1) - 2", 6),
        ("-@a // 2", -4),
        ("@a % 4 * 2", 6),
        ("(@dextérité − 10) // 2 × @weapon.bonus", 6),
        ("(@a > 3) + (@b > 3) + (@a = 7)", 2),
        ("1 < @a <= 7", 1),
        ("1 < @b <= 7", 0),
        ("not @a == 7 or @b and @a", 1),
        ("1 if @zero else 2 if @b else 3", 2),
        ("@a // @zero if @zero else 9", 9),
        ("@zero and @a // @zero", 0),
        ("MAX(min(@a, 5, 6), abs(@b))", 5),
        (12, 12),
    ],
)
def test_a_formula_is_worked_out(text, value):
    assert Formula(text).evaluate(VALUES) == value


@pytest.mark.parametrize(
    ("text", "code", "position"),
    [
        ("@a / 2", "plain_division", 4),
        ("2 + strength", "name_without_sign", 5),
        ("strength + 2", "name_without_sign", 1),
        ("@a + 2d6", "dice_in_formula", 6),
        ("hihgest(@a)", "unknown_function", 1),
        ("1 + count(@a, 5)", "function_misused", 5),
        ("highest(@a + 1)", "function_misused", 1),
        ("(@a + 1", "formula_brackets", 7),
        ("1 if @a", "formula_incomplete", 7),
        ("@a ** 2", "formula_unreadable", 5),
        ("__import__('os')", "formula_unreadable", 12),
        ("1 + 99999999999", "number_too_large", 5),
    ],
)
def test_a_mistake_is_refused_with_its_place(text, code, position):
    with pytest.raises(Refusal) as refused:
        Formula(text)
    assert refused.value.code == code
    assert refused.value.values["position"] == position


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("1+" * 300 + "1", "formula_too_long"),
        ("-" * 400 + "1", "formula_too_deep"),
        ("@a // @zero", "division_by_zero"),
        ("99999 * 99999", "formula_too_large"),
        ("highest(@a)", "not_a_throw"),
        (1.5, "not_a_formula"),
    ],
)
def test_a_formula_has_limits(text, code):
    with pytest.raises(Refusal) as refused:
        Formula(text).evaluate(VALUES)
    assert refused.value.code == code


def test_an_unknown_name_is_given_the_nearest_one():
    with pytest.raises(Refusal, match=r"'@dexterite' at character 5\. Did you mean '@dextérité'"):
        Formula("1 + @dexterite").check(VALUES)


def test_a_renaming_changes_whole_names_only():
    assert Formula("@a + @ab + @a.b + @b.a").renamed("a", "c") == "@c + @ab + @c.b + @b.a"


def test_derived_values_are_ordered_and_a_cycle_is_named():
    formulas = {"guard": Formula("@speed + 1"), "speed": Formula("@agility // 2")}
    assert in_dependency_order(formulas) == ["speed", "guard"]
    with pytest.raises(Refusal, match="guard → speed → agility → guard"):
        in_dependency_order(formulas | {"agility": Formula("@guard")})


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("2d6 + @b", "2d6 + (-2)"),
        ("(@a)d(@dextérité)kh(@weapon.bonus)", "7d14kh3"),
        ("(max(1, @b) + (2 if @a else 0))d6", "3d6"),
        ("max(1d4, @a) + abs(@a)", "max(1d4, 7) + abs(7)"),
        ("(@a - 6)d6>=5", "1d6cs>=5"),
        ("5d10cs>=@a", "5d10cs>=7"),
    ],
)
def test_names_in_a_throw_become_numbers(text, notation):
    assert DiceFormula(text).notation(VALUES) == notation


@pytest.mark.parametrize("text", ["2d6 +", "2(@a)d6", "@a@b", "1d6(@a)", "2d6 >= @a"])
def test_a_throw_must_be_dice_notation(text):
    with pytest.raises(Refusal):
        DiceFormula(text)


def formulas():
    def joined(inner):
        signs = st.sampled_from(["+", "-", "*", "//", "%", "<", "<=", "==", "!=", ">=", ">"])
        return st.one_of(
            st.builds("{} {} {}".format, inner, signs, inner),
            st.builds("({})".format, inner),
            st.builds("-{}".format, inner),
            st.builds("(not {})".format, inner),
            st.builds("(not not ({} {} {}))".format, inner, st.sampled_from(["and", "or"]), inner),
            st.builds("({} if {} else {})".format, inner, inner, inner),
            st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), inner, inner),
        )

    return st.recursive(st.sampled_from(["@a", "@b", "@zero", "1", "3"]), joined, max_leaves=8)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(formulas())
def test_a_formula_means_what_python_would_make_of_it(text):
    try:
        expected = int(eval(text.replace("@", ""), dict(VALUES)))
    except ZeroDivisionError:
        with pytest.raises(Refusal, match="divides by zero"):
            Formula(text).evaluate(VALUES)
    else:
        assert Formula(text).evaluate(VALUES) == expected


PIECES = [*"@(),+-*/%!09[é².d \n\ud800", "@a", "//", " if ", " else ", " or ", "count", "d6", "kh", "{}"]


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20))
def test_any_text_is_read_or_refused(text):
    for read in (lambda: Formula(text).evaluate(VALUES), lambda: DiceFormula(text).notation(VALUES)):
        try:
            assert isinstance(read(), int | str)
        except Refusal as refusal:
            assert str(refusal)
