"""A whole report on one version of the rules, or on two."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from statistics import fmean

from rules.core.phrase import Text
from rules.simulation.balance.bench import Bench, Match, Runner, run_here
from rules.simulation.balance.duels import testers, varied_heroes
from rules.simulation.balance.encounters import (
    Counts,
    Encounter,
    encounter_findings,
    label_of,
    play_encounters,
    size_encounters,
)
from rules.simulation.balance.findings import Fault, Finding
from rules.simulation.balance.levels import Level, level_findings, play_levels
from rules.simulation.balance.options import (
    MOST_CHOICES,
    ChoiceResult,
    choice_count,
    hardship_findings,
    judge_choice,
)
from rules.simulation.balance.roll_odds import RollOdds, odds_of_rolls
from rules.simulation.balance.toughness import Toughness, find_toughest
from rules.world.character import Template

MOST_HEROES = 8
RANDOM_PARTY = 4


@dataclass(frozen=True)
class VersionReport:
    """What is known so far of one version."""

    rolls: Mapping[str, tuple[Text, dict[str, RollOdds]]] = field(default_factory=dict)
    """Each hero's name and rolls."""
    encounters: Mapping[str, Encounter] = field(default_factory=dict)
    levels: Mapping[int, Level] = field(default_factory=dict)
    toughness: Toughness | None = None
    choices: Sequence[ChoiceResult] = ()
    findings: Sequence[Finding] = ()


@dataclass(frozen=True)
class Report:
    versions: tuple[VersionReport, ...]
    progress: float = 0
    """From 0 to 1."""
    has_levels: bool = True
    level_foes: Text = ""
    """Whom the party meets at every level."""
    heroes_left_out: int = 0
    choices_left_out: int = 0

    def with_results(self, version: int, findings: Sequence[Finding] = (), **results: object) -> "Report":
        old = self.versions[version]
        in_order = sorted([*old.findings, *findings], key=lambda one: list(Fault).index(one.fault))
        new = replace(old, findings=in_order, **results)  # type: ignore[arg-type]
        return replace(self, versions=(*self.versions[:version], new, *self.versions[version + 1 :]))


def _party(bench: Bench) -> dict[str, Template]:
    """Random heroes stand in for a party that is missing."""
    if bench.heroes:
        return dict(islice(bench.heroes.items(), MOST_HEROES))
    return {str(n): bench.builds.random_hero(n).but(name=f"#{n + 1}") for n in range(RANDOM_PARTY)}


def report_in_steps(benches: Sequence[Bench], run: Runner = run_here) -> Iterator[Report]:
    """The report as it grows, the quickest parts first. Every version meets the same fights and dice."""
    left_out = max(0, len(benches[0].heroes) - MOST_HEROES)
    benches = [replace(one, heroes=run(_party, one, [()])[0]) for one in benches]
    report = Report(
        (VersionReport(),) * len(benches), has_levels=benches[0].builds.has_levels, heroes_left_out=left_out
    )
    for n, bench in enumerate(benches):
        has_fights = bench.game.has_fights(bench.settings)
        foe = next(iter(bench.foes.values()), None) if has_fights else None
        odds = run(odds_of_rolls, bench, [(hero, foe) for hero in bench.heroes.values()])
        pairs = zip(bench.heroes.items(), odds, strict=True)
        report = report.with_results(n, rolls={key: (hero.name, rolls) for (key, hero), rolls in pairs})
    fighting = {n: one for n, one in enumerate(benches) if one.game.has_fights(one.settings)}
    choices = {n: run(choice_count, bench, [()])[0] for n, bench in fighting.items()}
    report = replace(report, choices_left_out=max([MOST_CHOICES, *choices.values()]) - MOST_CHOICES)
    choices = {n: min(count, MOST_CHOICES) for n, count in choices.items()}
    steps = 2 + sum(4 + count for count in choices.values())
    yield replace(report, progress=1 / steps)
    for done, report in enumerate(_fights(run, fighting, choices, report), 2):  # noqa: B020
        yield replace(report, progress=done / steps)
    yield replace(report, progress=1)


def _fights(
    run: Runner, benches: Mapping[int, Bench], choices: Mapping[int, int], report: Report
) -> Iterator[Report]:
    sized: dict[str, Counts] = {}
    for bench in benches.values():
        new = {key: foe for key, foe in bench.foes.items() if key not in sized or key in bench.usual_fight}
        sized = size_encounters(run, replace(bench, foes=new)) | sized if new.keys() - sized.keys() else sized
    for n, bench in benches.items():
        encounters = play_encounters(run, bench, sized)
        yield (report := report.with_results(n, list(encounter_findings(encounters)), encounters=encounters))
    hardest = _hardest([report.versions[n].encounters for n in benches])
    for n, bench in benches.items():
        foes = [] if hardest is None else [(bench.foes[key], count) for key, count in sized[hardest].items()]
        levels = play_levels(run, bench, foes)
        report = replace(report, level_foes=label_of(Match([], foes)))
        yield (report := report.with_results(n, list(level_findings(levels)), levels=levels))
    for n, bench in benches.items():
        [heroes] = run(varied_heroes, bench, [()])
        toughness = find_toughest(run, bench, heroes, choices[n])
        yield (report := report.with_results(n, toughness.findings if toughness else [], toughness=toughness))
        matched = testers(run, bench, heroes)
        yield (report := report.with_results(n, list(hardship_findings(run, bench, matched))))
        for number in range(choices[n]):
            result = judge_choice(run, bench, number, matched)
            judged = [*report.versions[n].choices, result]
            yield (report := report.with_results(n, result.findings, choices=judged))


def _hardest(versions: Sequence[Mapping[str, Encounter]]) -> str | None:
    """Of the encounters that every version has."""
    shared = [key for key in (versions[0] if versions else ()) if all(key in one for one in versions)]
    return min(shared, key=lambda key: fmean(one.edge for one in versions[0][key].trials), default=None)


def full_report(*benches: Bench) -> Report:
    *_, report = report_in_steps(benches)
    return report
