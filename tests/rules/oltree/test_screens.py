"""What Oltréé! offers on screen."""

import pytest

from tests.ui.screens import draw, text_of


@pytest.mark.parametrize(("chosen", "goal"), [("22", 22), ("other", 9), ("unknown", None)])
def test_the_difficulty_is_tapped_typed_or_left_to_the_gm(monkeypatch, table, anne, chosen, goal):
    state = {f"difficulty-{anne.hero}": chosen, f"goal-{anne.hero}": 9}
    page = text_of(draw(monkeypatch, table, "roll", anne, "en", **state))
    assert f"against {goal}" in page if goal else "against" not in page
