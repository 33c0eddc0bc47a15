"""The party against each foe of the bestiary: how long fights last, and what they cost."""

from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import NamedTuple

from rules.core.phrase import Text, msg
from rules.simulation.balance.bench import Bench, Match, Runner, Trial, play_all
from rules.simulation.balance.estimates import estimate
from rules.simulation.balance.findings import Fault, Finding, found

USUAL = ""
"""The key of the usual fight, beside those of the foes."""
COUNTS = 1, 2, 3, 4, 6, 8, 12
GLANCE = range(10_000, 10_008)
"""Other dice than those of the figures, which choosing the count would bias."""
REAL_HARM = 0.4
"""A fight is a real one when the party loses this share of its health."""
FIGHTS, FEWEST_FIGHTS, MOST_FIGHTS = 1000, 12, 150
"""In all, and for each encounter."""

SHORT, USUAL_SHORT = 2.5, 3
"""The mean number of rounds under which a fight ends before anyone can react. The usual one needs more."""
MANY_STALLS = 0.1

Counts = Mapping[str, int]


class Encounter(NamedTuple):
    label: Text
    trials: list[Trial]


def size_encounters(run: Runner, bench: Bench) -> dict[str, Counts]:
    """The usual fight, and for each foe the fewest that make a real fight."""
    party, counts, too_easy = list(bench.heroes.values()), dict[str, int](), list(bench.foes)
    for count in COUNTS:
        counts |= dict.fromkeys(too_easy, count)
        glances = play_all(run, bench, [Match(party, [(bench.foes[key], count)]) for key in too_easy], GLANCE)
        too_easy = [
            key
            for key, trials in zip(too_easy, glances, strict=True)
            if fmean(max(one.harm, one.stalled) for one in trials) < REAL_HARM
        ]
    usual = {USUAL: bench.usual_fight} if bench.usual_foes else {}
    return usual | {key: {key: count} for key, count in counts.items()}


def play_encounters(run: Runner, bench: Bench, sized: Mapping[str, Counts]) -> dict[str, Encounter]:
    """Those whose foes this version of the rules has."""
    fights = range(max(FEWEST_FIGHTS, min(MOST_FIGHTS, FIGHTS // max(1, len(sized)))))
    matches = {
        key: Match(list(bench.heroes.values()), [(bench.foes[foe], count) for foe, count in counts.items()])
        for key, counts in sized.items()
        if counts.keys() <= bench.foes.keys()
    }
    results = play_all(run, bench, list(matches.values()), fights)
    return {
        key: Encounter(label_of(match), trials)
        for (key, match), trials in zip(matches.items(), results, strict=True)
    }


def label_of(match: Match) -> Text:
    groups = tuple(msg("workbench.counted", name=foe.name, count=count) for foe, count in match.foes)
    return msg("workbench.list", names=groups)


def encounter_findings(encounters: Mapping[str, Encounter]) -> Iterator[Finding]:
    for key, (label, trials) in encounters.items():
        rounds, stalls = estimate(one.rounds for one in trials), estimate(one.stalled for one in trials)
        if stalls.is_above(MANY_STALLS):
            yield found(Fault.STALLS, key, foes=label, share=stalls.mean)
        # A crowd that is too weak to matter may well fall at once.
        matters = key == USUAL or fmean(one.harm for one in trials) > REAL_HARM / 2
        if matters and rounds.is_below(USUAL_SHORT if key == USUAL else SHORT):
            yield found(Fault.ENDS_AT_ONCE, key, foes=label, count=round(rounds.mean, 1))
    dear_wins = [one for _, trials in encounters.values() for one in trials if one.won and one.fall]
    if len(dear_wins) > 1:
        lasting = estimate(one.death or one.maiming for one in dear_wins)
        if lasting.is_above(1 / 2):
            yield found(Fault.LASTING_HARM, share=lasting.mean)
