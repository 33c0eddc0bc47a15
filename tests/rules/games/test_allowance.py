"""What a player may do in a turn, and what a turn waits for, in every game."""

import pytest

from rules.actions.characters import Hurt
from rules.actions.turns import EndTurn
from rules.core.refusal import Refusal
from rules.games.aossyale.attack import Strike
from rules.games.registry import PLAYABLE
from tablee.campaign.commands.actions import Play
from tablee.campaign.views.odds import dry_run
from tests.evening import ENGLISH
from tests.rules.games.fights import FREE_ORDER, line_up, seated


@pytest.fixture(params=[one for one in PLAYABLE if one != FREE_ORDER])
def table_with_turns(open_table, request):
    return open_table(request.param)


def attack_of(table, actor, target):
    characters = table.state.characters
    return table.state.game.tactic(dry_run(table.state), characters[actor], [characters[target]])


def duel(table):
    """It is Anne's turn, and the foe will outlast any blow."""
    anne = seated(table)
    sturdiest = max(
        table.gm.view.bestiary.values(),
        key=lambda foe: (
            table.state.game.gauges(foe.to_character("", "Foe", "foe"), table.world.settings)[0].current
        ),
    )
    foe = table.gm.add_foe("Foe", sturdiest.sheet, items=sturdiest.items)
    line_up(table, foe, anne.hero)
    return anne, foe


def waits_for_the_gm(table, player, action):
    before = table.world
    player.seat.do(action)
    requests = [one for one in table.state.pending.values() if one.request]
    assert not requests or (table.world, requests[0].script.steps) == (before, ())
    return bool(requests)


def test_a_second_attack_in_a_turn_waits_for_the_gm_who_may_refuse_it(table_with_turns):
    table = table_with_turns
    anne, foe = duel(table)
    assert not waits_for_the_gm(table, anne, attack_of(table, anne.hero, foe))
    table.answer_everything()
    before = table.world
    assert waits_for_the_gm(table, anne, attack_of(table, anne.hero, foe))
    assert "already acted" in ENGLISH.of(table.gm.question.prompt)
    assert not anne.view.questions
    table.gm.answer("refuse")
    assert (table.world, table.state.pending) == (before, {})
    assert "does not allow" in anne.journal()


def test_an_attack_in_a_foes_turn_waits_for_the_gm_and_costs_no_turn(table_with_turns):
    table = table_with_turns
    anne, foe = duel(table)
    table.gm.next_turn().table.answer_everything()
    attack = attack_of(table, anne.hero, foe)
    assert waits_for_the_gm(table, anne, attack)
    table.gm.answer("allow").table.answer_everything()
    assert attack.tag in [entry.command for entry in anne.seat.journal(9)]
    table.gm.next_turn().table.answer_everything()
    assert anne.seat.objection(attack) is None


def test_an_undone_attack_can_be_made_again_and_the_gm_is_never_asked(table_with_turns):
    table = table_with_turns
    anne, foe = duel(table)
    attack = attack_of(table, anne.hero, foe)
    anne.do(attack).table.answer_everything()
    assert (bool(anne.seat.objection(attack)), table.gm.seat.objection(attack)) == (True, None)
    table.gm.undo()
    assert anne.seat.objection(attack) is None


def test_a_turn_does_not_end_while_its_attack_waits(table_with_turns):
    table = table_with_turns
    anne, foe = duel(table)
    anne.seat.do(Play(action=attack_of(table, anne.hero, foe), real=True))
    with pytest.raises(Refusal, match="This turn is not over"):
        table.gm.next_turn()


@pytest.fixture
def defending(open_table):
    """A foe has struck Anne, who has yet to defend."""
    table = open_table("aossyale")
    anne, foe = duel(table)
    table.gm.next_turn()
    table._fair = lambda sides, role: sides
    table.gm.do(Strike(actor=foe, target=anne.hero))
    assert anne.question.is_mine
    return table, anne, foe


def test_next_does_not_pass_over_a_defence(defending):
    table, anne, foe = defending
    with pytest.raises(Refusal, match="is awaited"):
        table.gm.do(EndTurn(actor=foe))
    anne.answer()
    attack = next(one for one in anne.seat.journal(9) if one.command == Strike.tag)
    assert attack.author == "Morgane, Anne"


def test_an_attack_whose_attacker_falls_is_cancelled_by_name_and_comes_back_with_the_undo(defending):
    table, anne, foe = defending
    dice = anne.question.so_far
    table.gm.do(Hurt(actor=foe, amount=999))
    assert not anne.view.questions
    assert f"Attack on {anne.view.characters[anne.hero].name} (Foe)" in anne.journal()
    table.gm.undo()
    assert anne.question.so_far == dice
