import gc

from tablee.campaign.seated import Seated
from tablee.ui import commands, departed
from tests.ui.screens import draw


def test_a_long_evening_keeps_only_the_latest_views(monkeypatch, table, anne):
    monkeypatch.setattr(departed, "REDRAWS_KEPT", 2)
    monkeypatch.setattr(commands, "DOUBLE_TAP", 0)
    page = draw(monkeypatch, table, "roll", anne, "en")

    def views_held_after(rolls):
        for _ in range(rolls):
            next(button for button in page.button if button.label == "Roll").click().run()
        gc.collect()
        return sum(type(one) is Seated and one.key == anne.key for one in gc.get_objects())

    assert views_held_after(3) == views_held_after(5)
    assert anne.journal().count("Ysolde Soldier") == 8
