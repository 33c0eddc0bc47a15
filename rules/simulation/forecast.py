"""Forecasts a fight by simulating it many times with the same actions as real play."""

from collections import defaultdict
from collections.abc import Hashable
from random import Random
from typing import TypeVar, cast

from rules.actions.fight import StartFight
from rules.actions.turns import EndTurn, end_turn
from rules.core.model import cache_by_identity
from rules.core.refusal import Refusal
from rules.dice.source import DiceRoller, DiceSelector
from rules.dice.throws import Successes, Throw
from rules.engine.action import Action
from rules.engine.context import ActionContext, AnyContext
from rules.engine.facts import Check
from rules.engine.game import AnyGame
from rules.engine.questions import Answer, Question
from rules.simulation.tally import Tally
from rules.world.character import Character, Role, Status
from rules.world.world import Settings, World

R = TypeVar("R")
Luck = defaultdict[Hashable, float]

MOST_ROUNDS = 30
"""A fight that goes on for longer is not a win."""


class _SimulatedDice(DiceRoller):
    """Fast dice that record only their deviation from the mean, in `luck` under `kind`."""

    def __init__(self, generator: Random, luck: Luck, kind: Hashable) -> None:
        super().__init__(lambda sides, _role: self.face(sides))
        self._random, self._luck, self._kind = generator.random, luck, kind
        self._above_average = 0.0

    def face(self, sides: int) -> int:
        face = int(self._random() * sides) + 1
        self._above_average += face - (sides + 1) / 2
        return face

    def throw(self, throw: Throw[R], role: str = "") -> R:
        self._above_average = 0
        result, _ = throw.roll(self.face)
        if isinstance(throw, Successes):
            self._above_average = cast(int, result) - throw.mean
        self._luck[self._kind, role] += self._above_average
        return result

    def drop(self, choice: DiceSelector, *, among_last: int) -> None:
        pass


class AutoResponder:
    """A `Responder` that gives the default answer to every question."""

    wants_messages = False

    def __init__(self, generator: Random, luck: Luck) -> None:
        self._generator, self._luck = generator, luck
        self._rollers: dict[Hashable, _SimulatedDice] = {}
        self._rolling = ""

    def begin_check(self, thrower: Character | None, check: Check, *, prompt: bool) -> Check:
        self._rolling = check.roll.tag
        return check

    def roller_for(self, thrower: Character | None) -> DiceRoller:
        kind = thrower and thrower.role, self._rolling
        if kind not in self._rollers:
            self._rollers[kind] = _SimulatedDice(self._generator, self._luck, kind)
        return self._rollers[kind]

    def draw_number(self, among: int) -> int:
        return int(self._generator.random() * among) + 1

    def has_real_dice(self, thrower: Character | None) -> bool:
        return False

    def answer(self, asked: str, question: Question) -> Answer:
        return question.suggestion()


def forecast(game: AnyGame, world: World, fights: int, seed: int, change: Action | None = None) -> Tally:
    """Apply `change`, then simulate the current fight, or start one with the staged foes."""
    generator, tally = Random(seed), Tally()
    for _ in range(fights):
        luck: Luck = defaultdict(float)
        simulation = _SimulatedFight(
            ActionContext(game, world, AutoResponder(generator, luck), "forecast"), generator, luck
        )
        simulation.play(change)
        simulation.fight()
        tally.count(won=simulation.is_won, luck=luck)
        simulation.count_costs(tally, world)
    return tally


@cache_by_identity
def _health(game: AnyGame, character: Character, settings: Settings) -> int:
    return game.gauges(character, settings)[0].left


class _SimulatedFight:
    def __init__(self, ctx: AnyContext, generator: Random, luck: Luck) -> None:
        self._ctx, self._generator, self._luck = ctx, generator, luck
        self._seen: dict[str, Character] = {}
        self._party: dict[str, Character] = {}
        self._foes: dict[str, Character] = {}
        """`_party` and `_foes` hold only those still standing."""

    def _update_sides(self) -> bool:
        """Update both sides, rechecking only changed characters. Return whether the fight continues."""
        ctx, seen = self._ctx, self._seen
        for id_, one in ctx.world.characters.items():
            if seen.get(id_) is one:
                continue
            seen[id_] = one
            side = self._foes if one.role is Role.FOE else self._party
            if id_ in ctx.fight.places and self._is_standing(one):
                side[id_] = one
            else:
                side.pop(id_, None)
        return bool(self._party and self._foes)

    def _is_standing(self, character: Character) -> bool:
        ctx = self._ctx
        return character.status is Status.ACTIVE and not ctx.game.is_down(character, ctx.settings)

    @property
    def is_won(self) -> bool:
        return bool(self._party) and not self._foes

    def play(self, action: Action | None) -> None:
        """Run an action and its follow-ups. As in real play, a refused action changes nothing."""
        ctx = self._ctx
        ctx.follow_ups[:0] = [action] if action else []
        while ctx.follow_ups:
            before = ctx.world
            try:
                ctx.follow_ups.pop(0).run(ctx)
            except Refusal:
                ctx.world = before

    def fight(self) -> None:
        """The party gangs up on the weakest foe, and each foe picks a target at random. Nobody leaves."""
        ctx = self._ctx
        if ctx.world.fight is None:
            self.play(StartFight())
        elif not ctx.fight.has_begun:
            self.play(EndTurn(actor=""))
        last_round = ctx.fight.marker.round + MOST_ROUNDS - 1
        while self._update_sides() and ctx.fight.marker.round <= last_round:
            active = ctx.fight.active
            if active and (actor := self._party.get(active) or self._foes.get(active)):
                self.play(ctx.game.tactic(ctx, actor, self._opponents(actor)))
            if ctx.fight.active == active and self._update_sides():
                end_turn(ctx, active or "", announced=False)
                self.play(None)
                if ctx.fight.active is None:
                    return

    def _opponents(self, actor: Character) -> list[Character]:
        if actor.id in self._foes:
            party = list(self._party.values())
            self._generator.shuffle(party)
            for hero in party:
                self._luck["aimed at", hero.id] += (hero is party[0]) - 1 / len(party)
            return party
        game, settings = self._ctx.game, self._ctx.settings
        return sorted(self._foes.values(), key=lambda foe: _health(game, foe, settings))

    def count_costs(self, tally: Tally, start: World) -> None:
        ctx = self._ctx
        tally.stalemates += bool(self._party and self._foes)
        already_played = start.fight.marker.round - 1 if start.fight else 0
        tally.rounds += min(ctx.fight.marker.round - already_played, MOST_ROUNDS)
        for hero in start.heroes:
            now = ctx.character(hero.id)
            tally.falls[hero.id] += not self._is_standing(now)
            gauges = zip(
                ctx.game.gauges(hero, ctx.settings), ctx.game.gauges(now, ctx.settings), strict=False
            )
            for n, (before, after) in enumerate(gauges):
                tally.losses[hero.id, n] += before.left - after.left
