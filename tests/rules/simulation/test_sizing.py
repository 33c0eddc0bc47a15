import pytest

from rules.simulation.sizing import MOST_FOES, next_count, sizes


@pytest.mark.parametrize("width", [0.2, 1, 3])
@pytest.mark.parametrize("middle", [-5, 1, 2.5, 7, 19, 40])
def test_the_search_finds_what_trying_every_count_finds(middle, width):
    everything = {count: 1 / (1 + 3 ** ((count - middle) / width)) for count in range(1, MOST_FOES + 1)}
    tried = {}
    while count := next_count(tried):
        tried[count] = everything[count]
    assert sizes(tried) == sizes(everything)
    assert len(tried) <= 12


def test_a_foe_may_have_no_easy_or_no_even_count():
    assert sizes({1: 0.1, 2: 0}) == (None, None, 1)
    assert sizes({1: 1, 2: 0.85, 3: 0.1}) == (1, None, 3)
