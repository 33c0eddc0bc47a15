"""Options that are always best, or never worth taking, in a fight.

A few fights with each option suggest which ones beat which. Since the best of many noisy figures flatters,
each suspicion is then tried again with new dice, and only that second trial can make a finding.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from rules.core.phrase import Text, msg
from rules.simulation.balance.bench import Bench, Runner, Trial
from rules.simulation.balance.duels import Tester, try_builds
from rules.simulation.balance.estimates import Estimate, difference, estimate
from rules.simulation.balance.findings import Fault, Finding, found
from rules.simulation.balance.roll_odds import odds_of_rolls
from rules.world.character import Template

NOTHING = ""
"""The key of taking none of the options."""
MOST_CHOICES, MOST_OPTIONS = 8, 40
FIRST_LOOK, SECOND_LOOK = 2, 12
"""The fights of each hero with each option, before and after those that change nothing are set aside."""
RETRIAL, MOST_RETRIALS = 24, 4
MOST_SUSPECTS = 8
MOST_RIVALS = 3
MANY_HEROES = 5
"""An option that suits one hero is still at fault if it fails this many, and two thirds of all."""
REFINEMENTS = 12
WORTHWHILE = 0.02
"""The smallest edge that matters."""


class Candidate(NamedTuple):
    """An option, as taken by each hero who legally can."""

    label: Text
    builds: Mapping[int, Template]
    price: int = 0
    family: object = None
    is_for_fights: bool = True
    upkeep: float = 0

    def is_dearer_than(self, other: "Candidate") -> bool:
        return self.price > other.price or self.upkeep > other.upkeep


class OptionScore(NamedTuple):
    label: Text
    gain: Estimate
    """The edge that it gives over the average option, to the heroes who can take it."""


class ChoiceResult(NamedTuple):
    label: Text
    scores: dict[str, OptionScore]
    no_effect: tuple[Text, ...]
    """The options that changed no fight."""
    untried: int
    findings: list[Finding]


def choice_count(bench: Bench) -> int:
    return len(bench.builds.choices())


def candidates_of(
    bench: Bench, number: int, heroes: Sequence[Template]
) -> tuple[Text, dict[str, Candidate], int]:
    """The choice's label, its first options, and how many it has in all."""
    choice = bench.builds.choices()[number]
    cleared = [choice.clear(hero) for hero in heroes]
    excused = [bench.violations(hero) for hero in heroes]

    def legal(builds: Sequence[Template]) -> dict[int, Template]:
        return {n: build for n, build in enumerate(builds) if bench.violations(build) <= excused[n]}

    candidates = {NOTHING: Candidate(msg("workbench.nothing"), legal(cleared))}
    for key, one in list(choice.options.items())[:MOST_OPTIONS]:
        builds = legal([one.add(hero) for hero in cleared])
        candidates[key] = Candidate(one.label, builds, one.price, one.family, one.is_for_fights, one.upkeep)
    return choice.label, {key: one for key, one in candidates.items() if one.builds}, len(choice.options)


def has_a_drawback(bench: Bench, build: Template, other: Template) -> bool:
    """Whether one of the hero's rolls is worse than with the other option, as in heavy armour."""
    ours, theirs = odds_of_rolls(bench, build, None), odds_of_rolls(bench, other, None)
    return any((ours[key].chance or 0) < (theirs[key].chance or 0) for key in ours.keys() & theirs.keys())


def judge_choice(run: Runner, bench: Bench, number: int, testers: Sequence[Tester]) -> ChoiceResult:
    [(label, candidates, total)] = run(candidates_of, bench, [(number, [one.hero for one in testers])])
    study = _Study(run, bench, testers, candidates)
    no_effect = study.first_look()
    untried = max(0, total - MOST_OPTIONS)
    return ChoiceResult(label, study.scores(), no_effect, untried, list(study.findings(label)))


class _Study:
    def __init__(
        self, run: Runner, bench: Bench, testers: Sequence[Tester], candidates: dict[str, Candidate]
    ) -> None:
        self._run, self._bench, self._testers, self._candidates = run, bench, testers, candidates
        self._edges: dict[str, dict[int, list[float]]] = {}
        self._retrials: dict[tuple[str, int, int], list[float]] = {}

    def _play(self, cells: Sequence[tuple[str, int]], fights: range) -> dict[tuple[str, int], list[Trial]]:
        builds = [(self._testers[n], self._candidates[key].builds[n]) for key, n in cells]
        return dict(zip(cells, try_builds(self._run, self._bench, builds, fights), strict=True))

    def _cells(self) -> list[tuple[str, int]]:
        return [(key, n) for key, one in self._candidates.items() for n in one.builds]

    def first_look(self) -> tuple[Text, ...]:
        """Returns the options that it sets aside."""
        first = self._play(self._cells(), range(FIRST_LOOK))
        idle = [
            key
            for key, one in self._candidates.items()
            if not one.is_for_fights and all(first[key, n] == first.get((NOTHING, n)) for n in one.builds)
        ]
        labels = tuple(self._candidates.pop(key).label for key in idle)
        if self._candidates.keys() - {NOTHING}:
            for (key, n), trials in self._play(self._cells(), range(FIRST_LOOK, SECOND_LOOK)).items():
                self._edges.setdefault(key, {})[n] = [one.edge for one in (*first[key, n], *trials)]
        return labels

    def scores(self) -> dict[str, OptionScore]:
        gains = _gains(self._edges)
        best_first = sorted(gains, key=lambda key: -gains[key].mean)
        return {key: OptionScore(self._candidates[key].label, gains[key]) for key in best_first}

    def findings(self, choice: Text) -> Iterator[Finding]:
        ranked, options = list(self.scores()), self._candidates
        if len(ranked) < 2:
            return
        best, *others = ranked
        # The only skill that serves in a fight is not at fault for being the best there.
        is_contested = options[best].is_for_fights or len(set(others) - {NOTHING}) > 0
        if (
            best != NOTHING
            and is_contested
            and all(self._may_beat(best, other) for other in others)
            and all(self._verdict(best, other) is Fault.NEVER_WORTH for other in others[:MOST_RIVALS])
        ):
            yield found(Fault.ALWAYS_BEST, best, choice=choice, option=options[best].label)
            return
        suspects = [
            (key, better)
            for key in reversed(ranked)
            if key != NOTHING and (better := self._likeliest_to_beat(key))
        ]
        for key, better in suspects[:MOST_SUSPECTS]:
            if fault := self._verdict(better, key):
                labels = {"option": options[key].label, "better": options[better].label}
                yield found(fault, key, choice=choice, **labels)

    def _likeliest_to_beat(self, key: str) -> str | None:
        options, edges = self._candidates, self._edges
        gaps = {
            other: _gap(edges[other], edges[key])
            for other in edges
            if other not in (key, NOTHING)
            and options[other].family == options[key].family
            and self._may_beat(other, key, exceptions=1)
        }
        return max(gaps, key=lambda other: gaps[other].mean - gaps[other].error, default=None)

    def _may_beat(self, key: str, other: str, exceptions: int = 0) -> bool:
        """It is no dearer, open to all who can take the other, ahead, and far behind for few heroes."""
        ours, theirs = self._edges[key], self._edges[other]
        if self._candidates[key].is_dearer_than(self._candidates[other]) or theirs.keys() - ours.keys():
            return False
        gap = _gap(ours, theirs)
        far_behind = sum(difference(theirs[n], ours[n]).is_below(0) for n in theirs)
        return gap.mean > gap.error and far_behind <= exceptions

    def _verdict(self, key: str, other: str) -> Fault | None:
        """What new dice say of `other`: `key` must be surely better, with no drawback outside fights."""
        ours, theirs = self._candidates[key].builds, self._candidates[other].builds
        if (gaps := self._confirmed_gaps(key, other)) is None:
            return None
        behind, ahead = (sum(sign * gap > WORTHWHILE for gap in gaps) for sign in (-1, 1))
        if behind > 1 or (behind and ahead < max(MANY_HEROES, 2 / 3 * len(theirs))):
            return None
        if any(self._run(has_a_drawback, self._bench, [(ours[n], theirs[n]) for n in theirs])):
            return None
        return Fault.SELDOM_WORTH if behind else Fault.NEVER_WORTH

    def _confirmed_gaps(self, key: str, other: str) -> list[float] | None:
        """For each hero to whom the choice matters. Those for whom it is unclear fight again."""
        gaps: dict[int, list[float]] = {n: [] for n in self._candidates[other].builds}
        unclear, is_sure = list(gaps), False
        for retrial in range(MOST_RETRIALS):
            self._retry([(one, n) for one in (key, other) for n in unclear], retrial)
            for n in unclear:
                pairs = zip(self._retrials[key, n, retrial], self._retrials[other, n, retrial], strict=True)
                gaps[n] += [first - second for first, second in pairs]
            each = {n: estimate(one) for n, one in gaps.items() if any(one)}
            if not each or sum(one.mean + one.margin < 0 for one in each.values()) > 1:
                return None
            whole = estimate(gap for n in each for gap in gaps[n])
            if whole.mean < max(WORTHWHILE, whole.error):
                return None
            is_sure = is_sure or whole.is_above(0)
            doubtful = [n for n in unclear if n in each and abs(each[n].mean + WORTHWHILE) < each[n].margin]
            unclear = doubtful if is_sure else list(each)
        return [one.mean for one in each.values()] if is_sure else None

    def _retry(self, cells: Sequence[tuple[str, int]], retrial: int) -> None:
        first = SECOND_LOOK + retrial * RETRIAL
        new = [cell for cell in cells if (*cell, retrial) not in self._retrials]
        for cell, trials in self._play(new, range(first, first + RETRIAL)).items():
            self._retrials[*cell, retrial] = [one.edge for one in trials]


def _gap(ours: Mapping[int, list[float]], theirs: Mapping[int, list[float]]) -> Estimate:
    """For the heroes that both have."""
    shared = sorted(ours.keys() & theirs.keys())
    return difference(
        (edge for n in shared for edge in theirs[n]), (edge for n in shared for edge in ours[n])
    )


def _gains(edges: Mapping[str, Mapping[int, list[float]]]) -> dict[str, Estimate]:
    """Over the average option.

    Heroes differ in what they may take, so each is rated on their own options, allowing for what those are
    worth. The heroes' ratings and the options' are refined in turn.
    """
    options_of = Counter(n for heroes in edges.values() for n in heroes)
    choosers = [n for n, count in options_of.items() if count > 1] or list(options_of)
    worth = {key: 0.0 for key, heroes in edges.items() if heroes.keys() & choosers}
    gains: dict[str, Estimate] = {}
    for _ in range(REFINEMENTS if worth else 0):
        usual = {}
        for n in choosers:
            had = ([edge - worth[key] for edge in edges[key][n]] for key in worth if n in edges[key])
            usual[n] = [fmean(fight) for fight in zip(*had, strict=True)]
        gains = {key: _gap(edges[key], usual) for key in worth}
        average = fmean(one.mean for one in gains.values())
        worth = {key: one.mean - average for key, one in gains.items()}
    return gains


def _with_hardships(bench: Bench, heroes: Sequence[Template]) -> list[tuple[Text, list[Template]]]:
    return [(label, [change(hero) for hero in heroes]) for label, change in bench.builds.hardships()]


def hardship_findings(run: Runner, bench: Bench, testers: Sequence[Tester]) -> Iterator[Finding]:
    """States in which every fight goes exactly as it does without them."""

    def outcomes(heroes: Sequence[Template]) -> list[tuple[int, float]]:
        results = try_builds(run, bench, list(zip(testers, heroes, strict=True)), range(SECOND_LOOK))
        return [(one.rounds, one.edge) for trials in results for one in trials]

    heroes = [one.hero for one in testers]
    [hardships] = run(_with_hardships, bench, [(heroes,)])
    usual = outcomes(heroes) if hardships else []
    for label, suffering in hardships:
        if outcomes(suffering) == usual:
            yield found(Fault.NO_HARDSHIP, str(label), state=label)
