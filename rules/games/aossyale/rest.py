"""What passing hours and nights do to the wounded."""

from rules.actions.travel import refuse_to_leave_the_dying
from rules.core.phrase import msg
from rules.games.aossyale.care import Endure
from rules.games.aossyale.convalescence import dismiss_unfit_healer, heal_one_day
from rules.games.aossyale.dying import dying
from rules.games.aossyale.health import put_wound
from rules.games.aossyale.lists import Severity
from rules.games.aossyale.settings import AossyaleContext
from rules.games.aossyale.sheet import Body
from rules.world.character import Character, Role, Status
from rules.world.world import PartyResources

DAYLIGHT = NIGHT = 12


class Road(PartyResources):
    tag = "aossyale.road"

    marched: bool = False
    """A day with a move is no day of rest."""


def _living_allies(ctx: AossyaleContext) -> list[Character]:
    living = Status.ACTIVE, Status.BENCHED
    return [one for one in ctx.world.characters.values() if one.role is not Role.FOE and one.status in living]


def _pass_hours(ctx: AossyaleContext, hours: int) -> None:
    for one in _living_allies(ctx):
        for zone, wound in one.sheet_as(Body).wounds.items():
            later = wound.but(held_hours=max(0, wound.held_hours - hours), pain_tried=False)
            put_wound(ctx, one.id, zone, later)
            if later.is_active and not wound.is_active:
                ctx.log(msg("aossyale.care.pain_returns", who=one.who, zone=zone.label))


def end_scene(ctx: AossyaleContext) -> None:
    refuse_to_leave_the_dying(ctx)
    _pass_hours(ctx, ctx.settings.scene_hours)


def pass_move(ctx: AossyaleContext) -> None:
    refuse_to_leave_the_dying(ctx)
    ctx.change_stores(marched=True)
    _pass_hours(ctx, DAYLIGHT // ctx.settings.moves_a_day)


def pass_night(ctx: AossyaleContext) -> None:
    """Heals everyone overnight. Only the heroes who are with the party risk a worse wound."""
    rested = not ctx.stores(Road).marched
    for one in _living_allies(ctx):
        dismiss_unfit_healer(ctx, one.id)
        heal_one_day(ctx, one.id, rested=rested)
        if ctx.settings.night_clears_points:
            if any(one.sheet_as(Body).points.values()):
                ctx.log(msg("aossyale.convalescence.slept", who=one.who))
            ctx.change_sheet(one.id, points={})
    for hero in ctx.world.heroes:
        for zone, wound in hero.sheet_as(Body).wounds.items():
            is_safe = rested and (wound.severity is Severity.LIGHT or wound.convalescent)
            if not is_safe and hero.id not in dying(ctx):
                Endure(actor=hero.id, zone=zone).run(ctx)
    ctx.change_stores(marched=False)
    _pass_hours(ctx, DAYLIGHT + NIGHT if rested else NIGHT)
