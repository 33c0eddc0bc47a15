"""Vocation rolls at the table: filled in from the sheet, read by the player, and crowned by a prowess."""

from typing import Any, Self

from pydantic import Field

from rules.actions.drawing import ideas
from rules.character import Modifier
from rules.dice.throws import Mark
from rules.model import without
from rules.oltree.chances import HIGHEST_PROWESS
from rules.oltree.rolls import SAVE_DIFFICULTY, ExplodingD8, Reading, Swap, Vocation, worth_choosing
from rules.oltree.settings import HouseRules
from rules.oltree.sheet import IN_DANGER, Boon, Calling, Fighter, Patroller
from rules.phrase import Phrase, Text, say
from rules.play.action import Deed
from rules.play.facts import Check
from rules.play.questions import Blank, Choose, Fill, Option
from rules.play.table import Attempt, Table
from rules.refusal import Refusal

OltreeTable = Table[HouseRules]


class Effort(Deed):
    """What a player may add to any vocation roll."""

    options = ("trades", "forced")

    trades: tuple[str, ...] = ()
    extra: Modifier | None = None
    forced: int = Field(0, ge=0, le=HIGHEST_PROWESS)

    def check(
        self,
        table: OltreeTable,
        title: Text,
        calling: Calling,
        *penalties: Modifier,
        kind: type[Vocation] = Vocation,
        **parameters: Any,
    ) -> Check:
        sheet = table.sheet(self.actor, Fighter)
        label, score = sheet.score(calling)
        bonuses = [*self._advantages(sheet), *penalties, *([self.extra] if self.extra else [])]
        weak = sheet.is_weak(table.settings)
        roll = kind(
            score=score,
            bonus=sum(bonus.amount or 0 for bonus in bonuses),
            constrained=not sheet.has_exaltation,
            weakened=weak,
            forced=self.forced,
            **parameters,
        )
        states = [
            *([say("oltree.field.constrained")] if sheet.constrained else []),
            *([say("oltree.field.weakened")] if weak else []),
            *([say("oltree.forced", die=self.forced)] if self.forced else []),
        ]
        modifiers = (
            Modifier(label=label, amount=score),
            *bonuses,
            *(Modifier(label=state) for state in states),
        )
        return Check(title=title, roll=roll, modifiers=modifiers)

    def _advantages(self, sheet: Fighter) -> list[Modifier]:
        if not isinstance(sheet, Patroller):
            return []
        trades = [trade for key, trade in sheet.trades.items() if key in self.trades]
        boons = [boon for boon in sheet.boons.values() if not boon.on_armour]
        return [
            *(Modifier(label=trade.name, amount=trade.bonus) for trade in trades),
            *(Modifier(label=boon.name, amount=boon.bonus) for boon in boons),
        ]

    def make(self, table: OltreeTable, check: Check) -> Reading:
        attempt = table.attempt(self.actor, check)
        reading = self._choose_reading(table, attempt)
        if table.people.listen:
            _drop_unread_die(attempt, reading)
            attempt.report(reading.outcome, _notes(reading, judged=check.judged))
        sheet = table.sheet(self.actor, Fighter)
        if isinstance(sheet, Patroller):
            counted = {
                modifier.label for modifier in attempt.check.modifiers if isinstance(modifier.label, str)
            }
            spent = [key for key, boon in sheet.boons.items() if boon.name in counted and not boon.on_armour]
            if spent:
                table.change_sheet(self.actor, boons=without(sheet.boons, *spent))
            if reading.prowess and (reading.success or not check.judged):
                table.then(NameProwess(actor=self.actor, greatness=reading.prowess, certain=check.judged))
        return reading

    def _choose_reading(self, table: OltreeTable, attempt: Attempt) -> Reading:
        known = attempt.check.goal_known
        readings = worth_choosing(attempt.roll(Vocation).readings(attempt.dice), difficulty_known=known)
        if len(readings) == 1 or not table.people.listen:
            return readings[0]
        question = Choose(
            prompt=say("oltree.ask.reading", who=table.who(self.actor), title=attempt.check.title),
            dice=tuple(attempt.dice.thrown),
            options=tuple(_as_option(reading, known=known) for reading in readings),
        )
        (swap,) = table.ask(self.actor, question).picks
        return next(reading for reading in readings if reading.swap == swap)


def _greatness(reading: Reading) -> Phrase:
    return say(f"oltree.prowess.greatness_{reading.prowess}")


def _as_option(reading: Reading, *, known: bool) -> Option:
    verdict = [say("event.success" if reading.success else "event.failure")] if known else []
    details = (
        say("oltree.total", total=reading.total),
        *verdict,
        say("oltree.quality", quality=reading.quality),
    )
    return Option(
        key=reading.swap, label=say(f"oltree.swap.{reading.swap}"), details=(*details, _greatness(reading))
    )


def _notes(reading: Reading, *, judged: bool) -> list[Phrase]:
    notes = [] if reading.swap is Swap.NONE else [say(f"oltree.swap.{reading.swap}")]
    if reading.success or not judged:
        notes.append(say("oltree.quality", quality=reading.quality))
    return notes


def _drop_unread_die(attempt: Attempt, reading: Reading) -> None:
    unread = "exaltation" if reading.swap is Swap.NONE else reading.swap
    attempt.mark(f"oltree.die.{unread}", Mark.DROPPED)


class UseVocation(Effort):
    """A vocation roll. With no difficulty, the GM judges the total."""

    tag = "oltree.use_vocation"

    calling: Calling
    difficulty: int | None = None
    difficulty_hidden: bool = False

    def run(self, table: OltreeTable) -> None:
        check = self.check(table, self.calling.label, self.calling, difficulty=self.difficulty or 0)
        hidden = ("difficulty",) if self.difficulty_hidden else ()
        self.make(table, check.but(judged=self.difficulty is not None, hidden=hidden))

    def blind(self) -> Self:
        return self.but(difficulty=None) if self.difficulty_hidden else self


class MakeSave(Effort):
    tag = "oltree.make_save"

    calling: Calling

    def run(self, table: OltreeTable) -> None:
        exposed = self.calling is Calling.TRAVELLER and table.sheet(self.actor, Fighter).endangered
        penalties = [Modifier(label=say("oltree.field.endangered"), amount=IN_DANGER)] if exposed else []
        title = say("oltree.save_title", save=say(f"oltree.save.{self.calling}"))
        self.make(table, self.check(table, title, self.calling, *penalties, difficulty=SAVE_DIFFICULTY))


class NameProwess(Deed):
    tag = "oltree.name_prowess"
    vetoable = True

    greatness: int = Field(ge=1, le=HIGHEST_PROWESS)
    certain: bool = True

    def run(self, table: OltreeTable) -> None:
        if not table.people.listen:
            return
        who, prowess = table.who(self.actor), say(f"oltree.prowess.greatness_{self.greatness}")
        answer = table.ask(self.actor, self._form(table, prowess))
        if answer.picks:
            return
        name, effect = answer.texts["name"], answer.texts["effect"]
        table.tell(say("oltree.prowess.named", who=who, prowess=prowess, name=name))
        if effect != "story":
            ally, bonus = answer.texts["ally"], answer.numbers["bonus"]
            boon = Boon(name=name, bonus=bonus, on_armour=effect == "armour")
            table.change_sheet(ally, boons=table.sheet(ally, Patroller).boons | {table.new_id(): boon})
            table.tell(say(f"oltree.prowess.gives_{effect}", who=table.who(ally), bonus=bonus))

    def _form(self, table: OltreeTable, prowess: Phrase) -> Fill:
        who = table.who(self.actor)
        allies = [who, *(hero.who for hero in table.world.heroes if hero.id != self.actor)]
        effects = (Option(key=key, label=say(f"oltree.prowess.{key}")) for key in ("story", "roll", "armour"))
        mechanical = "effect", ("roll", "armour")
        return Fill(
            prompt=say(
                "oltree.ask.prowess" if self.certain else "oltree.ask.prowess_if", who=who, prowess=prowess
            ),
            blanks=(
                Blank(key="name", label=say("oltree.prowess.name"), examples=ideas(table, "prowesses", 3)),
                Blank(key="effect", label=say("oltree.prowess.effect"), options=tuple(effects)),
                Blank(
                    key="ally",
                    label=say("oltree.prowess.ally"),
                    options=tuple(Option(key=ally.id, label=ally) for ally in allies),
                    only_if=mechanical,
                ),
                Blank(
                    key="bonus",
                    label=say("oltree.prowess.bonus"),
                    limits=(1, 10),
                    default=self.greatness,
                    only_if=mechanical,
                ),
            ),
            decline=Option(key="none", label=say("oltree.prowess.decline")),
        )


class GainLevel(Deed):
    tag = "oltree.gain_level"

    def run(self, table: OltreeTable) -> None:
        sheet = table.sheet(self.actor, Patroller)
        if not sheet.levels_due:
            raise Refusal("oltree.no_level_due", "The GM has not granted a level.")
        die = table.roll(self.actor, Check(title=say("oltree.level_die"), roll=ExplodingD8())).value
        table.change_sheet(self.actor, level_dice=(*sheet.level_dice, die), levels_due=sheet.levels_due - 1)
        gained = die + sheet.soldier
        table.tell(say("oltree.level_gained", who=table.who(self.actor), level=sheet.level + 1, count=gained))
