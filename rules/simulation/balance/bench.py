"""One version of the rules with its party and its bestiary, and the fights that are played on it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Any, NamedTuple, Protocol, TypeVar

from rules.engine.builds import Builds
from rules.engine.game import AnyGame
from rules.engine.tactics import Cost, Tactics
from rules.simulation.fights import FightResult, play_fights
from rules.simulation.lineup import lineup
from rules.world.character import Character, Role, Status, Template
from rules.world.world import Settings

T = TypeVar("T")
Foes = Sequence[tuple[Template, int]]


@dataclass(frozen=True)
class Bench:
    game: AnyGame
    settings: Settings
    heroes: Mapping[str, Template]
    foes: Mapping[str, Template]
    usual_fight: Mapping[str, int]
    """How many of each of `foes` make an ordinary fight. It may be empty."""

    @property
    def builds(self) -> Builds[Any]:
        builds: Builds[Any] = import_module(f"rules.games.{self.game.id}.builds").GameBuilds(
            self.game, self.settings
        )
        return builds

    @cached_property
    def usual_foes(self) -> Foes:
        return [(self.foes[key], count) for key, count in self.usual_fight.items() if key in self.foes]

    def violations(self, hero: Template) -> int:
        """How many rules of creation the hero breaks."""
        return len(self.game.rule_violations(hero.to_character("", "?", Role.HERO), self.settings))

    def health(self, character: Character) -> float:
        """The share that is left, which is 0 for anyone who is down."""
        if character.status is not Status.ACTIVE or self.game.is_down(character, self.settings):
            return 0
        gauge = self.game.gauges(character, self.settings)[0]
        return min(1, gauge.left / gauge.maximum) if gauge.maximum > 0 else 1


class Runner(Protocol):
    """Does the work, in this process or in others. It may raise to stop a report."""

    def __call__(self, job: Callable[..., T], bench: Bench, calls: Iterable[tuple[Any, ...]]) -> list[T]:
        """`job(bench, *arguments)` for each of `calls`. Each is short, and can be pickled."""


def run_here(job: Callable[..., T], bench: Bench, calls: Iterable[tuple[Any, ...]]) -> list[T]:
    return [job(bench, *arguments) for arguments in calls]


class Trial(NamedTuple):
    """What a report keeps of one fight."""

    won: bool
    stalled: bool
    rounds: int
    fall: bool
    death: bool
    maiming: bool
    harm: float
    """The share of their health that the party lost, on average. `dealt` is the same for the foes."""
    dealt: float
    costs: Mapping[str, Cost]
    """For the whole party, by name."""

    @property
    def edge(self) -> float:
        """From -1 to 1. Unlike a win, it tells a narrow result from a crushing one."""
        return self.dealt - self.harm


def play(
    bench: Bench,
    party: Sequence[Template],
    foes: Foes,
    fights: range,
    party_play: Tactics | None = None,
    foes_play: Tactics | None = None,
) -> list[Trial]:
    """Fights of one number have the same dice, whatever the rules, the party and the foes."""
    world = lineup(bench.game, bench.settings, {f"hero {n}": one for n, one in enumerate(party)}, foes)
    before = {id_: bench.health(one) for id_, one in world.characters.items()}
    heroes, opponents = (
        [id_ for id_, one in world.characters.items() if one.role is role] for role in (Role.HERO, Role.FOE)
    )
    is_maimed = bench.builds.is_maimed
    unmaimed = [id_ for id_ in heroes if not is_maimed(world.characters[id_])]

    def lost(fight: FightResult, side: list[str]) -> float:
        ends = fight.end.characters
        return sum(before[id_] - (bench.health(ends[id_]) if id_ in ends else 0) for id_ in side) / len(side)

    return [
        Trial(
            won=fight.won,
            stalled=fight.stalled,
            rounds=fight.rounds,
            fall=bool(fight.fallen),
            death=bool(fight.dead),
            maiming=any(is_maimed(fight.end.characters[id_]) for id_ in unmaimed),
            harm=lost(fight, heroes),
            dealt=lost(fight, opponents),
            costs=_total_costs(fight),
        )
        for fight in play_fights(bench.game, world, fights, seed=0, party=party_play, foes=foes_play)
    ]


def _total_costs(fight: FightResult) -> dict[str, Cost]:
    totals: dict[str, Cost] = {}
    for cost in (cost for costs in fight.costs.values() for cost in costs):
        so_far = totals[cost.name].amount if cost.name in totals else 0
        totals[cost.name] = cost._replace(amount=so_far + cost.amount)
    return totals


class Match(NamedTuple):
    party: Sequence[Template]
    foes: Foes


TURNS_A_JOB = 120
"""The combatants times the fights of one job, which keeps it to a fraction of a second."""


def play_all(run: Runner, bench: Bench, matches: Sequence[Match], fights: range) -> list[list[Trial]]:
    """The same fights of each match."""
    calls = []
    for n, (party, foes) in enumerate(matches):
        size = max(1, TURNS_A_JOB // (len(party) + sum(count for _, count in foes)))
        calls += [(n, (party, foes, fights[at : at + size])) for at in range(0, len(fights), size)]
    results: list[list[Trial]] = [[] for _ in matches]
    for (n, _), trials in zip(calls, run(play, bench, [call for _, call in calls]), strict=True):
        results[n] += trials
    return results
