"""How fights change as the heroes advance."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.engine.context import ActionContext
from rules.simulation.balance.bench import Bench, Foes, Match, Runner, Trial, play_all
from rules.simulation.balance.encounters import SHORT
from rules.simulation.balance.estimates import difference, estimate
from rules.simulation.balance.findings import Fault, Finding, found
from rules.simulation.dice import AutoResponder
from rules.simulation.lineup import lineup
from rules.world.character import Template

STEPS = 0, 2, 4, 9
"""The levels gained: a new party is tried at levels 1, 3, 5 and 10."""
DUELS, FIGHTS = 80, 60
LONG = 7
"""The mean number of rounds from which a duel drags."""
DRIFT = 2
"""How many times longer or shorter duels must become."""


class Level(NamedTuple):
    duels: list[Trial]
    """Of each hero with their double, which shows the pace of fights whatever the bestiary holds."""
    fights: list[Trial]
    """Of the party with the same foes at every level."""


def grown(bench: Bench, hero: Template) -> dict[int, Template]:
    """By the number of levels gained."""
    builds, world = bench.builds, lineup(bench.game, bench.settings, {"hero": hero}, [])
    ctx = ActionContext(
        bench.game, world, AutoResponder(Random(str(hero.name)), defaultdict(float)), "growth"
    )
    last, steps = min(STEPS[-1], builds.highest_level() - 1), {0: hero}
    for step in range(1, last + 1):
        with suppress(Refusal):
            builds.advance(ctx, "hero")
        if step in (*STEPS, last):
            steps[step] = hero.but(sheet=ctx.character("hero").sheet)
    return steps


def play_levels(run: Runner, bench: Bench, foes: Foes) -> dict[int, Level]:
    heroes = run(grown, bench, [(hero,) for hero in bench.heroes.values()])
    each, levels = max(2, DUELS // len(heroes)), {}
    for step in heroes[0]:
        party, duels = [hero[step] for hero in heroes], []
        for n, hero in enumerate(party):
            duels += play_all(run, bench, [Match([hero], [(hero, 1)])], range(n * each, (n + 1) * each))[0]
        levels[step] = Level(
            duels, play_all(run, bench, [Match(party, foes)], range(FIGHTS))[0] if foes else []
        )
    return levels


def level_findings(levels: dict[int, Level]) -> Iterator[Finding]:
    first, last = (_rounds(levels[step].duels) for step in (0, max(levels)))
    start, end = estimate(first), estimate(last)
    figures = {"first": round(start.mean, 1), "last": round(end.mean, 1), "count": max(levels)}
    if end.is_above(LONG) and difference((DRIFT * one for one in first), last).is_above(0):
        yield found(Fault.SLOWER_WITH_LEVEL, **figures)
    if end.is_below(SHORT) and difference(first, (DRIFT * one for one in last)).is_below(0):
        yield found(Fault.FASTER_WITH_LEVEL, **figures)


def _rounds(trials: Sequence[Trial]) -> list[int]:
    return [one.rounds for one in trials]
