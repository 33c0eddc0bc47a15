"""An extended test at the table, one round at a time."""

from typing import NamedTuple

from pydantic import Field

from rules.dice.enumeration import chances
from rules.dice.odds import Outcome, outcome
from rules.dice.source import Dice
from rules.dice.throws import Unordered
from rules.model import without
from rules.phrase import Phrase, say
from rules.play.facts import Check
from rules.rolls import Roll
from rules.soulstack.deeds import SkillDeed
from rules.soulstack.endeavour import Endeavour
from rules.soulstack.harm import SoulTable
from rules.soulstack.rolls import (
    CRITICAL_PROGRESS,
    OVERDRIVE,
    PROGRESS_FROM,
    ROLL_COST,
    SIDES,
    Effort,
    Extended,
    Progress,
    in_overdrive,
    is_critical,
)
from rules.soulstack.sheet import Fighter, Task


class _Push(NamedTuple):
    successes: int
    sixes: int
    burnt: bool


def _read_push(faces: tuple[int, ...]) -> _Push:
    return _Push(sum(in_overdrive(face) >= PROGRESS_FROM for face in faces), faces.count(SIDES), 1 in faces)


class Stint(Roll):
    """One round. Its value is the successes gathered so far."""

    tag = "soulstack.stint"
    events = ("progress", "finished", "critical", "fumble", "overdrive_wound")
    goal = "required"
    goal_text = "soulstack.task.goal"

    dice: int
    overdrive: int = 0
    required: int
    successes: int = 0
    had_critical: bool = False

    @property
    def _whole(self) -> Extended:
        return Extended(dice=self.dice, required=self.required, rounds=1)

    @property
    def _start(self) -> Progress:
        return Progress(self.successes, self.had_critical)

    def throw(self, dice: Dice) -> tuple[Effort, bool]:
        """The round's effort, and whether overdrive wounded the body."""
        own = dice.throw(self._whole.effort)
        push = dice.throw(Unordered(self.overdrive, SIDES, _read_push), OVERDRIVE)
        return Effort(own.successes + push.successes, own.sixes + push.sixes, own.fumble), push.burnt

    def judge(self, effort: Effort, burnt: bool) -> Outcome:
        after, critical = self._whole.advance(self._start, effort), is_critical(effort.sixes)
        gathered = self.successes + effort.successes + critical * CRITICAL_PROGRESS
        return outcome(
            after.successes if after else max(gathered, self.required),
            progress=effort.successes > 0,
            finished=after is None,
            critical=critical,
            fumble=effort.fumble,
            overdrive_wound=burnt,
        )

    def play(self, dice: Dice) -> Outcome:
        return self.judge(*self.throw(dice))

    def remarks(self) -> list[Phrase]:
        efforts = chances(lambda dice: self.throw(dice)[0])
        return self._whole.outlook(efforts, self._start, cost=ROLL_COST + self.overdrive)


class Toil(SkillDeed):
    """A round of the test under way in this skill, or the first of a new one."""

    tag = "soulstack.toil"

    required: int = Field(ge=1, le=100)

    def run(self, table: SoulTable) -> None:
        tasks, name = table.sheet(self.actor, Fighter).tasks, table.settings.skill_name(self.skill)
        task = tasks.get(self.skill) or Task(required=self.required)
        geared = task.geared or self.approach.gear
        effort = self.endeavour(table).approached(gear=geared and not task.geared)

        def check(one: Endeavour) -> Check:
            one = one.approached(gear=geared)
            stint = Stint(
                dice=one.test.ordinary,
                overdrive=one.test.overdrive,
                required=task.required,
                successes=task.successes,
                had_critical=task.had_critical,
            )
            title = say("soulstack.task.title", skill=name)
            return Check(title=title, roll=stint, modifiers=tuple(one.dice_named()))

        attempt = effort.begin(table, check)
        thrown, burnt = attempt.roll(Stint).throw(attempt.dice)
        result = attempt.roll(Stint).judge(thrown, burnt)
        task = task.but(
            successes=result.value,
            had_critical=task.had_critical or "critical" in result.events,
            rounds=task.rounds + 1,
            geared=geared,
        )
        done = "finished" in result.events
        table.change_sheet(
            self.actor, tasks=without(tasks, self.skill) if done else tasks | {self.skill: task}
        )
        effort.pay(table, attempt, result, thrown.sixes, [say("soulstack.task.round", number=task.rounds)])
