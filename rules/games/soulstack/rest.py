"""Meals and sleep."""

from rules.actions.meals import who_goes_hungry
from rules.core.phrase import msg
from rules.engine.questions import Option
from rules.games.soulstack.hangar import Hangar
from rules.games.soulstack.health import set_body
from rules.games.soulstack.settings import SoulStackContext
from rules.games.soulstack.sheet import Fighter
from rules.world.character import Character
from rules.world.world import World


def pass_night(ctx: SoulStackContext) -> None:
    """Feeds the heroes, then everyone sleeps. NPCs need no rations."""
    hungry = _share_rations(ctx)
    for one in ctx.world.companions:
        _sleep(ctx, one, fed=one.id not in hungry)


def _sleep(ctx: SoulStackContext, sleeper: Character, *, fed: bool) -> None:
    """Sleep removes mental wounds. An organic body that has eaten also regains hit points and energy."""
    rules, tired, secret = ctx.settings, sleeper.sheet_as(Fighter).host, not sleeper.health_known
    body = tired.but(mental_wounds=0, tended=False)
    if fed and not body.is_machine:
        body = body.healed(rules, rules.night_hp).recharged(rules, rules.night_energy)
    set_body(ctx, sleeper.id, body)
    if body.gauges(rules) != tired.gauges(rules):
        ctx.log(msg("soulstack.rest.recovered", who=sleeper.who, gauges=body.readings(rules)), secret=secret)
    if tired.mental_wounds:
        ctx.log(msg("soulstack.rest.cleared", who=sleeper.who), secret=secret)


def eaters(world: World) -> list[Character]:
    return [hero for hero in world.heroes if not hero.sheet_as(Fighter).host.is_machine]


def _share_rations(ctx: SoulStackContext) -> tuple[str, ...]:
    """Spends the rations, and returns the ids of the heroes who go hungry."""
    mouths = [Option(key=hero.id, label=hero.who) for hero in eaters(ctx.world)]
    rations = ctx.stores(Hangar).rations
    hungry = who_goes_hungry(ctx, "soulstack.ask.hungry", mouths, rations)
    if eaten := len(mouths) - len(hungry):
        ctx.change_stores(rations=rations - eaten)
        ctx.log(msg("soulstack.rations.eaten", count=eaten, left=rations - eaten))
    if hungry:
        ctx.log(msg("soulstack.rations.hungry", who=tuple(map(ctx.who, hungry))))
    return hungry
