"""Oltréé! at the table."""

from fractions import Fraction

import pytest

from rules.actions.characters import Award, Hurt, RemoveCharacter, SetStatus
from rules.actions.fight import EndFight
from rules.actions.travel import Move, PassDays
from rules.core.refusal import Refusal
from rules.dice.throws import Mark
from rules.games.oltree.advancement import GainLevel
from rules.games.oltree.aftermath import Aftermath
from rules.games.oltree.attack import Strike
from rules.games.oltree.checks import MakeSave, UseVocation
from rules.games.oltree.health import MarkWound, TendWound
from rules.games.oltree.patrol import Hunt, cards_left, next_drawer
from rules.games.oltree.settings import Card
from rules.games.oltree.sheet import Foe, Patroller
from rules.games.oltree.supplies import Barter, Beast, GainAnimal, LoseAnimal
from rules.world.character import Modifier, Status
from tablee.campaign.commands.bin import RestoreRecord
from tablee.campaign.views.itinerary import itinerary
from tablee.records.state import RecordKind
from tests.evening import ENGLISH

NOTHING, ENCOUNTER = 1, 14
"""Places in a deck that is nearly whole."""
WOUNDED = "Weakened", "In danger"
WOLF = Foe(hit_dice=1, full_hp=6, base_armour_class=12)


def soldier(player, **options):
    return UseVocation(actor=player.hero, calling="soldier", **{"difficulty": 10} | options)


def baggage(table):
    return table.world.party.stores


def tags(player):
    return [ENGLISH.of(tag) for tag in player.view.characters[player.hero].tags]


def here(table):
    return table.world.hexes[table.world.party.position]


def explore(player, card):
    player.do(Move(to=player.table.world.party.position), [card])


def test_hit_points_and_armour_class_follow_from_the_sheet(table):
    sheet = Patroller(soldier=3, armour=4, shield=True, level_dice=(5, 2))
    assert sheet.max_hp(table.world.settings).value == 12 + 3 + (5 + 3) + (2 + 3)
    assert sheet.armour_class(table.world.settings).value == 15
    assert sheet.but(endangered=True).armour_class(table.world.settings).value == 13


def test_a_sheet_over_budget_is_explained(table):
    rule_violations = Patroller(soldier=6, scholar=1, armour=5).rule_violations(table.world.settings)
    breaches = [breach.key.rpartition(".")[2] for breach in rule_violations]
    assert breaches == ["points", "cap", "armour", "starting_armour"]


def test_a_level_is_granted_by_the_gm_and_rolled_by_the_player(table, anne):
    with pytest.raises(Refusal, match="not granted"):
        anne.do(GainLevel(actor=anne.hero))
    table.gm.do(Award(heroes=(anne.hero,), what="level", amount=1))
    assert tags(anne) == ["Level to take (Sheets, State)"]
    anne.do(GainLevel(actor=anne.hero), [8, 2])
    assert anne.view.characters[anne.hero].gauges[0].maximum == 15 + 10 + 3
    assert table.sheet(anne.hero).level == 2


def test_exaltation_takes_over_unasked_when_it_is_plainly_better(anne):
    anne.do(soldier(anne), [2, 6, 7])
    assert (anne.last_roll.value, anne.last_roll.success) == (16, True)
    assert [die.mark for die in anne.last_roll.dice] == [Mark.DROPPED, Mark.PLAIN, Mark.PLAIN]
    assert "Exaltation replaces mastery" in anne.journal()
    assert not anne.view.questions


def test_the_player_chooses_between_quality_and_prowess(anne):
    anne.do(soldier(anne), [3, 6, 4])
    assert [option.key for option in anne.question.options] == ["mastery", "prowess"]
    anne.answer("prowess")
    assert (anne.last_roll.value, anne.last_roll.events) == (10, ("prowess",))


def test_bonuses_go_on_the_mastery_die(anne):
    anne.do(soldier(anne, trades=("guard",), extra=Modifier(label="Mud", amount=-1)), [5, 6, 5])
    assert anne.last_roll.value == 5 + 2 - 1 + 6 + 3
    assert "Quality 6" in anne.journal()


def test_a_forced_prowess_die_is_shown_but_not_thrown(anne):
    anne.do(soldier(anne, forced=1), [2, 6])
    assert (anne.last_roll.value, [die.faces for die in anne.last_roll.dice]) == (10, [(2,), (1,), (6,)])
    assert "dazzling" in ENGLISH.of(anne.question.prompt)


def test_a_mechanical_prowess_helps_an_ally_once(anne, ben):
    anne.do(soldier(anne), [7, 2, 6]).answer(name="Shield wall", effect="roll", ally=ben.hero, bonus=3)
    ben.do(soldier(ben), [5, 5, 5])
    assert ben.last_roll.value == 14
    ben.do(soldier(ben), [5, 5, 5])
    assert ben.last_roll.value == 11


def test_the_gm_rejects_a_narrative_prowess_and_the_roll_stands(table, anne):
    anne.do(soldier(anne, forced=2), [6, 1]).answer(name="The bridge falls", effect="story")
    proposal, roll = table.gm.seat.journal(2)
    assert proposal.is_proposal
    table.gm.undo(proposal)
    assert "Rejected by the GM" in anne.journal()
    assert [entry.undone for entry in anne.seat.journal(3)[1:]] == [True, False]
    assert anne.seat.journal(3)[2].id == roll.id


def test_states_combine_and_danger_touches_reflexes_alone(anne):
    anne.edit(anne.hero, "sheet.armour", 1)
    for state in "constrained", "weakened", "endangered":
        anne.edit(anne.hero, f"sheet.{state}", True)
    anne.do(MakeSave(actor=anne.hero, calling="traveller"), [8, 8])
    assert (anne.last_roll.value, anne.last_roll.goal, anne.last_roll.success) == (15, 16, False)
    assert anne.odds(MakeSave(actor=anne.hero, calling="soldier")).events["success"] == Fraction(5, 32)


def test_the_panel_says_what_forcing_and_states_cost(anne):
    odds = anne.odds(MakeSave(actor=anne.hero, calling="soldier"))
    costs = {ENGLISH.of(label): gain for label, gain in odds.variants}
    assert odds.events == {"success": Fraction(863, 2048), "prowess": Fraction(2033, 16384)}
    assert costs["Being Weakened"] == Fraction(173, 512) - Fraction(863, 2048)
    assert len(costs) == 6


def test_a_hit_deals_the_mastery_die_and_at_least_one(table, anne):
    wolf = table.gm.add_foe("Wolf", WOLF)
    table.start_fight()
    anne.do(Strike(actor=anne.hero, target=wolf), [4, 5, 1])
    assert table.sheet(wolf).damage == 4
    anne.do(Strike(actor=anne.hero, target=wolf, extra=Modifier(label="Fog", amount=-3)), [1, 8, 7, 1])
    assert table.sheet(wolf).damage == 5


def test_only_groups_and_villains_have_an_exaltation_die(table, anne):
    wolf, pack = table.gm.add_foe("Wolf", WOLF), table.gm.add_foe("Pack", WOLF.but(exalted=True))
    table.start_fight([7, 7, 7, 5, 5, 1, 2, 3])
    assert [initiative for _, initiative in table.gm.view.fight.order] == [17, 11, 6]
    table.gm.do(Hurt(actor=anne.hero, amount=4)).do(Strike(actor=wolf, target=anne.hero), [6, 7])
    table.gm.do(Strike(actor=pack, target=anne.hero), [1, 7, 6])
    assert "Ysolde is out of the fight" in anne.journal()
    assert tags(anne) == [*WOUNDED, "Wound"]


def wounded_fight(table, *players, supplies):
    table.gm.add_foe("Wolf", WOLF)
    table.start_fight()
    table.gm.edit_party("stores.supplies", supplies)
    for player in players:
        table.gm.do(MarkWound(actor=player.hero))
    table.gm.do(EndFight())


def test_a_fight_costs_one_and_one_more_a_wound_and_its_loot_explodes(table, anne, ben):
    wounded_fight(table, anne, ben, supplies=10)
    table.gm.answer("wealth", dice=[8, 3])
    assert (baggage(table).supplies, baggage(table).wealth) == (7, 11)
    assert tags(anne) == [*WOUNDED, "Tended Wound"]


def test_a_wound_marked_before_the_fight_is_settled_is_paid_with_it(table, anne):
    wounded_fight(table, supplies=10)
    table.gm.do(MarkWound(actor=anne.hero)).answer("none")
    assert baggage(table).supplies == 8


def test_a_wound_outside_a_fight_is_free_and_goes_after_a_fed_night(table, anne):
    table.gm.do(MarkWound(actor=anne.hero))
    wounded_fight(table, supplies=10)
    table.gm.answer("none")
    assert (baggage(table).supplies, tags(anne)) == (9, [*WOUNDED, "Tended Wound"])
    anne.do(PassDays())
    assert tags(anne) == []


def test_the_party_chooses_whose_wound_is_paid_and_paying_stops_the_countdown(table, anne, ben):
    wounded_fight(table, anne, ben, supplies=2)
    table.gm.answer("none")
    ben.answer(next(option.key for option in ben.question.options if option.label.name == "Bastien"))
    assert (tags(anne), tags(ben)) == ([*WOUNDED, "Wound fatal in 24 h"], [*WOUNDED, "Tended Wound"])
    explore(anne, NOTHING)
    assert tags(anne) == [*WOUNDED, "Wound fatal in 18 h"]
    tend = TendWound(hero=anne.hero, wound=next(iter(table.sheet(anne.hero).wounds)))
    with pytest.raises(Refusal, match="no RU"):
        ben.do(tend)
    ben.do(Barter(supplies=1)).do(tend)
    assert (tags(anne), baggage(table).supplies) == ([*WOUNDED, "Tended Wound"], 0)


def test_an_unpaid_wound_kills_after_a_day_if_the_gm_agrees(table, anne):
    wounded_fight(table, anne, supplies=1)
    table.gm.answer("none")
    anne.do(PassDays())
    assert not anne.view.questions
    table.gm.answer("dies")
    assert table.state.characters[anne.hero].status is Status.DEAD


def test_players_draw_in_turn_and_whoever_drew_makes_the_patrol_roll(table, anne, ben):
    explore(ben, NOTHING)
    assert "Ysolde draws: All quiet" in ben.journal()
    assert not table.state.pending
    explore(anne, ENCOUNTER)
    assert not anne.view.questions
    assert ben.question.odds.events["immediate"] == Fraction(33, 128)
    assert ben.question.odds.is_feared
    assert here(table).cards == 1
    ben.answer(dice=[8, 3, 2])
    assert (ben.last_roll.value, ben.last_roll.events, here(table).cards) == (13, ("immediate",), 2)


@pytest.mark.parametrize(
    ("dice", "band"),
    [((1, 1), "windfall"), ((1, 2), "favourable"), ((2, 3), "favourable"), ((3, 3), "uncertain"),
     ((4, 5), "uncertain"), ((5, 5), "threat"), ((6, 6), "threat"), ((6, 7), "immediate")],
)  # fmt: skip
def test_the_bands_of_danger(anne, dice, band):
    explore(anne, ENCOUNTER)
    assert anne.answer(dice=dice).last_roll.events == (band,)


def test_a_day_allows_two_moves(anne):
    explore(anne, NOTHING)
    explore(anne, NOTHING)
    with pytest.raises(Refusal, match="make camp"):
        anne.do(Move(to=anne.view.party.position))


def test_six_cards_secure_a_hex_where_only_hunting_draws(table, anne):
    table.gm.house_rule("moves_a_day", 12).edit(anne.hero, "sheet.armour", 1)
    anne.do(Hunt(actor=anne.hero), [1, 1, 1, NOTHING])
    assert here(table).cards == 0
    for _ in range(6):
        explore(anne, NOTHING)
    assert "is secured!" in anne.journal()
    anne.do(Move(to=here(table).spot.label))
    assert baggage(table).drawn[Card.NOTHING] == 7
    anne.do(Barter(supplies=-8)).do(Hunt(actor=anne.hero), [6, 5, 5, ENCOUNTER]).answer()
    assert (baggage(table).supplies, here(table).cards, len(here(table).history)) == (8, 6, 7)


def test_the_deck_is_drawn_without_replacement_then_reshuffled(table, anne):
    table.gm.house_rule("hunt_takes_a_move", False)
    for _ in range(36):
        anne.do(Hunt(actor=anne.hero))
        table.answer_everything()
    assert [anne.journal().count(f"draws: {card}") for card in ("All", "Enc", "Det", "Dis")] == [12, 8, 8, 8]
    assert sum(cards_left(baggage(table), table.world.settings).values()) == 36
    explore(anne, NOTHING)
    assert cards_left(baggage(table), table.world.settings)[Card.NOTHING] == 11


def test_a_group_with_the_real_deck_says_what_it_drew(table, anne):
    table.gm.house_rule("real_deck", True)
    anne.do(Move(to=here(table).spot.label)).answer("discovery")
    assert "Ysolde draws: Discovery" in anne.journal()


def test_what_cannot_be_carried_is_offered_and_then_left_behind(table, anne):
    anne.do(GainAnimal(kind=Beast.MOUNT)).do(Barter(supplies=9))
    assert (baggage(table).supplies, baggage(table).surplus) == (1 + 10 + 4, 4)
    anne.do(Barter(supplies=-1, wealth=100_000))
    anne.do(Move(to=here(table).spot.neighbours[0].label), [NOTHING])
    assert (baggage(table).supplies, baggage(table).surplus) == (15, 0)
    assert "leaves 3 RU behind" in anne.journal()
    anne.do(LoseAnimal(animal=next(iter(baggage(table).animals))))
    assert (baggage(table).supplies, baggage(table).surplus) == (5, 10)


def test_every_mouth_eats_and_a_fed_night_restores_half(table, anne, ben):
    anne.do(Hurt(actor=anne.hero, amount=10)).do(PassDays())
    assert (baggage(table).supplies, table.sheet(anne.hero).damage) == (16, 2)


def test_a_benched_patroller_neither_draws_nor_eats(table, anne, ben):
    table.gm.do(SetStatus(character=anne.hero, status=Status.BENCHED))
    explore(ben, NOTHING)
    explore(ben, NOTHING)
    assert "Ysolde draws" not in ben.do(PassDays()).journal()
    assert baggage(table).supplies == 17


def test_the_party_chooses_who_goes_without_and_the_gm_is_asked_after_three_days(table, anne, ben):
    table.gm.edit_party("stores.supplies", 3)
    anne.do(Hurt(actor=anne.hero, amount=5)).do(PassDays())
    ben.answer(anne.hero)
    assert (tags(anne), tags(ben), table.sheet(anne.hero).damage) == (["Weakened", "1 day unfed"], [], 5)
    table.gm.do(PassDays(days=2))
    assert [ENGLISH.of(one.prompt) for one in table.gm.view.questions] == [
        "Ysolde: hunger has done its work. Is this the end?"
    ]


def test_a_death_that_already_waits_holds_up_more_days(table, anne):
    table.gm.edit_party("stores.supplies", 0).edit_party("stores.animals", {})
    anne.do(PassDays(days=3)).do(PassDays(days=5))
    assert (table.world.party.day, len(table.gm.view.questions)) == (5, 1)
    table.gm.answer("dies")
    assert table.world.party.day == 9


def test_a_fight_is_still_owed_after_a_night_and_after_its_loot_is_undone(table, anne):
    wounded_fight(table, anne, supplies=10)
    anne.do(PassDays())
    table.gm.answer("wealth").undo(table.gm.seat.journal(1)[0])
    assert baggage(table).fight_owed
    table.gm.do(Aftermath()).answer("none")
    assert (baggage(table).supplies, baggage(table).fight_owed) == (10 - 2 - 2, False)


def test_the_fallen_do_not_strike(table, anne):
    wolf = table.gm.add_foe("Wolf", WOLF)
    table.start_fight()
    with pytest.raises(Refusal, match="Ysolde is in no state to act"):
        anne.do(Hurt(actor=anne.hero, amount=15)).do(Strike(actor=anne.hero, target=wolf))


@pytest.mark.parametrize("deed", [GainLevel, Hunt])
def test_the_fallen_neither_advance_nor_hunt(table, anne, deed):
    table.gm.do(Award(heroes=(anne.hero,), what="level", amount=1))
    with pytest.raises(Refusal, match="no state to act"):
        anne.do(Hurt(actor=anne.hero, amount=15)).do(deed(actor=anne.hero))


def test_a_blessure_weakens_and_endangers_until_it_heals(table, anne):
    table.gm.do(MarkWound(actor=anne.hero))
    assert "Ysolde is Weakened and In danger until it heals" in anne.journal()
    assert table.sheet(anne.hero).armour_class(table.world.settings).value == 14 - 2
    anne.edit(anne.hero, "sheet.armour", 1).do(MakeSave(actor=anne.hero, calling="traveller"), [8, 8, 8])
    assert anne.last_roll.value == 8 + 8 + 1 - 2
    table.gm.house_rule("wound_weakens", False)
    assert tags(anne) == ["In danger", "Tended Wound"]
    assert tags(anne.do(PassDays())) == []


def test_no_supplies_are_spent_on_the_wounds_of_the_dead(table, anne, ben):
    wounded_fight(table, anne, supplies=1)
    table.gm.answer("none").do(Barter(supplies=1)).do(SetStatus(character=anne.hero, status=Status.DEAD))
    with pytest.raises(Refusal, match="too late to tend Ysolde"):
        ben.do(TendWound(hero=anne.hero, wound=next(iter(table.sheet(anne.hero).wounds))))


def test_the_save_the_cards_and_the_armours_are_house_rules(table, anne):
    table.gm.house_rule("save_difficulty", 12).house_rule("cards_to_secure", 2)
    assert anne.odds(MakeSave(actor=anne.hero, calling="soldier")).goal == 12
    explore(anne, NOTHING)
    explore(anne, NOTHING)
    assert ("is secured!" in anne.journal(), anne.seat.map.cards_to_secure) == (True, 2)
    table.gm.house_rule("starting_armour", 5)
    assert Patroller(armour=5).rule_violations(table.world.settings)
    table.gm.house_rule("armours.banded", {"name": "Banded", "bonus": 5})
    assert not Patroller(armour=5).rule_violations(table.world.settings)


def test_the_patrol_neither_moves_nor_camps_until_its_card_is_resolved(table, anne):
    table.gm.set(RecordKind.HEXES, here(table).key, "cards", 5)
    explore(anne, ENCOUNTER)
    for too_soon in Move(to=here(table).key), PassDays():
        with pytest.raises(Refusal, match="wait"):
            anne.do(too_soon)
    anne.answer().do(Move(to=here(table).key))
    assert (here(table).cards, len(here(table).history), anne.journal().count("is secured!")) == (6, 1, 1)


def test_the_turn_to_draw_passes_once_the_card_is_resolved(table, anne, ben):
    explore(anne, ENCOUNTER)
    assert next_drawer(baggage(table), table.world).id == anne.hero
    anne.answer()
    assert next_drawer(baggage(table), table.world).id == ben.hero


@pytest.mark.parametrize(("moves_made", "usable"), [(0, 11), (2, 13)])
def test_a_route_does_not_count_on_supplies_that_stay_behind(table, anne, moves_made, usable):
    anne.do(Barter(supplies=28))
    table.gm.edit_party("moves", moves_made)
    plan = itinerary(anne.view, anne.seat.map, [here(table).spot.neighbours[0]])
    assert (baggage(table).at_hand, plan.food.carried) == (38, usable)


def test_a_deleted_hero_takes_their_animal_with_them(table, anne, ben):
    anne.do(GainAnimal(kind=Beast.MOUNT))
    table.gm.do(RemoveCharacter(character=(bastien := ben.hero)))
    assert [ENGLISH.of(one.name) for one in baggage(table).animals.values()] == ["Pack animal 1", "Mount 1"]
    table.gm.do(RestoreRecord(kind=RecordKind.CHARACTERS, id=bastien))
    assert len(baggage(table).animals) == 3


def test_a_full_herd_refuses_an_animal_but_not_a_hero(table, anne):
    table.gm.edit_party("stores.animals", {str(n): {"kind": "pack", "number": n} for n in range(60)})
    with pytest.raises(Refusal, match="at most 60 animals"):
        anne.do(GainAnimal(kind=Beast.MOUNT))
    table.join("Ben", "bastien")
    assert (len(table.world.heroes), len(baggage(table).animals)) == (2, 60)
