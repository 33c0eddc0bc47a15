"""Random commands, answers and undos, in every game."""

from contextlib import suppress
from random import Random

import pytest

from rules.actions.characters import Heal, Hurt
from rules.actions.fight import AddCondition, Delay, EndFight, EndTurn, LeaveFight, Reorder, can_act
from rules.play.table import Table
from rules.refusal import Refusal
from tablee.campaign.playing import Cancel
from tablee.campaign.shelf import shelf

STEPS = 70


class Brawl:
    def __init__(self, table, seed):
        self.table, self.gm, self.random = table, table.gm, Random(seed)
        self.players = [table.join(key, key) for key in list(shelf(table.state.game.id).heroes)[seed::2]]
        table.answer_everything()

    @property
    def rules(self):
        return Table(self.table.state.game, self.table.world, None, "test")

    def anyone(self):
        return self.random.choice(list(self.table.world.fight.places))

    def attack(self):
        actor = self.table.state.characters[self.anyone()]
        others = [one for one in self.table.state.characters.values() if one.is_hero != actor.is_hero]
        if others and (
            deed := self.table.state.game.tactic(self.rules, actor, self.random.sample(others, len(others)))
        ):
            self.gm.do(deed)

    def answer(self):
        if self.table.state.pending:
            question = self.gm.question
            allowed = [option.key for option in question.options if not option.forbidden]
            self.gm.answer(*self.random.sample(allowed, question.count) if allowed else ())

    def cancel(self):
        if self.table.state.pending:
            self.gm.do(Cancel(pending=self.gm.question.pending, step=self.gm.question.step))

    def next_turn(self):
        before = self.table.world.fight
        owed = [
            one
            for one in before.order
            if before.places[one].acted_in < before.marker.round and can_act(self.rules, one)
        ]
        able = [one for one in before.order if can_act(self.rules, one)]
        self.gm.do(EndTurn(actor=before.marker.active or ""))
        marker = self.table.world.fight.marker
        if able:
            assert (marker.active, marker.round) == ((owed or able)[0], before.marker.round + (not owed))

    def reinforce(self):
        foe = self.random.choice(list(self.gm.view.bestiary.values()))
        self.gm.add_foe("Foe", foe.sheet, count=self.random.randint(1, 2), hidden=self.random.random() < 0.3)

    def undo(self):
        self.gm.undo(self.random.choice(self.undoable()[:4]))

    def undoable(self):
        return [entry for entry in self.gm.seat.journal(1000) if entry.may_undo and entry.id > self.began]

    def by_hand(self):
        who, amount = self.anyone(), self.random.randint(1, 9)
        orders = [
            Hurt(actor=who, amount=amount),
            Heal(actor=who, amount=amount),
            Delay(actor=self.table.world.fight.marker.active or who),
            Reorder(combatant=who, earlier=amount > 4),
            AddCondition(targets=(who,), name="Dazed", rounds=amount % 3),
            LeaveFight(actor=who),
        ]
        self.gm.do(self.random.choices(orders, [3, 3, 2, 2, 2, 1])[0])

    def step(self):
        if not self.table.world.fight or not self.table.world.fight.places:
            self.reinforce()
            return self.table.world.fight or self.table.start_fight()
        moves = {
            self.attack: 8,
            self.answer: 8,
            self.next_turn: 5,
            self.by_hand: 4,
            self.undo: 2,
            self.reinforce: 1,
            self.cancel: 1,
        }
        return self.random.choices(list(moves), list(moves.values()))[0]()

    def check(self):
        world = self.table.world
        if world.fight:
            assert set(world.fight.places) <= set(world.characters)
            assert world.fight.marker.active in (None, *world.fight.places)
        assert len(self.gm.view.questions) == len(self.table.state.pending)
        for figure in self.gm.view.figures.values():
            assert all(0 <= gauge.current <= max(0, gauge.maximum) for gauge in figure.gauges), figure
        for player in self.players:
            assert not any(figure.hidden for figure in player.view.figures.values())


@pytest.mark.parametrize("seed", [0, 1])
def test_a_fight_never_sticks_and_undoing_everything_restores_the_start(any_table, seed):
    brawl = Brawl(any_table, seed)
    start, brawl.began = any_table.state, any_table.gm.seat.journal(1)[0].id
    for _ in range(STEPS):
        with suppress(Refusal):
            brawl.step()
        brawl.check()
    with suppress(Refusal):
        any_table.gm.do(EndFight())
    any_table.answer_everything()
    assert any_table.world.fight is None
    assert len(brawl.undoable()) > STEPS / 4
    while entries := brawl.undoable():
        any_table.gm.undo(entries[0])
    assert any_table.state == start
