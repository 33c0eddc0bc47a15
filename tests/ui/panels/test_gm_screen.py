"""The GM's wide screen, and the fight and the sheet on a laptop."""

import pytest
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from rules.actions.fight import EndFight
from rules.actions.foes import AddFoes
from rules.actions.travel import EndScene
from tablee.ui.session.selection import Section, Selection
from tests.ui.screens import draw, text_of
from tests.ui.taps import tap_html


def wide(monkeypatch, table, name="home", person=None, **state):
    return draw(monkeypatch, table, name, person or table.gm, "en", width="wide", **state)


def html_of(page, marker):
    return next((one.proto.body for one in page.get("html") if marker in one.proto.body), "")


def block_of(page):
    return html_of(page, 'data-taps="block"')


def fight(table):
    """It is the turn of the table's first hero. Returns their player and the foe."""
    player = table.join("Anne", next(iter(table.content.heroes)))
    foe = next(iter(table.gm.view.bestiary.values())).but(notes="Fears <fire>")
    table.gm.do(AddFoes(name="Grumble", template=foe, count=2))
    table.start_fight()
    while table.world.fight.active != player.hero:
        table.gm.next_turn()
    return player, list(table.state.characters)[-1]


def test_every_section_of_the_block_opens(monkeypatch, any_table):
    monkeypatch.setattr(ExpanderContainer, "open", property(lambda _: True, lambda *_: None), raising=False)
    player, foe = fight(any_table)
    sections = {
        player.hero: ("profile", "state", "call", "sheet"),
        foe: ("state", "roll", "act", "place", "sheet"),
        None: ("call", "party", "table"),
    }
    page = wide(monkeypatch, any_table)
    for character, names in sections.items():
        for name in names:
            for key in "selection", f"selection-{name}":
                page.session_state[key] = Selection(character, Section(name)), True
            assert not page.run().exception, (name, page.exception[0].message)
            assert html_of(page, "sheet-head" if name == "sheet" else "block-head")
            del page.session_state[f"selection-{name}"]
    assert "Whole sheet" in text_of(wide(monkeypatch, any_table, "characters", player))


def test_the_block_follows_the_turn_until_the_gm_picks_someone(monkeypatch, table):
    player, foe = fight(table)
    page = wide(monkeypatch, table)
    assert "Ysolde" in block_of(page)
    tap_html(page, "tiles", f"select:{foe}").run()
    assert "Fears &lt;fire&gt;" in html_of(page, "score-cells")
    player.next_turn()
    assert "Grumble 2" in block_of(page.run())
    tap_html(page, "block", "close").run()
    assert table.active in block_of(page)


def test_a_tile_chooses_the_target_and_an_ally_is_hit_only_once(monkeypatch, table):
    _, foe = fight(table)
    table.gm.next_turn()
    page = wide(monkeypatch, table)
    assert "Attack on Ysolde" in text_of(page)
    tap_html(page, "tiles", f"aim:{foe}").run()
    assert "Attack on Grumble 2" in text_of(page)
    table.loaded.extend((1, 2))
    next(one for one in page.button if one.label == "Roll").click().run()
    assert "Attack on Ysolde" in html_of(page.run(), "odds-head")


def test_a_combatant_acts_out_of_turn_and_a_sheet_takes_the_stage(monkeypatch, table):
    player, foe = fight(table)
    page = wide(monkeypatch, table)
    tap_html(tap_html(page, "tiles", f"select:{foe}").run(), "block", "act").run()
    assert "Attack on Ysolde" in html_of(page, "odds-head")
    tap_html(page, "party", f"sheet:{player.hero}").run()
    assert html_of(page, "sheet-head") and not html_of(page, "order tiles")
    next(one for one in page.button if one.label == "Close").click().run()
    assert "Attack on Grumble" in html_of(page.run(), "odds-head")


def test_the_stage_turns_to_whatever_begins(monkeypatch, table, anne):
    page = wide(monkeypatch, table)
    assert page.session_state["stage"] == "map"
    table.gm.add_foe("Grumble")
    assert "Start the fight" in text_of(page.run())
    table.start_fight()
    assert "Grumble" in html_of(page.run(), "order tiles")
    table.gm.do(EndFight())
    assert "After the fight" in text_of(page.run())
    table.answer_everything()
    table.gm.do(EndScene())
    assert page.run().session_state["stage"] == "map"


def test_the_invitation_opens_only_for_a_gm_who_is_alone(monkeypatch, table):
    invitation = table.state.campaign.invitation
    assert invitation in text_of(wide(monkeypatch, table))
    table.join("Anne", "ysolde")
    assert invitation not in text_of(wide(monkeypatch, table))


@pytest.mark.parametrize("name", ["home", "combat"])
def test_a_players_laptop_shows_nothing_of_the_gms(monkeypatch, table, name):
    player, foe = fight(table)
    table.gm.add_foe("Lurker", hidden=True)
    seen = text_of(wide(monkeypatch, table, name, player, selection=(Selection(foe), True)))
    assert not any(secret in seen for secret in ("Lurker", "Fears", 'class=\\"shield'))
