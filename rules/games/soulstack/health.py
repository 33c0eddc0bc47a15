"""What happens to a body: damage, critical wounds, and the energy that it spends or regains."""

from rules.actions.health_messages import log_damage, log_healing
from rules.core.model import cache_by_identity
from rules.core.phrase import Phrase, msg
from rules.games.soulstack.body import MOST_WOUNDS, Body
from rules.games.soulstack.settings import HouseRules, SoulStackContext
from rules.games.soulstack.sheet import Fighter
from rules.world.character import Character, Status


@cache_by_identity
def is_out(character: Character, rules: HouseRules) -> bool:
    return character.status is Status.DEAD or not character.sheet_as(Fighter).host.hp(rules)


def body_of(ctx: SoulStackContext, who: str) -> Body:
    return ctx.sheet(who, Fighter).host


def set_body(ctx: SoulStackContext, who: str, body: Body) -> None:
    ctx.change(who, sheet=ctx.sheet(who, Fighter).hosted_by(body))


def _tell_if_out(ctx: SoulStackContext, who: str, before: Body) -> None:
    if before.hp(ctx.settings) and not body_of(ctx, who).hp(ctx.settings):
        ctx.log(msg("soulstack.down", who=ctx.who(who)))


def hurt(ctx: SoulStackContext, target: str, amount: int) -> None:
    body = body_of(ctx, target)
    set_body(ctx, target, body.hurt(ctx.settings, amount))
    log_damage(ctx, target, amount)
    _tell_if_out(ctx, target, body)


def heal(ctx: SoulStackContext, target: str, amount: int) -> None:
    body, rules = body_of(ctx, target), ctx.settings
    set_body(ctx, target, healed := body.healed(rules, amount))
    log_healing(ctx, target, healed.hp(rules) - body.hp(rules))


def wound(ctx: SoulStackContext, target: str, count: int = 1) -> None:
    body = body_of(ctx, target)
    set_body(ctx, target, body.but(critical_wounds=min(body.critical_wounds + count, MOST_WOUNDS)))
    ctx.log(msg("soulstack.wound.taken", who=ctx.who(target), count=count))
    _tell_if_out(ctx, target, body)


def change_energy(ctx: SoulStackContext, who: str, change: int) -> None:
    if change:
        set_body(ctx, who, body_of(ctx, who).charged(ctx.settings, change))


def energy_left(ctx: SoulStackContext, who: str) -> list[Phrase]:
    """A note with the energy left. It is empty if health is hidden, since energy depends on damage."""
    if not ctx.character(who).health_known:
        return []
    _, energy = body_of(ctx, who).readings(ctx.settings)
    return [energy]
