"""One attack for a group of foes, and a roll that passes the turn."""

import pytest

from rules.actions.group_attacks import GroupAttack, RollAndPass
from rules.actions.turns import SetInitiative
from rules.core.refusal import Refusal
from rules.games.oltree.attack import Strike
from tablee.campaign.views.journal import RollLine
from tests.evening import ENGLISH

MISS, HIT = (1, 2), (7, 7)


def goblins_turn(table, **options):
    """Four goblins act, then their chief, then the heroes. Returns the players."""
    first, second, *_ = table.content.heroes
    players = table.join("Anne", first), table.join("Ben", second)
    table.gm.add_foe("Goblin", count=4, **options)
    table.gm.add_foe("Chief")
    table.start_fight()
    table.answer_everything()
    ids = list(table.state.characters)
    for n, one in enumerate([*ids[2:], *ids[:2]]):
        table.gm.do(SetInitiative(actor=one, initiative=90 - n))
    while table.world.fight.marker.round < 2 or table.active != "Goblin 1":
        table.gm.next_turn()
    return players


def attack(table, *players, **options):
    targets = tuple(one.hero for one in players)
    return GroupAttack(attackers=table.gm.view.fight.group, targets=targets, **options)


def blows(table):
    """Who has attacked whom, by the goblins' names. A foe who does not roll leaves a message instead."""
    lines = (line for entry in table.gm.seat.journal(50) if not entry.undone for line in entry.lines)
    acts = [vars(one) if isinstance(one, RollLine) else one.phrase.values for one in lines]
    titles = sorted((str(one["who"]), ENGLISH.of(one["title"])) for one in acts if "title" in one)
    return [title.partition(" on ")[2] for who, title in titles if "Goblin" in who and " on " in title]


def test_a_group_spreads_its_attacks_and_passes_the_turn(any_table):
    table = any_table
    anne, ben = goblins_turn(table)
    table.gm.do(attack(table, anne, ben))
    table.answer_everything()
    assert (len(blows(table)), len(set(blows(table)))) == (4, 2)
    assert (table.active, table.world.fight.marker.round) == ("Chief", 2)
    assert anne.view.fight.active.name == "Chief"


def test_targets_can_be_drawn_at_random(table):
    anne, ben = goblins_turn(table)
    table.gm.do(attack(table, anne, ben, at_random=True), dice=(2, 2, 1, 2, *MISS * 4))
    assert blows(table) == ["Bastien", "Bastien", "Ysolde", "Bastien"]


def test_nobody_strikes_a_hero_who_has_just_fallen(table):
    anne, ben = goblins_turn(table)
    table.gm.edit(ben.hero, "sheet.damage", 12)
    table.gm.do(attack(table, anne, ben), dice=(*HIT, *MISS * 3))
    table.answer_everything()
    assert blows(table) == ["Bastien", "Ysolde", "Ysolde", "Ysolde"]


def test_the_turn_waits_for_the_defences(open_table):
    table = open_table("aossyale")
    anne, ben = goblins_turn(table)
    group = attack(table, anne, ben)
    table.gm.do(group)
    assert anne.view.questions and ben.view.questions
    for again in group, attack(table, anne, ben):
        with pytest.raises(Refusal, match="no longer"):
            table.gm.do(again)
    with pytest.raises(Refusal, match="an answer from"):
        table.gm.next_turn()
    while anne.view.questions:
        anne.answer()
    assert table.active == "Goblin 1"
    assert table.gm.view.fight.is_passing
    table.restart()
    table.answer_everything()
    assert table.active == "Chief"


def test_one_undo_takes_the_whole_attack_back(table):
    anne, ben = goblins_turn(table)
    before = table.world
    table.gm.do(attack(table, anne, ben), dice=(*HIT, *MISS * 3)).undo()
    assert table.world == before


def test_a_hidden_group_attacks_unnamed(table):
    anne, ben = goblins_turn(table, hidden=True)
    table.gm.do(attack(table, anne, ben), dice=MISS * 4)
    assert (len(blows(table)), table.active) == (4, "Chief")
    assert "Goblin" not in anne.everything_seen()


def test_a_roll_passes_the_turn_and_can_be_undone_later(table):
    anne, _ = goblins_turn(table)
    goblin, health = table.world.fight.active, table.sheet(anne.hero)
    table.gm.do(RollAndPass(actor=goblin, roll=Strike(actor=goblin, target=anne.hero)), HIT, "blow")
    assert table.active == "Goblin 2"
    assert table.sheet(anne.hero) != health
    table.gm.next_turn().undo(next(one for one in table.gm.seat.journal(9) if one.id == "blow"))
    assert (table.sheet(anne.hero), table.active) == (health, "Goblin 3")
