"""What every d20 roll goes through: advantage, help, bonuses and corruption crises."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.core.phrase import Text, msg
from rules.core.refusal import gone
from rules.dice.odds import Outcome
from rules.engine.action import CharacterAction
from rules.engine.context import Attempt
from rules.engine.facts import Check
from rules.games.runeterra import rolls
from rules.games.runeterra.conditions import active_conditions
from rules.games.runeterra.corruption import SufferCorruption, risks_crisis
from rules.games.runeterra.lists import Stat
from rules.games.runeterra.rolls import Mode
from rules.games.runeterra.settings import HouseRules, RuneterraContext
from rules.games.runeterra.sheet import Aptitude, Fighter, Parts, sum_of
from rules.world.character import Character, Modifier

NATURALS = ("critical", "fumble")


class AdvantageSources(NamedTuple):
    """The reasons for advantage, and for disadvantage."""

    good: Sequence[Text] = ()
    bad: Sequence[Text] = ()

    def mode(self, rules: HouseRules) -> Mode:
        if rules.modes_cancel:
            return Mode.of(advantage=bool(self.good), disadvantage=bool(self.bad))
        return Mode.of(advantage=len(self.good) > len(self.bad), disadvantage=len(self.bad) > len(self.good))

    def named(self, rules: HouseRules) -> list[Modifier]:
        labels = [
            *([msg("runeterra.edge.good", reasons=tuple(self.good))] if self.good else []),
            *([msg("runeterra.edge.bad", reasons=tuple(self.bad))] if self.bad else []),
        ]
        cancelled = [msg("runeterra.edge.cancelled")] if labels and self.mode(rules) is Mode.NORMAL else []
        return [Modifier(label=label) for label in (*labels, *cancelled)]


def help_given(character: Character) -> list[Text]:
    return [msg("runeterra.field.helped")] if character.sheet_as(Fighter).helped else []


def spend_help(ctx: RuneterraContext, actor: str) -> None:
    if ctx.sheet(actor, Fighter).helped:
        ctx.change_sheet(actor, helped=False)


def aptitude_of(sheet: Fighter, aptitude: Aptitude, rules: HouseRules) -> tuple[Text, Parts]:
    if skill := rules.skills.get(aptitude):
        return skill.name, sheet.skill_bonus(aptitude, skill)
    if aptitude not in tuple(Stat):
        raise gone()
    return Stat(aptitude).label, [sheet.best_of(Stat(aptitude))]


def throw(attempt: Attempt, roll: rolls.Check | None = None, *, defensive: bool = False) -> Outcome:
    """Rolls and reports a d20. A `defensive` roll is secret if the roller's defence is hidden."""
    ctx, thrower = attempt.ctx, attempt.thrower
    assert thrower is not None
    result = (roll or attempt.check.roll).play(attempt.dice)
    naturals = [event for event in NATURALS if event in result.events]
    notes = [] if attempt.check.judged else [msg(f"runeterra.natural.{event}") for event in naturals]
    attempt.report(result, notes, secret=defensive and thrower.defence_hidden)
    if naturals and risks_crisis(thrower, ctx.settings):
        ctx.follow_up(SufferCorruption(hero=thrower.id, crisis=True))
    return result


class RollAction(CharacterAction):
    """The base of every d20 roll, with the options that a player may add."""

    options = ("advantage", "disadvantage", "extra")

    advantage: bool = False
    disadvantage: bool = False
    extra: Modifier | None = None

    def check(
        self,
        ctx: RuneterraContext,
        title: Text,
        bonus: Parts,
        edges: AdvantageSources,
        dc: int | None,
        *,
        kind: type[rolls.Check] = rolls.Check,
        **parameters: Any,
    ) -> Check:
        """Builds the check. With no `dc`, the GM judges the total."""
        granted = [msg("runeterra.edge.granted")]
        edges = AdvantageSources(
            [*edges.good, *(granted if self.advantage else [])],
            [*edges.bad, *(granted if self.disadvantage else [])],
        )
        modifier = sum_of(bonus) + (self.extra.amount or 0 if self.extra else 0)
        roll = kind(dc=dc or 0, modifier=modifier, mode=edges.mode(ctx.settings), **parameters)
        parts = [Modifier(label=label, amount=amount) for label, amount in bonus]
        modifiers = (*parts, *([self.extra] if self.extra else []), *edges.named(ctx.settings))
        return Check(title=title, roll=roll, modifiers=modifiers, judged=dc is not None)

    def aptitude_check(self, ctx: RuneterraContext, aptitude: Aptitude, dc: int | None) -> Check:
        actor, rules = ctx.character(self.actor), ctx.settings
        title, bonus = aptitude_of(actor.sheet_as(Fighter), aptitude, rules)
        edges = AdvantageSources(
            help_given(actor), [one.name for one in active_conditions(actor, rules) if one.hinders_checks]
        )
        return self.check(ctx, title, bonus, edges, dc)
