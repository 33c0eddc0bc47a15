"""Turns that hidden foes and runaways could upset, in every game."""

import pytest

from rules.actions.characters import Hurt
from rules.actions.conditions import AddCondition
from rules.actions.fight import JoinFight, LeaveFight
from rules.actions.foes import RevealFoe
from rules.actions.turns import SetInitiative
from rules.aossyale.harm import Afflict
from rules.aossyale.sheet import Affliction
from rules.praedonis.boosts import TakeInitiative
from tablee.campaign.shelf import shelf


def line_up(table, *fighters):
    """A fight in that order, on the turn of the last of them."""
    table.start_fight()
    table.answer_everything()
    for n, one in enumerate(fighters):
        table.gm.do(SetInitiative(actor=one, initiative=50 - n))
    round_ = table.world.fight.marker.round
    while (marker := table.world.fight.marker).active != fighters[-1] or marker.round == round_:
        table.gm.next_turn()
        table.answer_everything()


def seated(table, name="Anne", hero=0):
    player = table.join(name, list(shelf(table.state.game.id).heroes)[hero])
    table.answer_everything()
    return player


def ambush(table):
    """A hidden foe will open the next round, then come Anne and Ben, and the wolf whose turn it is."""
    anne, ben = seated(table), seated(table, "Ben", 1)
    lurker, wolf = table.gm.add_foe("Lurker", hidden=True), table.gm.add_foe("Wolf")
    line_up(table, lurker, anne.hero, ben.hero, wolf)
    return anne, ben, lurker


def sheet_after_an_unseen_turn(table, player, lurker):
    before, sheet = player.everything_seen(), table.sheet(player.hero)
    assert table.gm.next_turn().table.world.fight.marker.active == lurker
    assert player.everything_seen() == before
    return sheet


@pytest.mark.parametrize("revealed", [False, True])
def test_a_condition_that_ends_on_a_hidden_turn_ends_once_the_players_marker_moves(any_table, revealed):
    table = any_table
    anne, _, lurker = ambush(table)
    table.gm.next_turn().do(AddCondition(targets=(anne.hero, lurker), name="Dazed", rounds=1))
    table.gm.next_turn().next_turn().next_turn()
    sheet_after_an_unseen_turn(table, anne, lurker)
    assert not table.state.characters[lurker].conditions
    table.gm.do(RevealFoe(foe=lurker)) if revealed else table.gm.next_turn()
    assert not table.state.characters[anne.hero].conditions


def test_a_generator_waits_for_the_first_turn_in_sight_and_runs_once(open_table):
    table = open_table("soulstack")
    _, ben, lurker = ambush(table)
    ben.edit(ben.hero, "sheet.body.energy_spent", 3)
    fuel = sheet_after_an_unseen_turn(table, ben, lurker).body.fuel
    table.gm.next_turn([1]).next_turn()
    assert table.sheet(ben.hero).body.fuel == fuel - 1


def test_an_aossyale_hero_who_fell_on_a_hidden_turn_loses_a_round_in_sight(open_table):
    table = open_table("aossyale")
    anne, _, lurker = ambush(table)
    table.gm.next_turn().do(Afflict(actor=anne.hero, affliction=Affliction(name="Hemlock", cost=40)))
    table.gm.next_turn().next_turn()
    assert sheet_after_an_unseen_turn(table, anne, lurker).agony.rounds_left == 3
    assert table.gm.next_turn().table.sheet(anne.hero).agony.rounds_left == 2


@pytest.mark.parametrize("cuts_in", [False, True])
def test_a_praedonis_hero_loses_a_round_in_sight(open_table, cuts_in):
    table = open_table("praedonis")
    anne, ben, lurker = ambush(table)
    ben.edit(ben.hero, "sheet.tokens", 1)
    table.gm.do(Hurt(actor=anne.hero, amount=99)).next_turn().next_turn().next_turn()
    assert sheet_after_an_unseen_turn(table, anne, lurker).agony.rounds == 3
    ben.do(TakeInitiative(actor=ben.hero)) if cuts_in else table.gm.next_turn()
    assert table.sheet(anne.hero).agony.rounds == 2


@pytest.mark.parametrize("system", ["aossyale", "praedonis"])
def test_the_dying_run_out_of_time_when_only_a_hidden_foe_stands(open_table, system):
    table = open_table(system)
    anne = seated(table)
    table.gm.add_foe("Lurker", hidden=True)
    table.start_fight()
    poison = Afflict(actor=anne.hero, affliction=Affliction(name="Hemlock", cost=40))
    table.gm.do(poison if system == "aossyale" else Hurt(actor=anne.hero, amount=99))
    for _ in range(5):
        if not table.state.pending:
            table.gm.next_turn()
    assert [option.key for option in table.gm.question.options] == ["dies", "lives"]


def test_a_hero_who_flees_and_comes_back_has_one_turn_a_round(any_table):
    table, anne = any_table, seated(any_table)
    wolf, boar = table.gm.add_foe("Wolf"), table.gm.add_foe("Boar")
    line_up(table, anne.hero, wolf, boar)
    table.gm.next_turn()
    round_ = table.world.fight.marker.round
    anne.do(LeaveFight(actor=anne.hero)).do(JoinFight(actor=anne.hero))
    table.answer_everything()
    turns = [table.gm.next_turn().table.world.fight.marker for _ in range(4)]
    assert [turn.round for turn in turns if turn.active == anne.hero] == [round_ + 1]


def test_a_hero_who_flees_before_their_turn_and_comes_back_keeps_it(any_table):
    table, anne = any_table, seated(any_table)
    wolf = table.gm.add_foe("Wolf")
    line_up(table, wolf, anne.hero)
    table.gm.next_turn()
    round_ = table.world.fight.marker.round
    anne.do(LeaveFight(actor=anne.hero)).do(JoinFight(actor=anne.hero))
    table.answer_everything()
    marker = table.gm.next_turn().table.world.fight.marker
    assert (marker.active, marker.round) == (anne.hero, round_)
