"""The three rounds between 0 Santé and death, and the coma of those who escape it."""

from rules.actions.characters import gm_confirms_death
from rules.aossyale.hands import AossyaleTable
from rules.aossyale.sheet import RESCUE_ROUNDS, Agony, Body
from rules.phrase import say
from rules.play.action import Deed, Right


def _agony(table: AossyaleTable, rounds_left: int) -> Agony:
    """A round is counted from the turn of the fall, so that each companion gets as many tries."""
    fight = table.world.fight
    return Agony(rounds_left=rounds_left, round_ends=fight.in_rounds(1) if fight else None)


def begin_dying(table: AossyaleTable, hero: str) -> None:
    table.change_sheet(hero, agony=_agony(table, RESCUE_ROUNDS), coma=None)
    table.tell(say("aossyale.dying.begins", who=table.who(hero), count=RESCUE_ROUNDS))


def dying(table: AossyaleTable) -> dict[str, Agony]:
    return {hero.id: agony for hero in table.world.heroes if (agony := hero.sheet_as(Body).agony)}


def watch_the_dying(table: AossyaleTable) -> None:
    for hero, agony in dying(table).items():
        if agony.round_ends is None:
            table.change_sheet(hero, agony=_agony(table, agony.rounds_left))
        elif table.fight.has_reached(agony.round_ends):
            CountDown(actor=hero).run(table)


def fall_into_coma(table: AossyaleTable, hero: str) -> None:
    table.change_sheet(hero, agony=None, coma=table.settings.coma_days)
    table.tell(say("aossyale.coma.begins", who=table.who(hero)))


class CountDown(Deed):
    """One of a dying character's rounds has passed."""

    tag = "aossyale.count_down"
    right = Right.NOBODY

    def run(self, table: AossyaleTable) -> None:
        agony = table.sheet(self.actor, Body).agony
        if agony is None:
            return
        left = max(0, agony.rounds_left - 1)
        table.change_sheet(self.actor, agony=_agony(table, left))
        if left:
            table.tell(say("aossyale.dying.goes_on", who=table.who(self.actor), count=left))
        else:
            table.tell(say("aossyale.dying.too_late", who=table.who(self.actor)))
            table.then(Succumb(actor=self.actor))


class Succumb(Deed):
    """Someone whom the GM spares lies in a coma, as if rescued."""

    tag = "aossyale.succumb"
    right = Right.NOBODY
    once = True

    def run(self, table: AossyaleTable) -> None:
        if self.actor in dying(table) and not gm_confirms_death(
            table, self.actor, say("aossyale.dying.cause")
        ):
            fall_into_coma(table, self.actor)


class Awaken(Deed):
    tag = "aossyale.awaken"
    right = Right.NOBODY

    def run(self, table: AossyaleTable) -> None:
        table.change_sheet(self.actor, agony=None, coma=None)
        table.tell(say("aossyale.coma.ends", who=table.who(self.actor)))
