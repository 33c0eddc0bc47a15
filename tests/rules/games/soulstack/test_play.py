"""Skill tests at the table, and what follows from them."""

from random import Random

import pytest

from rules.actions.characters import Hurt
from rules.actions.conditions import AddCondition
from rules.actions.rolls import CallForRolls
from rules.actions.travel import EndScene, PassDays
from rules.core.refusal import Refusal
from rules.dice.source import DiceRoller
from rules.dice.throws import Mark
from rules.engine.context import ActionContext
from rules.engine.questions import Answer
from rules.games.soulstack.checks import Oppose, RollEffect
from rules.games.soulstack.critical_failures import EndSession, RollFailure
from rules.games.soulstack.extended_checks import ExtendedCheck
from rules.games.soulstack.hangar import Transfer
from rules.games.soulstack.roll_options import RollOptions
from rules.games.soulstack.sheet import Stack
from rules.world.character import Modifier, Status
from tablee.campaign.commands.actions import Reply
from tests.evening import ENGLISH
from tests.rules.games.soulstack.players import details, gauges, soul, spare, use

SYSTEM = "soulstack"


def suffer(player, row):
    """Upgrades of life keep the body going under the wounds that the high rows need."""
    wounds = max(0, row - 6)
    player.edit(player.hero, "sheet.body.life_upgrades", 9)
    player.edit(player.hero, "sheet.body.critical_wounds", wounds)
    player.do(RollFailure(actor=player.hero, skill="melee"), [row - wounds])
    assert player.last_roll.value == row


def test_the_score_is_the_best_two_dice_and_the_bodys_modifier(anne):
    anne.do(use(anne, "piloting", difficulty=10), [2, 5, 4])
    assert (anne.last_roll.value, anne.last_roll.success) == (10, True)
    assert gauges(anne) == ["9/9", "5/6"]


def test_each_six_gives_energy_back_up_to_the_maximum(anne):
    anne.edit(anne.hero, "sheet.body.energy_spent", 3).do(use(anne), [6, 6, 6])
    assert (gauges(anne)[1], anne.last_roll.events) == ("5/6", ("critical",))
    assert gauges(anne.do(use(anne), [6, 6, 6]))[1] == "6/6"


def test_rolling_on_empty_wounds_the_mind_until_night(anne):
    anne.edit(anne.hero, "sheet.body.energy_spent", 6).do(use(anne, "talk"), [6, 3])
    assert (anne.last_roll.value, soul(anne).body.mental_wounds, gauges(anne)[1]) == (9, 1, "1/6")
    assert anne.do(use(anne, "talk"), [5, 3]).last_roll.value == 7
    assert soul(anne).body.mental_wounds == 1
    assert soul(anne.do(PassDays())).body.mental_wounds == 0
    assert "Nyx has no mental wound left." in anne.journal()


def test_a_smaller_target_is_harder_and_a_larger_one_easier(table, anne):
    assert anne.odds(use(anne).but(target_size="medium")).goal == 5
    anne.do(Transfer(actor=anne.hero, body=spare(table, "Shuttle")))
    assert anne.odds(use(anne).but(target_size="human")).goal == 9


def test_an_effect_keeps_its_highest_die_across_sizes(table, anne):
    anne.do(Transfer(actor=anne.hero, body=spare(table, "Shuttle")))
    anne.do(RollEffect(actor=anne.hero, dice=2, critical=True, target_size="light"), [8, 3])
    assert anne.last_roll.value == 40


def test_overdrive_costs_energy_and_counts_even_faces(anne):
    anne.do(use(anne, overdrive=1), [3, 2, 2, 4])
    assert (anne.last_roll.value, gauges(anne)[1]) == (7, "4/6")
    with pytest.raises(Refusal, match="at most 1"):
        anne.odds(use(anne, overdrive=2))


def test_ones_in_overdrive_bring_one_wound_which_comes_after_the_table(anne, ben):
    ben.do(use(ben, "mechanics", overdrive=2), [1, 1, 1, 6])
    assert (ben.last_roll.value, soul(ben).body.critical_wounds) == (6 - 2, 1)
    ben.table.gm.undo()
    assert gauges(ben) == ["12/12", "3/3"]


def test_house_rules_roll_on_the_table_twice_and_count_the_new_wound(table, anne):
    table.gm.house_rule("one_failure_roll", False).house_rule("failure_before_wound", False)
    anne.do(use(anne, overdrive=1), [1, 1, 4, 1, 1, 2])
    assert anne.last_roll.value == 2 + 1


def test_a_helper_is_asked_on_their_own_screen(anne, ben):
    assert anne.odds(use(anne, "melee", helper=ben.hero)).events["success"] * 1296 == 1179
    anne.do(use(anne, "melee", helper=ben.hero))
    ben.answer("yes", dice=[2, 2, 5, 4])
    assert (anne.last_roll.value, gauges(ben)[1]) == (9, "3/3")
    anne.do(use(anne, "melee", helper=ben.hero))
    ben.answer("no", dice=[2, 3])
    assert len(anne.last_roll.dice) == 2
    with pytest.raises(Refusal, match="3 dice"):
        anne.odds(use(anne, "ranged", helper=ben.hero))


def test_a_token_buys_a_die_outside_the_cap_which_counts_for_criticals(anne):
    anne.do(use(anne, gear=True), [6, 2, 2, 6])
    assert (anne.last_roll.events, soul(anne).tokens) == (("critical",), 1)
    with pytest.raises(Refusal, match="no token"):
        anne.edit(anne.hero, "sheet.tokens", 0).odds(use(anne, gear=True))


def test_both_criticals_can_happen_at_once_and_leave_the_score(table, anne):
    anne.do(use(anne, gear=True), [6, 6, 1, 1, 2])
    test = next(iter(anne.seat.journal(1))).lines[0]
    assert (test.value, test.success, test.events) == (12, True, ("critical", "fumble"))
    assert anne.last_roll.value == 2


def test_a_circumstance_set_by_the_gm_counts_by_itself(table, anne):
    table.gm.do(AddCondition(targets=(anne.hero,), name="Adrift", key="weightless"))
    assert "Zero gravity +1 die" in [ENGLISH.of(one.label) for one in anne.odds(use(anne)).modifiers]


def test_the_defender_wins_a_tie_in_an_opposed_roll(table, anne, ben):
    contest = Oppose(actor=anne.hero, skill="melee", rival=ben.hero, rival_skill="ranged")
    assert anne.odds(contest).events["success"] * 1296 == 575
    anne.do(contest)
    assert details(ben) == {"plain": ["You resist 56%", "Energy −1 of 3"]}
    ben.answer(dice=[4, 3, 5, 2])
    assert (anne.last_roll.goal, anne.last_roll.success) == (8, False)
    table.gm.house_rule("defender_wins_ties", False)
    anne.do(contest)
    assert ben.answer(dice=[4, 3, 5, 2]).last_roll.success


def test_an_exhausted_rival_may_yield_to_spare_their_mind(anne, ben):
    ben.edit(ben.hero, "sheet.body.energy_spent", 3)
    anne.do(Oppose(actor=anne.hero, skill="talk", rival=ben.hero, rival_skill="talk"))
    assert "Brak yields to Nyx." in ben.answer("stand").journal()
    assert soul(ben).body.mental_wounds == 0


def pick_up(player, dice, **approach):
    asked = player.question
    options = {"approach": RollOptions(**approach)}
    return player.do(Reply(pending=asked.pending, step=asked.step, answer=Answer(), options=options), dice)


def test_a_called_roll_offers_each_way_with_its_odds_unless_they_are_hidden(table, anne):
    table.gm.do(CallForRolls(rolls=(use(anne),)))
    pushed = anne.seat.called_odds(anne.question, {"approach": RollOptions(overdrive=1)})
    assert [round(100 * pushed.events[event]) for event in ("success", "overdrive_wound")] == [87, 17]
    assert "Fatigue −2 of 6" in [ENGLISH.of(one.label) for one in pushed.modifiers]
    pick_up(anne, [2, 2, 3, 4], gear=True)
    assert (anne.last_roll.value, soul(anne).tokens) == (7, 1)
    table.gm.do(CallForRolls(rolls=(use(anne, difficulty=11).but(difficulty_hidden=True),)))
    asked = anne.question
    assert (round(asked.odds.mean, 1), asked.odds.events, asked.called.difficulty) == (8.5, {}, 7)
    assert anne.answer(dice=[2, 3, 4]).last_roll.goal is None


def test_a_called_roll_takes_an_attribute_gear_and_overdrive_together(table, anne):
    table.gm.do(CallForRolls(rolls=(use(anne),)))
    pick_up(anne, [2, 2, 2, 3, 5, 4], gear=True, overdrive=1, circumstances=("weightless",))
    assert (len(anne.last_roll.dice), anne.last_roll.value) == (6, 9)


@pytest.mark.parametrize(("row", "energy"), [(1, 6), (4, 6), (5, 5), (6, 4)])
def test_the_low_rows_cost_energy_at_most(anne, row, energy):
    suffer(anne, row)
    assert (gauges(anne)[1], soul(anne).penalties) == (f"{energy}/6", {})


@pytest.mark.parametrize(
    ("row", "scores"),
    [
        (7, [7, 8, 8, 8]),
        (8, [6, 8, 8, 8]),
        (9, [7, 7, 8, 8]),
        (10, [6, 6, 8, 8]),
        (11, [7, 7, 7, 8]),
        (12, [6, 6, 6, 8]),
    ],
)
def test_a_penalty_lasts_an_action_a_scene_or_a_session(table, anne, row, scores):
    def score():
        return anne.do(use(anne, "melee"), [4, 4]).last_roll.value

    # Enough energy that no mental wound adds its own penalty.
    table.gm.edit(anne.hero, "sheet.body.energy_upgrades", 5)
    suffer(anne, row)
    made = [score(), score()]
    for end in EndScene(), EndSession():
        table.gm.do(end)
        made.append(score())
    assert made == scores


def test_row_thirteen_is_two_more_wounds(anne):
    suffer(anne, 13)
    assert soul(anne).body.critical_wounds == 7 + 2


def test_a_damaged_stack_stays_in_its_last_body(table, anne):
    suffer(anne, 14)
    with pytest.raises(Refusal, match="too damaged"):
        anne.do(Transfer(actor=anne.hero, body=spare(table, "Shuttle")))


def test_a_failing_stack_has_one_action_left(table, anne):
    suffer(anne, 15)
    assert not table.state.pending
    anne.do(use(anne, "melee"), [4, 4])
    table.gm.answer("dies")
    assert table.state.characters[anne.hero].status is Status.DEAD


def test_the_gm_may_spare_a_destroyed_stack(table, anne):
    suffer(anne, 16)
    table.gm.answer("lives")
    assert (table.state.characters[anne.hero].status, soul(anne).stack) == (Status.ACTIVE, Stack.LAST_BODY)


def test_an_extended_test_gathers_successes_until_a_second_critical(anne):
    toil = ExtendedCheck(actor=anne.hero, skill="ranged", required=30)
    gathered = [anne.do(toil, dice).last_roll.value for dice in ([3, 2, 5], [6, 6, 2], [2, 2, 4])]
    assert (gathered, gauges(anne)[1]) == ([2, 6, 7], "5/6")
    anne.do(toil, [6, 6, 2])
    assert ("finished" in anne.last_roll.events, soul(anne).tasks) == (True, {})


def test_an_extended_test_under_way_keeps_its_target(anne):
    toil = ExtendedCheck(actor=anne.hero, skill="ranged", required=30)
    with pytest.raises(Refusal, match="towards 30"):
        anne.do(toil, [3, 2, 5]).do(toil.but(required=4))


def test_gear_lasts_a_whole_extended_test_in_which_overdrive_needs_a_four(anne):
    toil = ExtendedCheck(actor=anne.hero, skill="ranged", required=9)
    anne.do(toil.but(approach=RollOptions(gear=True, overdrive=1)), [3, 3, 3, 3, 5])
    assert anne.last_roll.dice[-1].mark is Mark.DROPPED
    anne.do(toil.but(approach=RollOptions(overdrive=1)), [3, 2, 2, 2, 4])
    assert anne.last_roll.dice[-1].mark is anne.last_roll.dice[0].mark
    assert (soul(anne).tasks["ranged"].successes, soul(anne).tokens, gauges(anne)[1]) == (6, 1, "2/6")


def test_an_extended_test_counts_bonuses_and_penalties_in_dice(anne):
    toil = ExtendedCheck(actor=anne.hero, skill="ranged", required=9)
    suffer(anne, 8)
    assert anne.do(toil, [3]).last_roll.value == 1
    anne.do(toil.but(approach=RollOptions(extra=Modifier(label="Scope", amount=1))), [3, 3, 3, 3])
    assert "Ranged: 5/9 successes" in map(ENGLISH.of, anne.view.characters[anne.hero].tags)


def test_a_hidden_target_is_neither_on_the_sheet_nor_in_the_odds(table, anne):
    def called(required):
        toil = ExtendedCheck(actor=anne.hero, skill="ranged", required=required, difficulty_hidden=True)
        table.gm.do(CallForRolls(rolls=(toil,)))
        return anne.question.odds, anne.question.called

    far = called(30)
    anne.answer(dice=[2, 2, 2]).table.gm.undo()
    assert called(5) == far
    anne.answer(dice=[3, 4, 5])
    assert (anne.last_roll.goal, anne.last_roll.chance, table.gm.last_roll.goal) == (None, None, 5)
    assert (soul(anne).tasks["ranged"].successes, soul(anne).tasks["ranged"].required) == (3, None)
    called(5)
    assert ("finished" in anne.answer(dice=[3, 4, 2]).last_roll.events, soul(anne).tasks) == (True, {})


def test_a_player_carries_on_alone_towards_a_hidden_target(table, anne):
    onwards = ExtendedCheck(actor=anne.hero, skill="ranged")
    table.gm.do(CallForRolls(rolls=(onwards.but(required=5, difficulty_hidden=True),)))
    anne.answer(dice=[3, 4, 2])
    assert (anne.odds(onwards).goal, anne.odds(onwards).events, table.gm.odds(onwards).goal) == (None, {}, 5)
    assert (anne.view.party.stores.targets, [*table.gm.view.party.stores.targets.values()]) == ({}, [5])
    anne.do(onwards, [3, 4, 2])
    assert (anne.last_roll.value, anne.last_roll.goal, soul(anne).tasks["ranged"].required) == (4, None, None)
    assert "finished" in anne.do(onwards, [3, 2, 2]).last_roll.events
    with pytest.raises(Refusal, match="must call"):
        anne.do(onwards)


def test_a_body_that_is_out_cannot_roll(anne):
    with pytest.raises(Refusal, match="is out"):
        anne.do(Hurt(actor=anne.hero, amount=9)).odds(use(anne))


class Seeded:
    """A `Responder` that rolls with a random generator and takes every default answer."""

    wants_messages = True

    def __init__(self):
        self._random = Random(1)

    def begin_check(self, thrower, check, *, prompt):
        return check

    def roller_for(self, thrower):
        return DiceRoller(lambda sides, _role: self._random.randint(1, sides))

    def has_real_dice(self, thrower):
        return False

    def answer(self, asked, question):
        return question.suggestion()


@pytest.mark.parametrize(
    "house_rule",
    [
        None,
        "circumstance_capped",
        "every_hp_tires",
        "defender_wins_ties",
        "penalty_on_score",
        "one_failure_roll",
    ],
)
def test_the_odds_shown_are_those_of_the_roll_made(table, anne, ben, house_rule):
    if house_rule:
        table.gm.house_rule(house_rule, not getattr(table.world.settings, house_rule))
    anne.edit(anne.hero, "sheet.penalties.one", {"amount": 1, "span": "scene"})
    approach = RollOptions(circumstances=("weightless",))
    contest = Oppose(actor=anne.hero, skill="melee", rival=ben.hero, rival_skill="ranged", approach=approach)
    people, hero, game, world = Seeded(), anne.hero, table.state.game, table.world
    for deed in use(anne, "melee").but(approach=approach), contest:
        events = []
        for _ in range(1000):
            deed.run(played := ActionContext(game, world, people, "trial"))
            events += next(
                fact.events for fact in played.facts if hasattr(fact, "dice") and fact.who.id == hero
            )
        for event, chance in anne.odds(deed).events.items():
            assert events.count(event) / 1000 == pytest.approx(float(chance), abs=0.04)
