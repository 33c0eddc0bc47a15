"""Plays seeded fights with the same actions as real play."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from random import Random
from typing import NamedTuple
from zlib import crc32

from rules.actions.fight import StartFight
from rules.actions.turns import add_to_fight, end_turn
from rules.core.model import cache_by_identity
from rules.core.refusal import Refusal
from rules.engine.action import Action
from rules.engine.game import AnyGame
from rules.engine.tactics import Cost, Tactics, Turn
from rules.simulation.context import SimulationContext
from rules.simulation.dice import AutoResponder, Luck
from rules.world.character import Character, Role, Status
from rules.world.world import Settings, World

MOST_ROUNDS = 30
"""A fight that goes on for longer is not a win."""


class FightResult(NamedTuple):
    """One fight. Its sets and `costs` hold the ids of the party's members, allies included."""

    won: bool
    stalled: bool
    rounds: int
    fallen: frozenset[str]
    """Those who were down at any moment, even if they got up again."""
    dead: frozenset[str]
    """Those who died, or were left dying when the whole party had fallen."""
    costs: Mapping[str, list[Cost]]
    luck: Mapping[Hashable, float]
    end: World


def play_fights(
    game: AnyGame,
    world: World,
    fights: int | range,
    seed: int,
    *,
    party: Tactics | None = None,
    foes: Tactics | None = None,
    change: Action | None = None,
) -> list[FightResult]:
    """Apply `change`, then finish the current fight, or start one with the staged foes.

    Both sides play well unless they are given other tactics. `fights` is a count, or the numbers of the
    fights to play. The dice depend only on the seed, the fight's number and whose turn it is, so results can
    be computed in any batches, and compared fight by fight between two versions of the rules.
    """
    good = game.good_play(world.settings)
    generator, results = Random(0), []
    for number in range(fights) if isinstance(fights, int) else fights:
        luck: Luck = defaultdict(float)
        ctx = SimulationContext(game, world, AutoResponder(generator, luck), party or good, foes or good)
        results.append(_Fight(ctx, generator, luck, f"{seed} {number}").result(change))
    return results


@cache_by_identity
def _health(game: AnyGame, character: Character, settings: Settings) -> int:
    return game.gauges(character, settings)[0].left


@cache_by_identity
def _stands(game: AnyGame, character: Character, settings: Settings) -> bool:
    return character.status is Status.ACTIVE and not game.is_down(character, settings)


@cache_by_identity
def _actions(game: AnyGame, character: Character, settings: Settings) -> int:
    return game.actions_per_turn(character, settings)


@cache_by_identity
def _costs(game: AnyGame, before: Character, after: Character, settings: Settings) -> list[Cost]:
    return game.costs(before, after, settings)


class _Fight:
    def __init__(self, ctx: SimulationContext, generator: Random, luck: Luck, seed: str) -> None:
        self._ctx, self._generator, self._luck = ctx, generator, luck
        generator.seed(seed)
        self._seed = generator.getrandbits(64)
        self._turns: Counter[str] = Counter()
        self._fallen: set[str] = set()
        self._seen: Mapping[str, Character] = {}
        self._party: dict[str, Character] = {}
        self._foes: dict[str, Character] = {}
        """`_party` and `_foes` hold only those still standing."""

    def result(self, change: Action | None) -> FightResult:
        ctx = self._ctx
        self._play(change)
        start = ctx.world
        self._begin()
        first_round = ctx.fight.marker.round
        members = [one for one in start.companions if one.id in ctx.fight.places]
        self._fight_until(first_round + MOST_ROUNDS - 1)
        ends = {one.id: ctx.world.characters.get(one.id, one) for one in members}
        dead = {id_ for id_, one in ends.items() if one.status is Status.DEAD}
        return FightResult(
            won=bool(self._party) and not self._foes,
            stalled=bool(self._party and self._foes),
            rounds=min(ctx.fight.marker.round - first_round + 1, MOST_ROUNDS),
            fallen=frozenset(self._fallen & ends.keys()),
            dead=frozenset(dead if self._party else dead.union(ends.keys() & ctx.game.dying(ctx))),
            costs={one.id: _costs(ctx.game, one, ends[one.id], ctx.settings) for one in members},
            luck=self._luck,
            end=ctx.world,
        )

    def _play(self, action: Action | None) -> None:
        """Run an action and its follow-ups. As in real play, a refused action changes nothing."""
        ctx = self._ctx
        if action:
            ctx.follow_ups.insert(0, action)
        while ctx.follow_ups:
            before = ctx.world
            try:
                ctx.follow_ups.pop(0).run(ctx)
            except Refusal:
                ctx.world = before

    def _begin(self) -> None:
        """The allies that the party can see join a new fight. One under way keeps those that it has."""
        ctx = self._ctx
        if ctx.world.fight is None:
            StartFight().run(ctx)
            add_to_fight(ctx, (one for one in ctx.world.companions if not (one.is_hero or one.hidden)))
        elif ctx.fight.active is None:
            end_turn(ctx, "")
        self._play(None)

    def _goes_on(self) -> bool:
        """Update both sides, rechecking only the characters who have changed."""
        ctx, seen = self._ctx, self._seen
        if (characters := ctx.world.characters) is not seen:
            self._seen, places = characters, ctx.fight.places
            for id_, one in characters.items():
                if seen.get(id_) is one:
                    continue
                side = self._foes if one.role is Role.FOE else self._party
                if id_ in places and _stands(ctx.game, one, ctx.settings):
                    side[id_] = one
                else:
                    side.pop(id_, None)
                    self._fallen.add(id_)
        return bool(self._party and self._foes)

    def _fight_until(self, last_round: int) -> None:
        ctx = self._ctx
        while self._goes_on() and (active := ctx.fight.active) and ctx.fight.marker.round <= last_round:
            # New dice for each turn keep two versions of a fight in step after one of them throws more.
            self._turns[active] += 1
            self._generator.seed(self._seed + (self._turns[active] << 32) + crc32(active.encode()))
            self._take_turn(active)
            if self._goes_on() and ctx.fight.active == active:
                end_turn(ctx, active, announced=False)
                self._play(None)

    def _take_turn(self, active: str) -> None:
        ctx = self._ctx
        if not (turn := self._turn(active)):
            return
        tactics, before = ctx.tactics_of(active), ctx.world
        for action in tactics.free_actions(ctx, turn):
            self._play(action)
        for _ in range(_actions(ctx.game, turn.actor, ctx.settings)):
            if not (turn := turn if ctx.world is before else self._turn(active)):
                return
            self._play(tactics.action(ctx, turn))

    def _turn(self, active: str) -> Turn | None:
        ctx = self._ctx
        if not self._goes_on() or ctx.fight.active != active:
            return None
        actor, places = ctx.character(active), ctx.fight.places
        is_foe = actor.role is Role.FOE
        allies = [
            one
            for one in ctx.world.characters.values()
            if (one.role is Role.FOE) == is_foe and one.status is Status.ACTIVE and one.id in places
        ]
        opponents = list((self._party if is_foe else self._foes).values())
        if not is_foe and ctx.tactics_of(active).gangs_up:
            game, settings = ctx.game, ctx.settings
            opponents.sort(key=lambda foe: _health(game, foe, settings))
            return Turn(actor, allies, opponents)
        first = int(self._generator.random() * len(opponents))
        if is_foe:
            for n, hero in enumerate(opponents):
                self._luck["aimed at", hero.id] += (n == first) - 1 / len(opponents)
        return Turn(actor, allies, opponents[first:] + opponents[:first])
