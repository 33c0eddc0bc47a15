"""The card on the table, and what the GM makes of it."""

import pytest

from rules.actions.cards import prompts_in
from rules.actions.fight import EndFight
from rules.actions.maps import DrawRegion
from rules.actions.travel import Move, PassDays
from tests.evening import ENGLISH
from tests.ui.screens import draw, text_of

ENCOUNTER = 15


def meet(table, anne):
    table.gm.do(DrawRegion(seed=None))
    if table.state.game.cards_to_secure(table.world.settings):
        anne.do(Move(to="0606"), [ENCOUNTER]).answer(dice=[6, 5])
    else:
        table.gm.edit_party("peril", 6)
        anne.do(Move(to="0606"))


def prompts(table):
    return [ENGLISH.of(idea) for idea in prompts_in(table.gm.seat.journal_reader.card().prompts)]


def tap(page, label):
    next(button for button in page.button if button.label == label).click().run()
    assert not page.exception
    return page


@pytest.fixture
def player(any_table):
    return any_table.join("Anne", next(iter(any_table.content.heroes)))


def test_everyone_sees_the_card_and_only_the_gm_its_prompts(monkeypatch, table, anne):
    meet(table, anne)
    for person in table.gm, anne:
        text = text_of(draw(monkeypatch, table, "explore", person, "en"))
        assert "patrol-card suit-encounter band-threat" in text
        assert ("Prompts for the GM" in text, "Start a fight" in text) == (person is table.gm,) * 2
    assert anne.seat.journal_reader.card().prompts is None


def test_redrawn_prompts_are_new_and_are_kept_where_only_the_gm_reads(monkeypatch, any_table, player):
    meet(any_table, player)
    first, party, version = prompts(any_table), any_table.world.party, player.view.version
    page = tap(draw(monkeypatch, any_table, "explore", any_table.gm, "en"), "Redraw")
    assert len(second := prompts(any_table)) == len(first) and not set(first) & set(second)
    tap(page, "Keep in this hex")
    assert all(idea in any_table.world.hexes["0606"].secret for idea in second)
    assert (any_table.world.party, player.view.version) == (party, version)
    assert second[0] not in player.everything_seen()


def test_an_encounter_becomes_a_fight_that_the_hex_remembers(monkeypatch, any_table, player):
    meet(any_table, player)
    tap(tap(draw(monkeypatch, any_table, "explore", any_table.gm, "en"), "Start a fight"), "×3")
    assert len(any_table.world.fight.places) == 4
    any_table.gm.do(EndFight())
    assert player.seat.journal_reader.card() is None
    met, fought = map(ENGLISH.of, player.seat.map.hexes["0606"].history)
    assert "ncounter" in met and "a fight" in fought


def test_undoing_the_fight_or_the_night_puts_the_card_back(monkeypatch, table, anne):
    meet(table, anne)
    card = table.gm.seat.journal_reader.card()
    tap(tap(draw(monkeypatch, table, "explore", table.gm, "en"), "Start a fight"), "×2")
    assert table.gm.undo().seat.journal_reader.card() == card and len(table.world.characters) == 1
    assert table.gm.do(PassDays()).seat.journal_reader.card() is None
    assert table.gm.undo().seat.journal_reader.card() == card
