from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.actions.fight import EndFight, LeaveFight
from rules.actions.foes import RevealFoe
from rules.core.refusal import Refusal
from tablee.campaign.commands.sketch import (
    AddZone,
    MoveToken,
    MoveZone,
    OpenSketch,
    PointAt,
    RemoveSketch,
    RemoveZone,
)
from tablee.records.sketch import MOST_ZONES, Area, Point
from tests.picture_files import fetch, upload

HERE, THERE = Point(x=0.2, y=0.6), Point(x=0.9, y=0.5)


@pytest.fixture
def wolf(table, anne, ben):
    wolf = table.gm.add_foe("Wolf")
    table.start_fight()
    table.gm.do(OpenSketch())
    return wolf


def refusal(person, command):
    with pytest.raises(Refusal) as refused:
        person.do(command)
    return refused.value.code


def test_everyone_in_the_fight_has_a_token_in_a_place_of_their_own(table, anne, ben, wolf):
    late = table.gm.add_foe("Bandit")
    tokens = anne.view.sketch.tokens
    assert tokens == table.gm.view.sketch.tokens
    assert set(tokens) == {anne.hero, ben.hero, wolf, late}
    assert len(set(tokens.values())) == 4
    table.gm.do(LeaveFight(actor=ben.hero))
    assert ben.hero not in anne.view.sketch.tokens


def test_a_move_leaves_the_other_tokens_where_they_were_and_survives_a_restart(table, anne, ben, wolf):
    before = ben.view.sketch.tokens
    anne.do(MoveToken(character=anne.hero, to=HERE))
    table.restart()
    assert ben.view.sketch.tokens == {**before, anne.hero: HERE}


def test_a_player_moves_only_their_own_token_and_leaves_the_rest_to_the_gm(table, anne, ben, wolf):
    table.gm.do(AddZone(name="Bridge")).do(MoveToken(character=anne.hero, to=THERE))
    ((id_, zone),) = anne.view.sketch.zones.items()
    moves = [MoveToken(character=one, to=HERE) for one in (ben.hero, wolf, "nobody")]
    edits = [AddZone(name="Pit"), MoveZone(zone=id_, to=zone.area), RemoveZone(zone=id_)]
    assert {refusal(anne, one) for one in [*moves, *edits, OpenSketch(), RemoveSketch()]} == {"not_allowed"}


def test_two_people_who_drag_at_once_both_succeed(table, anne, ben, wolf):
    moves = [(one.seat, MoveToken(character=one.hero, to=to)) for one, to in ((anne, HERE), (ben, THERE))]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda move: move[0].do(move[1]), moves))
    tokens = table.gm.view.sketch.tokens
    assert (tokens[anne.hero], tokens[ben.hero]) == (HERE, THERE)


def test_a_hidden_foe_has_no_token_for_players_and_moves_unnoticed(table, anne, wolf):
    lurker = table.gm.add_foe("Lurker", hidden=True)
    table.gm.add_foe("Bandit")
    before = anne.view
    table.gm.do(MoveToken(character=lurker, to=HERE))
    assert anne.view == before
    assert lurker not in anne.everything_seen()
    table.gm.do(RevealFoe(foe=lurker))
    assert anne.view.sketch.tokens[lurker] == HERE


def test_a_hidden_foe_does_not_push_a_newcomer_aside(open_table):
    places = []
    for has_lurker in False, True:
        table = open_table("oltree")
        anne = table.join("Anne", "ysolde")
        table.gm.add_foe("Wolf")
        table.start_fight()
        table.gm.do(OpenSketch())
        if has_lurker:
            table.gm.do(MoveToken(character=table.gm.add_foe("Lurker", hidden=True), to=places[0]))
        late = table.gm.add_foe("Bandit")
        places.append(anne.view.sketch.tokens[late])
    assert places[0] == places[1]


def test_the_sketch_touches_neither_the_journal_nor_an_undo_nor_the_forecast(table, anne, wolf):
    late = table.gm.add_foe("Bandit")
    journal, world = table.gm.journal(), table.world
    table.gm.do(MoveToken(character=late, to=HERE)).do(AddZone(name="Bridge"))
    anne.do(MoveToken(character=anne.hero, to=THERE)).do(PointAt(at=HERE))
    assert (table.gm.journal(), table.world) == (journal, world)
    table.gm.undo()
    assert late not in table.gm.view.sketch.tokens
    table.gm.undo()
    assert (table.world.fight, anne.view.sketch) == (None, None)
    assert table.gm.view.sketch.tokens[anne.hero] == THERE


def test_a_ping_reaches_everyone_even_in_the_same_spot_twice(table, anne, ben, wolf):
    anne.do(PointAt(at=HERE))
    first = ben.view
    assert (first.sketch.ping.at, first.sketch.ping.by) == (HERE, "Anne")
    anne.do(PointAt(at=HERE))
    assert ben.view.version > first.version
    assert table.gm.view.sketch.ping == ben.view.sketch.ping != first.sketch.ping


def test_zones_are_named_moved_removed_and_few(table, anne, wolf):
    for n in range(MOST_ZONES):
        table.gm.do(AddZone(name=f"Room {n}"))
    assert refusal(table.gm, AddZone(name="One more")) == "too_many_zones"
    first, second, *_ = zones = anne.view.sketch.zones
    assert len({zone.area for zone in zones.values()}) == MOST_ZONES
    area = Area(x=0.1, y=0.1, width=0.5, height=0.5)
    table.gm.do(MoveZone(zone=first, to=area)).do(RemoveZone(zone=second))
    assert anne.view.sketch.zones[first].area == area
    assert refusal(table.gm, MoveZone(zone=second, to=area)) == "gone"


def test_a_prepared_sketch_and_its_picture_reach_the_players_only_during_the_fight(table, anne):
    wolf, ground = table.gm.add_foe("Wolf"), upload(table.gm).id
    before = anne.view
    table.gm.do(OpenSketch(picture=ground)).do(MoveToken(character=wolf, to=HERE))
    assert (anne.view, fetch(anne, ground)) == (before, None)
    assert refusal(anne, PointAt(at=HERE)) == refusal(anne, MoveToken(character=anne.hero, to=HERE)) == "gone"
    table.start_fight()
    assert anne.view.sketch.tokens[wolf] == HERE
    assert fetch(anne, ground)
    table.gm.do(EndFight())
    assert fetch(anne, ground) is None


def test_a_sketch_ends_with_its_fight_unless_that_is_undone(table, anne, wolf):
    table.gm.do(MoveToken(character=wolf, to=HERE)).do(EndFight())
    assert table.gm.view.sketch is None
    table.gm.undo()
    assert anne.view.sketch.tokens[wolf] == HERE
    table.gm.do(EndFight()).add_foe("Bandit")
    table.start_fight()
    assert table.gm.view.sketch is None
