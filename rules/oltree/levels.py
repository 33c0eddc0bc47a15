"""Levels, which the GM grants and the player rolls."""

from rules.oltree.rolls import ExplodingD8
from rules.oltree.settings import OltreeTable
from rules.oltree.sheet import Patroller
from rules.phrase import say
from rules.play.action import Deed
from rules.play.facts import Check
from rules.refusal import Refusal


def grant(table: OltreeTable, hero: str, count: int) -> None:
    table.change_sheet(hero, levels_due=table.sheet(hero, Patroller).levels_due + count)


class GainLevel(Deed):
    tag = "oltree.gain_level"

    def run(self, table: OltreeTable) -> None:
        table.require_standing(self.actor)
        sheet = table.sheet(self.actor, Patroller)
        if not sheet.levels_due:
            raise Refusal("oltree.no_level_due", "The GM has not granted a level.")
        die = table.roll(self.actor, Check(title=say("oltree.level_die"), roll=ExplodingD8())).value
        table.change_sheet(self.actor, level_dice=(*sheet.level_dice, die), levels_due=sheet.levels_due - 1)
        gained = die + sheet.soldier
        table.tell(say("oltree.level_gained", who=table.who(self.actor), level=sheet.level + 1, count=gained))
