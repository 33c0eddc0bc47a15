"""The search for a legal new hero who cannot be hurt."""

from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple

from rules.core.phrase import Text, msg
from rules.engine.context import AnyContext
from rules.engine.tactics import Careless, Tactics, Turn
from rules.simulation.balance.bench import Bench, Runner, Trial, play
from rules.simulation.balance.estimates import estimate
from rules.simulation.balance.findings import Fault, Finding, found
from rules.simulation.balance.options import MOST_CHOICES, MOST_OPTIONS
from rules.world.character import Role, Template

MOST_FOES = 12
GLANCE, FIGHTS = range(10_000, 10_008), range(20)
PASSES = 2
"""A second pass over the choices finds the pieces that add up."""
UNHURT = 1 / 100
"""The share of their health that such a hero loses in a round, at most."""
DANGEROUS = 1 / 20
"""A foe counts if the party's heroes lose this much to it."""


class _Idle(Tactics):
    """Takes blows, and strikes none."""

    def action(self, ctx: AnyContext, turn: Turn) -> None:
        return None


_BLOWS = _Idle(), Careless()
"""Foes make their usual attack: a hero whom only a stranglehold can hurt is still too tough."""


class Endurance(NamedTuple):
    """The share of health lost each round to one foe."""

    foe: Text
    usual: float
    toughest: float


class Toughness(NamedTuple):
    hero: tuple[Text, ...]
    """Their scores, and what they chose."""
    against: dict[str, Endurance]
    findings: list[Finding]


class _Build(NamedTuple):
    hero: Template
    taken: tuple[tuple[int, str], ...] = ()
    """The number of each choice, and the key of its option."""


def _rate(trials: Sequence[Trial]) -> float:
    return fmean(one.harm for one in trials) / fmean(one.rounds for one in trials)


def _rates(run: Runner, bench: Bench, pairs: Sequence[tuple[Template, Template]]) -> list[float]:
    return list(map(_rate, run(play, bench, [([hero], [(foe, 1)], GLANCE, *_BLOWS) for hero, foe in pairs])))


def _bare(bench: Bench, heroes: Sequence[Template]) -> list[Template]:
    """The legal ones, with their whole budget left for protection."""
    bare = []
    for hero in heroes:
        for choice in bench.builds.choices()[:MOST_CHOICES]:
            hero = hero if bench.violations(cleared := choice.clear(hero)) else cleared
        bare += [] if bench.violations(hero) else [hero]
    return bare


def _additions(bench: Bench, build: _Build, number: int, *, protects: bool) -> list[_Build]:
    """The legal ways to take one more of a choice's options, the dearest first."""
    choice = bench.builds.choices()[number]
    options = list(choice.options.items())[:MOST_OPTIONS] if choice.protects == protects else []
    builds = (
        _Build(one.add(build.hero), (*build.taken, (number, key)))
        for key, one in sorted(options, key=lambda pair: -pair[1].price)
        if (number, key) not in build.taken and (protects or one.is_for_fights)
    )
    return [one for one in builds if not bench.violations(one.hero)]


def _on_others(bench: Bench, build: _Build, heroes: Sequence[Template]) -> list[_Build]:
    """The same protections may do more for a hero who was not the hardiest without them."""
    choices = bench.builds.choices()
    for number, key in build.taken:
        heroes = [choices[number].options[key].add(hero) for hero in heroes]
    return [_Build(hero, build.taken) for hero in heroes if not bench.violations(hero)]


def _protections(bench: Bench, build: _Build, number: int) -> list[_Build]:
    return _additions(bench, build, number, protects=True)


def _finished(bench: Bench, build: _Build, choices: int) -> tuple[Template, tuple[Text, ...]]:
    """With a weapon, if what is left of the budget allows one. Also returns the hero's description."""
    for number in range(choices):
        armed = _additions(bench, build, number, protects=False)
        build = next((one for one in armed if len(one.hero.items) > len(build.hero.items)), build)
    character = build.hero.to_character("", "?", Role.HERO)
    names = (
        *bench.game.summary(character, bench.settings),
        *(item.name for item in character.items.values()),
    )
    return build.hero, names


def find_toughest(run: Runner, bench: Bench, heroes: Sequence[Template], choices: int) -> Toughness | None:
    """A greedy search: the hardiest of the heroes takes whatever protects them most, piece by piece."""
    [bare] = run(_bare, bench, [(heroes,)])
    foes = dict(list(bench.foes.items())[:MOST_FOES])
    if not (bare and foes):
        return None
    party = list(bench.heroes.values())
    usual = {key: median(_rates(run, bench, [(hero, foe) for hero in party])) for key, foe in foes.items()}
    # A foe above the average, against whom each further piece still shows.
    strong = foes[sorted(usual, key=usual.__getitem__)[2 * len(usual) // 3]]

    def hardiest(builds: Sequence[_Build]) -> _Build:
        rates = _rates(run, bench, [(one.hero, strong) for one in builds])
        return builds[rates.index(min(rates))]

    build = hardiest([_Build(hero) for hero in bare])
    for number in [*range(choices)] * PASSES:
        if additions := run(_protections, bench, [(build, number)])[0]:
            build = hardiest([build, *additions])
    build = hardiest([build, *run(_on_others, bench, [(build, bare)])[0]])
    [(hero, names)] = run(_finished, bench, [(build, choices)])
    blows = run(play, bench, [([hero], [(foe, 1)], FIGHTS, *_BLOWS) for foe in foes.values()])
    results = dict(zip(foes, blows, strict=True))
    against = {key: Endurance(foes[key].name, usual[key], _rate(results[key])) for key in foes}
    harmless = tuple(
        foes[key].name
        for key, trials in results.items()
        if usual[key] >= DANGEROUS
        and estimate(one.harm for one in trials).is_below(UNHURT * fmean(one.rounds for one in trials))
    )
    description = msg("workbench.list", names=names)
    findings = [found(Fault.UNHURT, hero=description, foes=harmless)] if harmless else []
    return Toughness(names, against, [*findings, *_mirror_findings(run, bench, hero, description)])


def _mirror_findings(run: Runner, bench: Bench, hero: Template, description: Text) -> Iterator[Finding]:
    duels = [([hero], [(hero, 1)], range(n, n + 1), Careless(), Careless()) for n in FIGHTS]
    trials = [trial for [trial] in run(play, bench, duels)]
    if (stalls := estimate(one.stalled for one in trials)).is_above(1 / 2):
        yield found(Fault.DUEL_STALLS, hero=description, share=stalls.mean)
