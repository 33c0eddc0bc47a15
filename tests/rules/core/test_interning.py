from rules.core.interning import Interner
from rules.world.character import Item


def test_equal_values_become_one_object_and_others_stay_apart():
    intern = Interner(most=1000)
    first, second = (intern({"rope": Item(name="Rope", quantity=300 + 0 * n)}) for n in range(2))
    assert first is second
    assert intern({"cord": first["rope"]}) == {"cord": Item(name="Rope", quantity=300)}
    assert [repr(intern((one,))) for one in (1, True, 1.0)] == ["(1,)", "(True,)", "(1.0,)"]


def test_it_holds_a_bounded_number_of_values():
    intern = Interner(most=50)
    first = intern(Item(name="Rope"))
    assert [intern(first.but(quantity=n)).quantity for n in range(1, 200)] == list(range(1, 200))
    assert intern(Item(name="Rope")) is not first
