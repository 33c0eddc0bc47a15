from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from rules.dice.chances import chances_of

POWERS = st.builds(pow, st.sampled_from([2, 3, 5, 6, 7, 20, 97, 100, 101, 997]), st.integers(0, 100))


@given(POWERS, POWERS, st.lists(st.tuples(POWERS, POWERS, st.integers(0, 10**40)), max_size=8))
def test_chances_are_the_fractions_that_python_would_reduce(first, second, factors):
    total, weights = first * second, [a * b * c for a, b, c in factors]
    chances = chances_of([*weights, total], total)
    for weight in *weights, total:
        expected = Fraction(weight, total)
        assert chances[weight].as_integer_ratio() == expected.as_integer_ratio()
        assert (hash(chances[weight]), chances[weight] + 1) == (hash(expected), expected + 1)
