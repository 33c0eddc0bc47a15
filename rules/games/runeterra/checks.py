"""Checks, saves, contests and help, filled in from the sheet."""

from dataclasses import replace
from typing import Self

from rules.actions.turns import can_act
from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.engine.action import CharacterAction
from rules.engine.facts import Check
from rules.engine.questions import Option
from rules.games.runeterra.lists import Stat
from rules.games.runeterra.play_rolls import Challenge
from rules.games.runeterra.roll_options import AdvantageSources, RollAction, spend_help, throw
from rules.games.runeterra.settings import RuneterraContext
from rules.games.runeterra.sheet import Fighter
from rules.world.character import Modifier

DIFFICULTIES = (5, 10, 15, 20, 25, 30)


class CheckAction(RollAction):
    dc: int | None = None
    dc_hidden: bool = False

    @property
    def hidden(self) -> tuple[str, ...]:
        return ("dc",) if self.dc_hidden else ()

    def blind(self) -> Self:
        return self.but(dc=None) if self.dc_hidden else self


class MakeCheck(CheckAction):
    tag = "runeterra.make_check"

    aptitude: str

    def run(self, ctx: RuneterraContext) -> None:
        check = self.aptitude_check(ctx, self.aptitude, self.dc)
        throw(ctx.attempt(self.actor, check.but(hidden=self.hidden)))
        spend_help(ctx, self.actor)


class MakeSave(CheckAction):
    tag = "runeterra.make_save"

    stat: Stat
    against_spell: bool = False

    def save(self, ctx: RuneterraContext) -> Check:
        rules, title = ctx.settings, msg("runeterra.save_title", stat=self.stat.short)
        bonus = ctx.sheet(self.actor, Fighter).save_bonus(self.stat, rules)
        must_exceed = self.against_spell and rules.must_exceed
        check = self.check(ctx, title, bonus, AdvantageSources(), self.dc, must_exceed=must_exceed)
        strict = [Modifier(label=msg("runeterra.must_exceed"))] if must_exceed else []
        return check.but(hidden=self.hidden, modifiers=(*check.modifiers, *strict))

    def run(self, ctx: RuneterraContext) -> None:
        throw(ctx.attempt(self.actor, self.save(ctx)), defensive=True)


class Contest(RollAction):
    """An opposed check. The rival rolls on their own screen, and wins ties."""

    tag = "runeterra.contest"

    aptitude: str
    rival: str
    rival_aptitude: str

    def run(self, ctx: RuneterraContext) -> None:
        rival = ctx.character(self.rival)
        own = self.aptitude_check(ctx, self.aptitude, None)
        theirs = MakeCheck(actor=rival.id, aptitude=self.rival_aptitude).aptitude_check(
            ctx, self.rival_aptitude, 0
        )
        check = own.but(
            title=msg("runeterra.contest.title", own=own.title, who=rival.who, theirs=theirs.title),
            roll=Challenge.model_validate({"own": own.roll, "rival": theirs.roll}),
            judged=not rival.defence_hidden,
        )
        attempt = ctx.attempt(self.actor, check)
        challenge = attempt.roll(Challenge)
        opening = throw(
            replace(attempt, check=attempt.check.but(judged=False)), challenge.own, defensive=True
        )
        wins = "critical" in opening.events
        if reply := challenge.reply_to(opening):
            wins = (
                "success" not in throw(ctx.attempt(rival.id, theirs.but(roll=reply)), defensive=True).events
            )
            spend_help(ctx, rival.id)
        spend_help(ctx, self.actor)
        ctx.log(msg("runeterra.contest.won", who=ctx.who(self.actor if wins else rival.id)))


class AskForHelp(CharacterAction):
    """Help gives advantage on the next check or attack. In a fight, it takes the helper's coming turn."""

    tag = "runeterra.ask_for_help"

    helper: str

    def run(self, ctx: RuneterraContext) -> None:
        who, helper = ctx.who(self.actor), ctx.who(self.helper)
        fight = ctx.world.fight if ctx.settings.help_takes_turn else None
        slot = fight and fight.places.get(self.helper)
        if fight and slot and (slot.acted_in >= fight.marker.round or not can_act(ctx, self.helper)):
            raise Refusal(
                "runeterra.no_turn_to_help", "{who} has no turn left to give this round.", who=helper
            )
        details = msg("runeterra.help.effect"), *([msg("runeterra.help.price")] if slot else [])
        options = (
            Option(key="helps", label=msg("runeterra.help.yes"), details=details),
            Option(key="declines", label=msg("runeterra.help.no")),
        )
        answer = ctx.choose(self.helper, msg("runeterra.ask.help", who=who, helper=helper), options)
        ctx.log(msg(f"runeterra.help.{answer}", who=who, helper=helper))
        if answer == "helps":
            ctx.change_sheet(self.actor, helped=True)
            if fight and slot:
                ctx.set_fight(fight.placed(self.helper, slot.but(acted_in=fight.marker.round)))
