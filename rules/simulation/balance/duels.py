"""The heroes on whom options are tried, each with opponents of their own size."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from rules.simulation.balance.bench import Bench, Foes, Match, Runner, Trial, play, play_all
from rules.world.character import Template

MOST_TESTERS = 10
MOST_OPPONENTS = 10
GLANCE = range(10_000, 10_006)
GROUPS = 2, 3
FIGHTS_APART = 100_000


class Tester(NamedTuple):
    hero: Template
    first_fight: int
    """Each tester has dice of their own, or the luck that they shared would pass for evidence."""
    opponents: Sequence[Foes]
    """One foe, and a group: whichever make the closest fights, in which an option shows most."""


def varied_heroes(bench: Bench) -> list[Template]:
    """The game's specialists, then the party."""
    return [*bench.builds.specialists(), *bench.heroes.values()][:MOST_TESTERS]


def testers(run: Runner, bench: Bench, heroes: Sequence[Template]) -> list[Tester]:
    def edges(hero: Template, candidates: Sequence[Foes]) -> list[float]:
        glances = play_all(run, bench, [Match([hero], foes) for foes in candidates], GLANCE)
        return [fmean(one.edge for one in trials) for trials in glances]

    def closest(candidates: Sequence[Foes], results: list[float]) -> Foes:
        return candidates[results.index(min(results, key=abs))]

    chosen = []
    for n, hero in enumerate(heroes, 1):
        singles = [[(foe, 1)] for foe in list(bench.foes.values())[:MOST_OPPONENTS] or [hero]]
        alone = edges(hero, singles)
        [(weakest, _)] = singles[alone.index(max(alone))]
        groups = [[(weakest, count)] for count in GROUPS]
        opponents = [closest(singles, alone), closest(groups, edges(hero, groups))]
        chosen.append(Tester(hero, n * FIGHTS_APART, opponents))
    return chosen


def try_builds(
    run: Runner, bench: Bench, builds: Sequence[tuple[Tester, Template]], fights: range
) -> list[list[Trial]]:
    """Each build against its tester's opponents, in turn."""
    return run(_try_build, bench, [(tester, build, fights) for tester, build in builds])


def _try_build(bench: Bench, tester: Tester, build: Template, fights: range) -> list[Trial]:
    own = range(tester.first_fight + fights.start, tester.first_fight + fights.stop)
    shares = ((foes, own[n :: len(tester.opponents)]) for n, foes in enumerate(tester.opponents))
    return [trial for foes, numbers in shares for trial in play(bench, [build], foes, numbers)]
