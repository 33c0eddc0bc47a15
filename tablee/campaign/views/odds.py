"""The odds of a check, as one seat may see them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.core.phrase import Phrase, Text
from rules.core.refusal import Refusal
from rules.dice.odds import Odds
from rules.dice.roll import Roll
from rules.engine.action import Action
from rules.engine.context import AnyContext
from rules.engine.dry_run import check_of, dry_context
from rules.engine.facts import Check
from rules.world.character import Modifier
from tablee.campaign.views.caches import cache_per_campaign
from tablee.records.state import State


class Bar(NamedTuple):
    value: int
    chance: float
    marked: float
    """The part of `chance` in which the first event happens."""


@dataclass(frozen=True)
class OddsView:
    system: str
    title: Text
    modifiers: tuple[Modifier, ...]
    goal: int | None
    goal_text: Phrase | None
    events: dict[str, Fraction]
    """Empty when the reader may not know what succeeds."""
    event_labels: Mapping[str, Text]
    bars: tuple[Bar, ...]
    mean: float
    variants: tuple[tuple[Phrase, Fraction], ...]
    """What each option adds to the chance of the first event."""
    remarks: tuple[Phrase, ...]
    is_hidden: bool
    is_feared: bool
    refusal: Refusal | None = None
    """Why there are no figures, for dice that can be rolled but whose odds cannot be computed."""


class _Statistics(NamedTuple):
    events: dict[str, Fraction]
    bars: tuple[Bar, ...] = ()
    mean: float = 0
    variants: tuple[tuple[Phrase, Fraction], ...] = ()
    remarks: tuple[Phrase, ...] = ()
    refusal: Refusal | None = None


@cache_per_campaign(2)
def _odds(roll: Roll) -> Odds:
    """The cache is small because the odds of a free expression can take megabytes."""
    return roll.odds()


@cache_per_campaign(128)
def _events(roll: Roll) -> dict[str, Fraction]:
    return _odds(roll).events


@cache_per_campaign(32)
def _statistics(roll: Roll) -> _Statistics:
    try:
        odds = _odds(roll)
    except Refusal as refusal:
        return _Statistics(events={}, refusal=refusal.with_traceback(None))
    bars = tuple(
        Bar(value, float(p), float(odds.marked.get(value, 0))) for value, p in odds.distribution.items()
    )
    first = next(iter(odds.events), None)
    variants = [
        (label, _events(other)[first] - odds.events[first]) for label, other in roll.variants() if first
    ]
    return _Statistics(odds.events, bars, odds.mean, tuple(variants), tuple(roll.remarks()))


@cache_per_campaign(128)
def _chance(roll: Roll) -> float | None:
    """A refusal is remembered too: it comes only after all the work that is allowed."""
    try:
        return next((float(chance) for chance in _events(roll).values()), None)
    except Refusal:
        return None


def chance_of(check: Check) -> float | None:
    return _chance(check.roll) if check.judged else None


def goal_of(check: Check, *, is_gm: bool) -> int | None:
    known = check.judged and (is_gm or check.goal_known)
    return check.roll.arguments[check.roll.goal] if known and check.roll.goal else None


def goal_text_of(check: Check, *, is_gm: bool) -> Phrase | None:
    goal = goal_of(check, is_gm=is_gm)
    return None if goal is None else check.roll.goal_phrase(goal)


def odds_view(check: Check, *, is_gm: bool) -> OddsView:
    roll = check.roll if is_gm else check.roll.blind(check.hidden)
    events, bars, mean, variants, remarks, refusal = _statistics(roll)
    known = check.judged and (is_gm or check.goal_known)
    return OddsView(
        system=roll.tag.partition(".")[0],
        title=check.title,
        modifiers=check.modifiers,
        goal=goal_of(check, is_gm=is_gm),
        goal_text=goal_text_of(check, is_gm=is_gm),
        events=events if known else {},
        event_labels=roll.event_labels if known else {},
        bars=bars if known else tuple(bar._replace(marked=0) for bar in bars),
        mean=mean,
        variants=variants if known else (),
        remarks=remarks if known else (),
        is_hidden=check.judged and not known,
        is_feared=roll.is_feared,
        refusal=refusal,
    )


def dry_run(state: State) -> AnyContext:
    """A context for querying the rules, or for running an action up to its first roll or question."""
    return dry_context(state.game, state.world)


def first_check(state: State, action: Action) -> Check | None:
    """The action's first roll, found by a dry run so that the odds shown match the real roll."""
    return check_of(dry_run(state), action)
