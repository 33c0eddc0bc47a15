"""Random commands, answers and undos, in every game."""

from collections import Counter
from contextlib import suppress

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from rules.actions.characters import Heal, Hurt
from rules.actions.conditions import AddCondition
from rules.actions.fight import EndFight, LeaveFight, StartFight
from rules.actions.foes import AddFoes
from rules.actions.turns import Delay, EndTurn, Reorder, SetInitiative, can_act
from rules.core.refusal import Refusal
from rules.dice.source import random_faces
from rules.engine.context import ActionContext
from tablee.campaign.commands.actions import Cancel
from tablee.campaign.commands.undo import Undo
from tests.rules.games.fights import FREE_ORDER

# A step takes a transaction, so shrinking would take minutes.
BRIEF = settings(
    max_examples=5, stateful_step_count=18, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
)
ANY = st.integers(0, 99)
"""Picks among whatever is there at the time."""

in_a_fight = precondition(lambda brawl: brawl.fight and brawl.fight.places)
asked = precondition(lambda brawl: brawl.table.state.pending)


def nth(items, n):
    return list(items)[n % len(items)]


class Brawl(RuleBasedStateMachine):
    """Each ends by undoing everything, which readies the table for the next."""

    def __init__(self, table, players, done):
        super().__init__()
        self.table, self.gm, self.players, self.done = table, table.gm, players, done
        self.drawn = {}
        self.start, self.began = table.state, self.gm.seat.journal(1)[0].id

    @property
    def fight(self):
        return self.table.world.fight

    @property
    def reading(self):
        return ActionContext(self.table.state.game, self.table.world, None, "test")

    def attempt(self, what, order):
        with suppress(Refusal):
            self.gm.do(order)
            self.done[what] += 1

    def undoable(self, among):
        return [entry for entry in self.gm.seat.journal(among) if entry.may_undo and entry.id > self.began]

    @initialize(seed=st.integers(), kind=ANY, players_roll=st.booleans())
    def begin(self, seed, kind, players_roll):
        self.table._fair = random_faces(seed)
        self.reinforce(kind, 2, hidden=False)
        self.gm.do(StartFight(players_roll=players_roll))
        self.attack(seed, kind, answers=[0, kind])

    @rule(kind=ANY, count=st.integers(1, 2), hidden=st.booleans())
    def reinforce(self, kind, count, hidden):
        foe = nth(self.gm.view.bestiary.values(), kind)
        self.gm.do(AddFoes(name="Foe", template=foe, count=count, hidden=hidden))

    @precondition(lambda brawl: not brawl.fight)
    @rule(players_roll=st.booleans())
    def start_again(self, players_roll):
        self.attempt("start", StartFight(players_roll=players_roll))

    @in_a_fight
    @rule(who=ANY, whom=ANY, answers=st.lists(ANY, max_size=3))
    def attack(self, who, whom, answers):
        characters = self.table.state.characters
        actor = characters[nth(self.fight.places, who)]
        if others := [one for one in characters.values() if one.is_hero != actor.is_hero]:
            self.attempt("attack", self.table.state.game.tactic(self.reading, actor, [nth(others, whom)]))
        for choice in answers:
            if self.table.state.pending:
                self.answer(choice)

    @in_a_fight
    @rule(who=ANY, whom=ANY)
    def a_player_attacks(self, who, whom):
        player, world = nth(self.players, who), self.table.world
        if foes := [one for one in world.characters.values() if not one.is_hero and not one.hidden]:
            attack = self.table.state.game.tactic(
                self.reading, world.characters[player.hero], [nth(foes, whom)]
            )
            is_their_turn = getattr(player.view.fight.active, "id", None) == player.hero
            with suppress(Refusal):
                player.seat.do(attack)
                self.done["player's attack"] += 1
            assert is_their_turn or self.table.started_from == FREE_ORDER or self.table.world == world

    @in_a_fight
    @rule(who=ANY, what=ANY)
    def the_gm_handles_a_hidden_foe(self, who, what):
        if hidden := [one for one in self.fight.places if self.table.world.characters[one].hidden]:
            foe, before = nth(hidden, who), [player.everything_seen() for player in self.players]
            orders = [
                Heal(actor=foe, amount=1),
                Reorder(combatant=foe, earlier=what % 2),
                SetInitiative(actor=foe, initiative=what % 20),
                AddCondition(targets=(foe,), name="Dazed"),
            ]
            self.attempt("hidden", nth(orders, what))
            assert [player.everything_seen() for player in self.players] == before

    @asked
    @rule(choice=ANY)
    def answer(self, choice):
        question = self.gm.question
        allowed = [option.key for option in question.options if not option.forbidden]
        self.gm.answer(*(nth(allowed, choice + n) for n in range(question.count) if allowed))

    @asked
    @rule()
    def cancel(self):
        self.gm.do(Cancel(pending=self.gm.question.pending, step=self.gm.question.step))

    @in_a_fight
    @rule(times=st.integers(1, 3))
    def pass_turns(self, times):
        for _ in range(times):
            before = self.fight
            if before.extra_turns or not before.has_begun or self.table.state.pending:
                self.attempt("turn", EndTurn(actor=before.active or ""))
                continue
            able = [one for one in before.order if can_act(self.reading, one)]
            owed = [one for one in able if before.places[one].acted_in < before.marker.round]
            self.attempt("turn", EndTurn(actor=before.marker.active or ""))
            if able:
                assert self.fight.active == (owed or able)[0]
                assert self.fight.extra_turns or self.fight.marker.round == before.marker.round + (not owed)

    @in_a_fight
    @rule(who=ANY, what=ANY, amount=st.integers(1, 20))
    def by_hand(self, who, what, amount):
        actor = nth(self.fight.places, who)
        orders = [
            Hurt(actor=actor, amount=amount),
            Heal(actor=actor, amount=amount),
            Delay(actor=self.fight.active or actor),
            Reorder(combatant=actor, earlier=amount % 2),
            AddCondition(targets=(actor,), name="Dazed", rounds=amount % 3),
            LeaveFight(actor=actor),
        ]
        self.attempt("by hand", nth(orders, what))

    @rule(which=st.integers(0, 3))
    def undo(self, which):
        if entries := self.undoable(10):
            self.attempt("undo", Undo(entry=nth(entries, which).id))

    @invariant()
    def nothing_is_stuck_out_of_bounds_or_given_away(self):
        if self.fight:
            assert set(self.fight.places) <= set(self.table.world.characters)
            assert {self.fight.marker.active, *self.fight.extra_turns} <= {None, *self.fight.places}
        view = self.gm.view
        held = [one for one in self.table.state.pending.values() if one.action.waits and not one.question]
        assert len(view.questions) + len(held) == len(self.table.state.pending)
        assert view.questions or not held
        for figure in view.characters.values():
            assert all(0 <= gauge.current <= max(0, gauge.maximum) for gauge in figure.gauges), figure
        for player in self.players:
            view, sent = player.view, player.everything_seen()
            hidden = [one for one in self.table.world.characters.values() if one.hidden]
            assert not any(one.id in sent for one in hidden)
            if view.fight and view.fight.active and view.fight.active.is_mine:
                assert self.fight.marker.active == player.hero or player.hero in self.fight.extra_turns
            last = self.drawn.setdefault(player, view)
            assert view.version > last.version or view == last
            self.drawn[player] = view

    def teardown(self):
        self.attempt("end", EndFight())
        self.table.answer_everything()
        assert self.fight is None
        for entry in self.undoable(150):
            self.gm.seat.do(Undo(entry=entry.id))
        assert self.table.state == self.start


def test_a_fight_never_sticks_and_undoing_everything_restores_the_start(any_table):
    players = [any_table.join(key, key) for key in list(any_table.content.heroes)[1:3]]
    any_table.answer_everything()
    done = Counter()
    run_state_machine_as_test(lambda: Brawl(any_table, players, done), settings=BRIEF)
    assert done.total() >= 25, done
