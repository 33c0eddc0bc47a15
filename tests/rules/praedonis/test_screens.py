"""What the fight page offers when a hero falls."""

from rules.actions.characters import Hurt
from tests.ui.screens import draw, text_of

SYSTEM = "praedonis"


def test_the_dying_are_shown_their_will_and_their_allies_the_rescue_first(monkeypatch, table, anne, cleo):
    table.gm.add_foe("Raider")
    table.start_fight()
    anne.do(Hurt(actor=anne.hero, amount=17))
    assert "one of their heirs" in text_of(draw(monkeypatch, table, "combat", anne, "en"))
    assert "Sahel" in draw(monkeypatch, table, "combat", cleo, "en").expander[0].label
