"""What passing hours and nights do to the wounded."""

from rules.actions.travel import refuse_to_leave_the_dying
from rules.aossyale.care import Endure
from rules.aossyale.convalescence import check_on_healer, mend
from rules.aossyale.dying import dying
from rules.aossyale.hands import AossyaleTable
from rules.aossyale.harm import put_wound
from rules.aossyale.settings import Severity
from rules.aossyale.sheet import Body
from rules.character import Character, Role, Status
from rules.phrase import say
from rules.world import Stores

DAYLIGHT = NIGHT = 12


class Road(Stores):
    tag = "aossyale.road"

    marched: bool = False
    """A day with a move is no day of rest."""


def _company(table: AossyaleTable) -> list[Character]:
    living = Status.ACTIVE, Status.BENCHED
    return [
        one for one in table.world.characters.values() if one.role is not Role.FOE and one.status in living
    ]


def _pass_hours(table: AossyaleTable, hours: int) -> None:
    for one in _company(table):
        for zone, wound in one.sheet_as(Body).wounds.items():
            later = wound.but(held_hours=max(0, wound.held_hours - hours), pain_tried=False)
            put_wound(table, one.id, zone, later)
            if later.is_active and not wound.is_active:
                table.tell(say("aossyale.care.pain_returns", who=one.who, zone=zone.label))


def end_scene(table: AossyaleTable) -> None:
    refuse_to_leave_the_dying(table)
    _pass_hours(table, table.settings.scene_hours)


def march(table: AossyaleTable) -> None:
    refuse_to_leave_the_dying(table)
    table.change_stores(marched=True)
    _pass_hours(table, DAYLIGHT // table.settings.moves_a_day)


def pass_night(table: AossyaleTable) -> None:
    """Only the heroes who are with the party risk a worse wound."""
    rested = not table.stores(Road).marched
    for one in _company(table):
        check_on_healer(table, one.id)
        mend(table, one.id, rested=rested)
        if table.settings.night_clears_points:
            if any(one.sheet_as(Body).points.values()):
                table.tell(say("aossyale.convalescence.slept", who=one.who))
            table.change_sheet(one.id, points={})
    for hero in table.world.heroes:
        for zone, wound in hero.sheet_as(Body).wounds.items():
            if not (rested and wound.severity is Severity.LIGHT) and hero.id not in dying(table):
                Endure(actor=hero.id, zone=zone).run(table)
    table.change_stores(marched=False)
    _pass_hours(table, DAYLIGHT + NIGHT if rested else NIGHT)
