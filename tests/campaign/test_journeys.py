from fractions import Fraction
from itertools import permutations
from statistics import mean

import pytest

from rules.actions.maps import DeleteMap, DrawRegion, EraseHexes, Paint
from rules.actions.travel import Journey, Move, PassDays
from rules.core.refusal import Refusal
from rules.games.oltree.play_rolls import Danger
from rules.games.oltree.route_risk import chance_of_immediate_danger
from rules.games.oltree.settings import HouseRules
from rules.games.oltree.supplies import Baggage
from rules.world.hexes import FIRST_MAP, HexCoord, Visibility
from tablee.campaign.commands.undo import Undo
from tablee.campaign.views.itinerary import itinerary
from tablee.records.state import RecordKind

SOUTH = "0606", "0607", "0608", "0609"


def party_on_the_plains(table):
    table.gm.do(DrawRegion(seed=None))
    first, second, *_ = table.content.heroes
    table.join("Ben", second)
    return table.join("Anne", first)


def plan(person, *stages):
    return itinerary(person.view, person.seat.map, [HexCoord(*stage) for stage in stages])


def test_a_route_counts_its_days_its_food_and_its_cards(table):
    anne = party_on_the_plains(table)
    table.gm.set(RecordKind.HEXES, "0606", "cards", 6).do(
        Paint(map=FIRST_MAP, spots=((6, 6),), sight=Visibility.VISITED)
    )
    anne.do(Move(to="0605"), [1])
    route = plan(anne, (6, 9))
    assert tuple(step.label for step in route.steps) == SOUTH
    # One move is left today, and two patrollers have a mule each.
    assert (route.nights, route.food_needed, route.hazards[0].values) == (2, 8, {"count": 3})
    assert len(plan(anne, (6, 9), (6, 5)).steps) == 8


def test_a_route_goes_round_only_the_water_that_its_planner_knows(table):
    anne = party_on_the_plains(table)
    table.gm.do(Paint(map=FIRST_MAP, spots=((6, 8),), terrain="water"))
    assert (len(plan(anne, (6, 9)).steps), len(plan(table.gm, (6, 9)).steps)) == (4, 5)


def test_the_chance_of_danger_is_that_of_every_order_of_the_deck():
    rules = HouseRules(nothing_cards=2, encounter_cards=1, detour_cards=1, discovery_cards=0)
    baggage = Baggage(drawn={"detour": 1}, unrest=1)
    safe = 1 - Danger(bands=rules.bands, modifier=1).odds().events["immediate"]
    # Three cards are left, and two more come after the shuffle.
    draws = [(*left, *new[:2]) for left in permutations((0, 0, 1)) for new in permutations((0, 0, 1, 1))]
    expected = 1 - mean(Fraction(safe ** sum(draw)) for draw in draws)
    assert chance_of_immediate_danger(5, baggage, rules) == pytest.approx(float(expected))
    assert chance_of_immediate_danger(900, baggage, rules) < 1


def test_a_journey_camps_on_the_way_stops_at_a_card_and_is_one_undo(table):
    anne = party_on_the_plains(table)
    before = table.world
    anne.do(Journey(steps=SOUTH), [1, 1, 15])
    assert (table.world.party.position, table.world.party.day, len(table.state.pending)) == ("0608", 2, 1)
    table.answer_everything()
    assert table.world.party.position == "0608"
    table.gm.undo()
    assert table.world == before


@pytest.mark.parametrize("system", ["aossyale", "praedonis", "runeterra", "soulstack"])
def test_the_other_games_travel_two_hexes_a_day_until_an_encounter(open_table, system):
    table = open_table(system)
    anne = party_on_the_plains(table)
    table.gm.edit_party("peril", 2)
    assert plan(anne, (6, 8)).hazards[0].values["chance"] == pytest.approx(19 / 27)
    anne.do(Journey(steps=SOUTH), [3, 6, 2, 1])
    assert (table.world.party.position, table.world.party.day) == ("0608", 2)
    met = str(table.state.random_tables["encounters"].results[0].text)
    assert met in table.gm.journal() and met not in anne.journal() and "An encounter!" in anne.journal()


def test_ten_days_of_rations_stop_when_they_run_short_and_are_one_undo(open_table):
    table = open_table("runeterra")
    anne = party_on_the_plains(table)
    table.gm.edit_party("rations", 5)
    before = table.world
    table.gm.do(PassDays(days=10))
    assert (table.world.party.day, table.world.party.rations) == (3, 1)
    anne.answer(anne.hero)
    assert (table.world.party.day, table.world.party.rations) == (11, 0)
    assert f"{table.state.characters[anne.hero].name} goes to bed hungry." in anne.journal()
    table.gm.undo()
    assert table.world == before


def test_nobody_moves_or_makes_camp_while_days_are_paused(open_table):
    table = open_table("runeterra")
    anne = party_on_the_plains(table)
    table.gm.edit_party("rations", 3).do(PassDays(days=4))
    for order in PassDays(as_of=2), Move(to="0606"), Journey(steps=SOUTH):
        with pytest.raises(Refusal, match="already waiting"):
            anne.do(order)
    anne.answer()
    assert (table.world.party.day, table.state.pending) == (5, {})


def test_no_undo_leaves_a_hex_without_its_map(table):
    def refused(entry):
        with pytest.raises(Refusal, match="must be undone first"):
            table.gm.do(Undo(entry=entry))

    table.gm.do(DrawRegion(seed=None, replaces=None, brings_party=False), command_id="drawn")
    cave = list(table.state.maps)[-1]
    table.gm.do(Paint(map=cave, spots=((-1, 100),), terrain="hills"))
    refused("drawn")
    table.gm.do(EraseHexes(map=cave, spots=((1, 1),)), command_id="erased").do(DeleteMap(map=cave))
    refused("erased")
