"""A fight whose players roll their own initiative."""

import pytest

from rules.actions.fight import EndFight, JoinFight, StartFight
from rules.actions.turns import EndTurn
from rules.games.oltree.sheet import Foe
from tablee.campaign.commands.actions import Cancel
from tests.ui.screens import draw, text_of


@pytest.fixture
def players(table):
    """Both are asked, and the wolf has 10."""
    players = table.join("Anne", "ysolde"), table.join("Ben", "bastien")
    table.gm.add_foe("Wolf", Foe(hit_dice=0))
    table.gm.do(StartFight(players_roll=True), [5, 5])
    return players


def order(table):
    return [(one.name, initiative) for one, initiative in table.gm.view.fight.order]


def test_each_rolls_in_their_own_time_with_any_dice_and_the_first_turn_waits(table, players):
    anne, ben = players
    ben.answer(real=True).answer(face=7).answer(face=6).answer(face=1)
    assert (ben.last_roll.real, table.world.fight.marker.active) == (True, None)
    anne.answer(dice=[1, 2, 1])
    assert (order(table), table.active) == ([("Bastien", 14), ("Wolf", 10), ("Ysolde", 6)], "Bastien")
    table.gm.undo()
    assert (table.world.fight, table.state.pending) == (None, {})


def test_the_gm_need_not_wait_and_nobody_loses_a_turn(table, players):
    anne, _ = players
    anne.answer(dice=[1, 2, 1])
    table.gm.do(EndTurn(actor=""), [8, 7, 1])
    assert not table.state.pending
    turns = [table.active, table.gm.next_turn().table.active, table.gm.next_turn().table.active]
    assert turns == ["Bastien", "Wolf", "Ysolde"]


def test_a_hero_whose_initiative_is_cancelled_can_join_later(table, players):
    anne, ben = players
    anne.answer(dice=[1, 2, 1])
    table.gm.do(Cancel(pending=ben.question.pending, step=ben.question.step))
    ben.do(JoinFight(actor=ben.hero), [1, 1, 1])
    turns = [table.active, table.gm.next_turn().table.active, table.gm.next_turn().table.active]
    assert turns == ["Wolf", "Ysolde", "Bastien"]


def test_a_fight_that_ends_first_leaves_nothing_waiting_until_that_is_undone(table, players):
    table.gm.do(EndFight())
    assert not any(player.view.questions for player in players)
    table.gm.undo()
    assert [len(player.view.questions) for player in players] == [1, 1]


def test_while_initiatives_are_awaited_the_page_says_so_and_offers_no_joining(monkeypatch, table, players):
    for person in table.gm, players[0]:
        text = text_of(draw(monkeypatch, table, "combat", person, "en"))
        assert "once every initiative is rolled" in text
        assert "No opponent" not in text
        assert "joins the fight" not in text


def test_the_switch_is_offered_in_the_games_that_roll(monkeypatch, any_table):
    table = any_table
    player = table.join("Anne", next(iter(table.content.heroes)))
    table.answer_everything()
    is_rolled = table.started_from not in ("praedonis", "percentile", "two-dice", "best-die")
    assert ("players roll" in text_of(draw(monkeypatch, table, "combat", table.gm, "en"))) == is_rolled
    table.gm.add_foe("Foe")
    table.gm.do(StartFight(players_roll=True))
    assert len(player.view.questions) == is_rolled
    table.answer_everything()
    assert (len(order(table)), bool(table.world.fight.marker.active)) == (2, True)
