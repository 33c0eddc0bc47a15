"""Checks, saves, contests and help, filled in from the sheet."""

from dataclasses import replace
from typing import Self

from rules.character import Modifier
from rules.phrase import say
from rules.play.action import Deed
from rules.play.facts import Check
from rules.play.questions import Option
from rules.runeterra.aims import Challenge
from rules.runeterra.effort import Edges, Effort, spend_help, throw
from rules.runeterra.lists import Stat
from rules.runeterra.settings import RuneterraTable
from rules.runeterra.sheet import Fighter

DIFFICULTIES = (5, 10, 15, 20, 25, 30)


class Trial(Effort):
    dc: int | None = None
    dc_hidden: bool = False

    @property
    def hidden(self) -> tuple[str, ...]:
        return ("dc",) if self.dc_hidden else ()

    def blind(self) -> Self:
        return self.but(dc=None) if self.dc_hidden else self


class MakeCheck(Trial):
    tag = "runeterra.make_check"

    aptitude: str

    def run(self, table: RuneterraTable) -> None:
        check = self.aptitude_check(table, self.aptitude, self.dc)
        throw(table.attempt(self.actor, check.but(hidden=self.hidden)))
        spend_help(table, self.actor)


class MakeSave(Trial):
    tag = "runeterra.make_save"

    stat: Stat
    against_spell: bool = False

    def save(self, table: RuneterraTable) -> Check:
        rules, title = table.settings, say("runeterra.save_title", stat=self.stat.short)
        bonus = table.sheet(self.actor, Fighter).save_bonus(self.stat, rules)
        must_exceed = self.against_spell and rules.must_exceed
        check = self.check(table, title, bonus, Edges(), self.dc, must_exceed=must_exceed)
        strict = [Modifier(label=say("runeterra.must_exceed"))] if must_exceed else []
        return check.but(hidden=self.hidden, modifiers=(*check.modifiers, *strict))

    def run(self, table: RuneterraTable) -> None:
        throw(table.attempt(self.actor, self.save(table)), defensive=True)


class Contest(Effort):
    """The rival rolls on their own screen, and keeps a tie."""

    tag = "runeterra.contest"

    aptitude: str
    rival: str
    rival_aptitude: str

    def run(self, table: RuneterraTable) -> None:
        rival = table.character(self.rival)
        own = self.aptitude_check(table, self.aptitude, None)
        theirs = MakeCheck(actor=rival.id, aptitude=self.rival_aptitude).aptitude_check(
            table, self.rival_aptitude, 0
        )
        check = own.but(
            title=say("runeterra.contest.title", own=own.title, who=rival.who, theirs=theirs.title),
            roll=Challenge.model_validate({"own": own.roll, "rival": theirs.roll}),
            judged=not rival.defence_hidden,
        )
        attempt = table.attempt(self.actor, check)
        challenge = attempt.roll(Challenge)
        opening = throw(
            replace(attempt, check=attempt.check.but(judged=False)), challenge.own, defensive=True
        )
        wins = "critical" in opening.events
        if reply := challenge.reply_to(opening):
            wins = (
                "success" not in throw(table.attempt(rival.id, theirs.but(roll=reply)), defensive=True).events
            )
            spend_help(table, rival.id)
        spend_help(table, self.actor)
        table.tell(say("runeterra.contest.won", who=table.who(self.actor if wins else rival.id)))


class AskForHelp(Deed):
    """Help gives advantage on the next check or attack."""

    tag = "runeterra.ask_for_help"

    helper: str

    def run(self, table: RuneterraTable) -> None:
        who, helper = table.who(self.actor), table.who(self.helper)
        options = (
            Option(key="helps", label=say("runeterra.help.yes"), details=(say("runeterra.help.effect"),)),
            Option(key="declines", label=say("runeterra.help.no")),
        )
        answer = table.choose(self.helper, say("runeterra.ask.help", who=who, helper=helper), options)
        table.tell(say(f"runeterra.help.{answer}", who=who, helper=helper))
        if answer == "helps":
            table.change_sheet(self.actor, helped=True)
