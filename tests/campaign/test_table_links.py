import pytest

from rules.actions.random_tables import DrawFromTable
from rules.core.refusal import Refusal
from tablee.campaign.commands.random_tables import AddTable


def test_a_drawn_result_rolls_its_dice_and_a_loop_is_not_saved(table):
    table.gm.do(AddTable(name="Route", text="2d4 loups et [[Bois]]"))
    with pytest.raises(Refusal, match="cannot draw on itself"):
        table.gm.do(AddTable(name="Bois", text="[[Route]]"))
    table.gm.do(AddTable(name="Bois", text="une louve"))
    road = next(id_ for id_, one in table.state.random_tables.items() if one.name == "Route")
    table.loaded.extend([1, 2, 3, 1])
    table.gm.do(DrawFromTable(source=road))
    assert "5 loups et une louve" in table.gm.journal()
