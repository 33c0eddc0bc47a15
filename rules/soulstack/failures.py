"""The table of critical failures, row by row, and the end of what it inflicts."""

from rules.actions.characters import gm_confirms_death
from rules.character import Modifier, Status
from rules.phrase import Phrase, say
from rules.play.action import Action, Deed, Right
from rules.play.facts import Check
from rules.soulstack.health import SoulTable, body_of, charge, wound
from rules.soulstack.rolls import Failure
from rules.soulstack.sheet import Fighter, Penalty, Span, Stack


def row_text(row: int) -> Phrase:
    return say(f"soulstack.failure.row_{row}")


def roll_failure(table: SoulTable, who: str, skill: str) -> None:
    body = body_of(table, who)
    roll = Failure(body=body.modifier(skill), critical_wounds=body.felt_wounds(table.settings))
    shifts = (say("soulstack.body.title"), -roll.body), (say("soulstack.part.wounds"), roll.critical_wounds)
    modifiers = tuple(Modifier(label=label, amount=amount) for label, amount in shifts if amount)
    row = table.roll(who, Check(title=say("soulstack.failure.title"), roll=roll, modifiers=modifiers)).value
    table.tell(say("soulstack.failure.suffered", who=table.who(who), row=row_text(row)))
    _suffer(table, who, row)


def _suffer(table: SoulTable, who: str, row: int) -> None:
    """Rows 1 to 3 do nothing, and the hitch of row 4 is the GM's to tell."""
    match row:
        case 5 | 6:
            charge(table, who, 4 - row)
        case 7 | 8:
            _penalise(table, who, Penalty(amount=row - 6, span=Span.ACTION))
        case 9 | 10:
            _penalise(table, who, Penalty(amount=row - 8, span=Span.SCENE))
        case 11 | 12:
            _penalise(table, who, Penalty(amount=row - 10, span=Span.SESSION))
        case 13:
            wound(table, who, 2)
        case 14 if table.sheet(who, Fighter).stack is Stack.INTACT:
            table.change_sheet(who, stack=Stack.LAST_BODY)
        case 15:
            table.change_sheet(who, stack=Stack.LAST_ACTION)
        case 16:
            table.then(LoseStack(actor=who))


def _penalise(table: SoulTable, who: str, penalty: Penalty) -> None:
    table.change_sheet(who, penalties=table.sheet(who, Fighter).penalties | {table.new_id(): penalty})


def lift_penalties(table: SoulTable, who: str, *spans: Span) -> bool:
    """Whether there was any."""
    penalties = table.sheet(who, Fighter).penalties
    kept = {key: penalty for key, penalty in penalties.items() if penalty.span not in spans}
    if kept != penalties:
        table.change_sheet(who, penalties=kept)
    return kept != penalties


def expire(table: SoulTable, *spans: Span) -> None:
    for character in list(table.world.characters.values()):
        if lift_penalties(table, character.id, *spans):
            table.tell(say("soulstack.penalty.lifted", who=character.who))


class RollFailure(Deed):
    """A roll on the table that no test has caused."""

    tag = "soulstack.roll_failure"

    skill: str

    def run(self, table: SoulTable) -> None:
        roll_failure(table, self.actor, self.skill)


class LoseStack(Deed):
    """A stack that the GM spares is still beyond repair."""

    tag = "soulstack.lose_stack"
    right = Right.NOBODY
    once = True

    def run(self, table: SoulTable) -> None:
        if table.character(self.actor).status is Status.ACTIVE:
            gm_confirms_death(table, self.actor, say("soulstack.cause.stack"))
            table.change_sheet(self.actor, stack=Stack.LAST_BODY)


class EndSession(Action):
    tag = "soulstack.end_session"

    def run(self, table: SoulTable) -> None:
        table.tell(say("soulstack.session.ended"))
        expire(table, *Span)
