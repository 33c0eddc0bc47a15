"""Nothing secret is in any view of a player, in any game."""

import pytest

from rules.actions.characters import Heal, Hurt
from rules.actions.conditions import AddCondition
from rules.actions.foes import RevealFoe
from rules.actions.rolls import CallForRolls
from rules.actions.turns import Delay
from rules.games.oltree.attack import Strike
from rules.games.oltree.checks import UseVocation
from rules.world.hexes import Visibility
from tablee.campaign.commands.editing import WriteNote
from tablee.records.state import RecordKind


def test_a_hidden_foe_leaves_no_trace(any_table):
    table = any_table
    player = table.join("Anne", next(iter(table.content.heroes)))
    table.gm.add_foe("Wolf")
    lurker = table.gm.add_foe("Lurker", hidden=True)
    table.start_fight()
    table.answer_everything()
    while table.world.fight.active == lurker:
        table.gm.next_turn()
    while table.world.fight.active != lurker:
        table.gm.next_turn()
    before = player.everything_seen()
    table.gm.do(AddCondition(targets=(lurker,), name="Slimy", rounds=1)).edit(lurker, "notes", "Slimy").undo()
    table.gm.do(table.state.game.usual_rolls(table.state.characters[lurker], table.world.settings)[0])
    table.answer_everything()
    table.gm.do(Hurt(actor=lurker, amount=1))
    table.answer_everything()
    assert player.everything_seen() == before
    assert "Lurker" not in before
    assert lurker not in before
    table.gm.do(RevealFoe(foe=lurker))
    assert player.view.fight.active.name == "Lurker"


def test_hidden_foes_leave_no_gap_in_the_numbers(table, anne):
    table.gm.add_foe("Goblin", count=2)
    hidden = table.gm.add_foe("Goblin", hidden=True)
    table.gm.add_foe("Goblin")
    table.start_fight()
    assert {figure.name for figure, _ in anne.view.fight.order} == {
        "Ysolde",
        "Goblin 1",
        "Goblin 2",
        "Goblin 3",
    }
    assert table.gm.do(RevealFoe(foe=hidden)).view.characters[hidden].name == "Goblin 4"


def test_a_secret_rolls_follow_ups_and_its_undo_are_as_secret(table, anne, ben):
    before = ben.everything_seen()
    anne.do(UseVocation(actor=anne.hero, calling="soldier", difficulty=10, forced=1), [7, 1], secret=True)
    assert ben.everything_seen() == before
    anne.answer(name="A quiet word", effect="story")
    assert "A quiet word" in anne.journal()
    assert "A quiet word" in table.gm.journal()
    assert "Undone" in table.gm.undo().journal()
    assert "Undone" in anne.journal()
    assert ben.everything_seen() == before


def test_a_hidden_difficulty_cannot_be_told_from_another(open_table):
    def seen(difficulty):
        table = open_table("oltree")
        anne = table.join("Anne", "ysolde")
        roll = UseVocation(actor=anne.hero, calling="soldier", difficulty=difficulty, difficulty_hidden=True)
        table.gm.do(CallForRolls(rolls=(roll,)))
        odds, called = anne.question.odds, anne.question.called.but(actor="")
        options = anne.answer(dice=[7, 6, 2]).question.options
        line = anne.answer("none").last_roll
        return (odds, called, options, line.goal, line.chance), line.success

    (easy, won), (hard, lost) = seen(11), seen(23)
    assert easy == hard
    assert (won, lost) == (True, False)


def test_a_foes_figures_reach_players_only_when_shown(table, anne):
    wolf = table.gm.add_foe("Wolf")
    table.start_fight()
    table.gm.edit(wolf, "sheet.full_hp", 777).edit(wolf, "defence_hidden", True)
    strike = Strike(actor=anne.hero, target=wolf)
    odds = anne.odds(strike)
    table.gm.edit(wolf, "sheet.base_armour_class", 19).do(Hurt(actor=wolf, amount=4)).do(
        Heal(actor=wolf, amount=9)
    )
    assert anne.odds(strike) == odds
    assert (odds.events, odds.goal, anne.view.characters[wolf].gauges) == ({}, None, ())
    assert "777" not in anne.journal()
    table.gm.edit(wolf, "defence_hidden", False)
    assert [remark.key for remark in anne.odds(strike).remarks] == ["oltree.remark.damage"]
    table.gm.edit(wolf, "health_shown", True)
    assert (len(anne.odds(strike).remarks), anne.view.characters[wolf].gauges[0].current) == (2, 777)


@pytest.mark.parametrize("secret", ["Dragon", "Traitor", "Plotting", "Diary", "Ambusher"])
def test_notes_unknown_hexes_and_waiting_foes_stay_with_those_who_wrote_them(table, anne, ben, secret):
    table.gm.set(RecordKind.HEXES, "0101", "name", "Dragon").set(
        RecordKind.HEXES, table.world.party.position, "secret", "Traitor"
    )
    table.gm.do(WriteNote(text="Plotting", secret=True))
    table.gm.do(UseVocation(actor=table.gm.add_foe("Ambusher"), calling="soldier"))
    ben.edit(ben.hero, "notes", "Diary")
    assert secret in table.gm.everything_seen()
    assert secret not in anne.everything_seen()
    assert table.state.campaign.invitation not in anne.everything_seen()


def test_revealing_one_hex_reveals_its_terrain_alone(table, anne):
    before = anne.seat.map.hexes
    table.gm.set(RecordKind.HEXES, "0101", "sight", Visibility.SEEN)
    after = anne.seat.map.hexes
    assert [label for label in after if after[label] != before[label]] == ["0101"]
    assert (before["0101"].terrain, after["0101"].terrain) == ("", table.world.hexes["0101"].terrain)


def test_the_gms_secret_roll_for_a_hero_asks_their_player_nothing(table, anne):
    before = anne.everything_seen()
    table.gm.do(UseVocation(actor=anne.hero, calling="soldier", difficulty=10), [3, 6, 4], secret=True)
    assert table.gm.question.is_mine
    assert anne.everything_seen() == before
    table.gm.answer("prowess")
    assert anne.everything_seen() == before


def test_delaying_shows_no_hidden_initiative(table, anne, ben):
    table.gm.add_foe("Lurker", hidden=True)
    table.start_fight([7, 6, 1, 3, 3, 1, 6, 5])
    anne.do(Delay(actor=anne.hero))
    assert [(one.name, initiative) for one, initiative in anne.view.fight.order] == [
        ("Bastien", 16),
        ("Ysolde", 7),
    ]
