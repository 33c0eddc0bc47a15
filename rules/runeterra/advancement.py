"""Levels, which the GM grants and players take when they like."""

from rules.phrase import say
from rules.play.action import Deed
from rules.refusal import Refusal
from rules.runeterra.creation import raises_left
from rules.runeterra.lists import Stat
from rules.runeterra.settings import RuneterraTable
from rules.runeterra.sheet import HIGHEST_LEVEL, Hero


def grant_levels(table: RuneterraTable, hero: str, count: int) -> None:
    sheet = table.sheet(hero, Hero)
    table.change_sheet(hero, levels_due=min(sheet.levels_due + count, HIGHEST_LEVEL - sheet.level))


def can_level_up(hero: Hero) -> bool:
    return hero.levels_due > 0 and hero.level < HIGHEST_LEVEL


class GainLevel(Deed):
    tag = "runeterra.gain_level"

    def run(self, table: RuneterraTable) -> None:
        table.require_standing(self.actor)
        before = table.sheet(self.actor, Hero)
        if not can_level_up(before):
            raise Refusal("runeterra.no_level_due", "The GM has not granted a level.")
        after = before.but(level=before.level + 1, levels_due=before.levels_due - 1)
        table.change(self.actor, sheet=after)
        gained = after.max_hp(table.settings).value - before.max_hp(table.settings).value
        table.tell(say("runeterra.level.gained", who=table.who(self.actor), level=after.level, count=gained))


class RaiseScore(Deed):
    tag = "runeterra.raise_score"

    stat: Stat

    def run(self, table: RuneterraTable) -> None:
        table.require_standing(self.actor)
        rules, hero = table.settings, table.sheet(self.actor, Hero)
        if raises_left(hero, rules) <= 0:
            raise Refusal("runeterra.no_raise_due", "No point of score is left to spend.")
        if (score := hero.score(self.stat) + 1) > rules.highest_score:
            raise Refusal("runeterra.score_cap", "No score can go above {limit}.", limit=rules.highest_score)
        table.change_sheet(self.actor, raises=(*hero.raises, self.stat))
        table.tell(
            say("runeterra.level.raised", who=table.who(self.actor), stat=self.stat.label, score=score)
        )
