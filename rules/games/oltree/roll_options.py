"""What every vocation roll goes through: bonuses, the player's choice of dice, and the prowess."""

from typing import Any

from pydantic import Field

from rules.core.model import without
from rules.core.phrase import Phrase, Text, msg
from rules.dice.throws import Die, Mark
from rules.engine.action import CharacterAction
from rules.engine.context import Attempt
from rules.engine.facts import Check
from rules.engine.questions import ChoiceQuestion, Option
from rules.games.oltree.fast_odds import HIGHEST_PROWESS, SIDES
from rules.games.oltree.prowess import NameProwess, greatness_name
from rules.games.oltree.rolls import Reading, Swap, Vocation, worth_choosing
from rules.games.oltree.settings import OltreeContext
from rules.games.oltree.sheet import Calling, Fighter, Patroller
from rules.world.character import Modifier


class RollAction(CharacterAction):
    """The base of every vocation roll, with the options that a player may add."""

    options = ("trades", "forced")

    trades: tuple[str, ...] = ()
    extra: Modifier | None = None
    forced: int = Field(0, ge=0, le=HIGHEST_PROWESS)

    def check(
        self,
        ctx: OltreeContext,
        title: Text,
        calling: Calling,
        *situational: Modifier,
        kind: type[Vocation] = Vocation,
        **parameters: Any,
    ) -> Check:
        sheet = ctx.sheet(self.actor, Fighter)
        label, score = sheet.score(calling)
        bonuses = [*self._advantages(sheet), *situational, *([self.extra] if self.extra else [])]
        if calling is Calling.TRAVELLER and (burden := sheet.burden(ctx.settings)):
            bonuses.append(Modifier(label=msg("oltree.burden"), amount=-burden))
        weak = sheet.is_weak(ctx.settings)
        roll = kind(
            score=score,
            bonus=sum(bonus.amount or 0 for bonus in bonuses),
            constrained=not sheet.has_exaltation,
            weakened=weak,
            forced=self.forced,
            **parameters,
        )
        states = [
            *([msg("oltree.field.constrained")] if sheet.constrained else []),
            *([msg("oltree.field.weakened")] if weak else []),
            *([msg("oltree.forced", die=self.forced)] if self.forced else []),
        ]
        modifiers = (
            Modifier(label=label, amount=score),
            *bonuses,
            *(Modifier(label=state) for state in states),
        )
        return Check(title=title, roll=roll, modifiers=modifiers)

    def _advantages(self, sheet: Fighter) -> list[Modifier]:
        known = sheet.trades if isinstance(sheet, Patroller) else {}
        trades = [trade for key, trade in known.items() if key in self.trades]
        boons = [boon for boon in sheet.boons.values() if not boon.on_armour]
        return [
            *(Modifier(label=trade.name, amount=trade.bonus) for trade in trades),
            *(Modifier(label=boon.name, amount=boon.bonus) for boon in boons),
        ]

    def make(self, ctx: OltreeContext, check: Check) -> Reading:
        """Rolls the check, and queues any prowess as a follow-up."""
        reading = self.throw(ctx, check)
        if prowess := self.prowess(ctx, reading, certain=check.judged):
            ctx.follow_up(prowess)
        return reading

    def throw(self, ctx: OltreeContext, check: Check) -> Reading:
        attempt = ctx.attempt(self.actor, check)
        reading = self._choose_reading(ctx, attempt)
        _drop_unread_die(attempt, reading)
        attempt.report(reading.outcome, _notes(reading, judged=check.judged))
        if boons := ctx.sheet(self.actor, Fighter).boons:
            counted = [modifier.label for modifier in attempt.check.modifiers]
            if spent := [key for key, boon in boons.items() if boon.name in counted and not boon.on_armour]:
                ctx.change_sheet(self.actor, boons=without(boons, *spent))
        return reading

    def prowess(self, ctx: OltreeContext, reading: Reading, *, certain: bool = True) -> NameProwess | None:
        """The prowess earned, if any. `certain` is false when the GM judges the roll."""
        if not (reading.prowess and (reading.success or not certain)):
            return None
        if not ctx.sheet(self.actor, Fighter).earns_prowess(ctx.settings):
            return None
        return NameProwess(actor=self.actor, greatness=reading.prowess, certain=certain)

    def _choose_reading(self, ctx: OltreeContext, attempt: Attempt) -> Reading:
        known = attempt.check.goal_known
        roll = attempt.roll(Vocation)
        readings = worth_choosing(roll.readings(attempt.dice), difficulty_known=known)
        if roll.forced:
            # The die was set, not thrown, but it is part of the total: show it after the mastery die.
            attempt.dice.thrown.insert(1, Die(SIDES, (roll.forced,), role="oltree.die.forced"))
        if len(readings) == 1:
            return readings[0]

        def question() -> ChoiceQuestion:
            return ChoiceQuestion(
                prompt=msg("oltree.ask.reading", who=ctx.who(self.actor), title=attempt.check.title),
                dice=tuple(attempt.dice.thrown),
                options=tuple(_as_option(reading, known=known) for reading in readings),
            )

        swap = ctx.decide(self.actor, readings, readings[0].swap, question)
        return next(reading for reading in readings if reading.swap == swap)


def _as_option(reading: Reading, *, known: bool) -> Option:
    verdict = [msg("event.success" if reading.success else "event.failure")] if known else []
    details = (
        msg("oltree.total", total=reading.total),
        *verdict,
        msg("oltree.quality", quality=reading.quality),
    )
    return Option(
        key=reading.swap,
        label=msg(f"oltree.swap.{reading.swap}"),
        details=(*details, greatness_name(reading.prowess)),
    )


def _notes(reading: Reading, *, judged: bool) -> list[Phrase]:
    notes = [] if reading.swap is Swap.NONE else [msg(f"oltree.swap.{reading.swap}")]
    if reading.success or not judged:
        notes.append(msg("oltree.quality", quality=reading.quality))
    return notes


def _drop_unread_die(attempt: Attempt, reading: Reading) -> None:
    unread = "exaltation" if reading.swap is Swap.NONE else reading.swap
    attempt.mark(f"oltree.die.{unread}", Mark.DROPPED)
