"""What every implementation of `Game` must satisfy."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.games.content import game_content
from rules.games.registry import GAMES, PLAYABLE
from rules.world.character import Role
from tablee.campaign.demo import create_demo
from tablee.campaign.lobby import Lobby
from tablee.campaign.seat_client import SeatClient
from tablee.text.translator import translator_for


@pytest.mark.parametrize("system", PLAYABLE)
def test_four_legal_heroes_and_eight_foes_are_shipped(system):
    stock = game_content(system)
    game = GAMES[stock.system]
    heroes = [hero.to_character(key, key, Role.HERO) for key, hero in stock.heroes.items()]
    foes = [foe.to_character(key, key, Role.FOE) for key, foe in stock.foes.items()]
    assert [game.rule_violations(hero, stock.settings) for hero in heroes] == [[]] * 4
    assert len(foes) >= 8
    assert not any(game.is_down(one, stock.settings) for one in heroes + foes)


@pytest.mark.parametrize("system", PLAYABLE)
@given(seed=st.integers())
def test_a_random_hero_is_legal(system, seed):
    stock = game_content(system)
    game, settings = GAMES[stock.system], stock.settings
    template = game.random_hero(Random(seed), settings, "Fauve")
    hero = template.to_character("hero", "Fauve", Role.HERO)
    assert game.rule_violations(hero, settings) == []


def test_the_odds_shown_are_those_of_the_roll_made(any_table):
    table = any_table
    for key in table.content.heroes:
        player = table.join(key, key)
        for roll in table.state.game.usual_rolls(
            player.view.characters[player.hero].full, table.world.settings
        ):
            shown = player.odds(roll)
            player.do(roll)
            table.answer_everything()
            entry = next(one for one in table.gm.seat.journal(50) if one.command == roll.tag)
            made = next(line for line in entry.lines if hasattr(line, "dice"))
            assert (made.title, made.chance) == (shown.title, float(shown.events["success"]))


def test_the_demo_is_in_mid_fight_on_the_players_turn_and_survives_a_restart(any_table):
    table = any_table
    demo = create_demo(table.gate, table.started_from, translator_for("fr"))
    key = Lobby(table.gate, "a visitor").take_seat(demo.player)
    before = table.gate.snapshot(key.campaign)
    table.restart()
    after = table.gate.snapshot(key.campaign)
    assert (after.state, after.recent) == (before.state, before.recent)
    view = SeatClient(table.gate, Lobby(table.gate, "another").take_seat(demo.player)).view
    assert view.fight.active.is_mine
    assert len(view.ready_made) == 1
