"""Journal messages for damage and healing that do not reveal a foe's health."""

from rules.core.phrase import msg
from rules.engine.context import AnyContext


def log_damage(ctx: AnyContext, target: str, amount: int) -> None:
    _log_change(ctx, target, "harm.lost_leaving", "harm.lost", amount)


def log_healing(ctx: AnyContext, target: str, amount: int) -> None:
    """The amount is hidden for foes: healing stops at the maximum, so it would reveal that maximum."""
    _log_change(ctx, target, "harm.healed_to", "harm.healed", amount)


def _log_change(ctx: AnyContext, target: str, exact_key: str, vague_key: str, amount: int) -> None:
    character = ctx.character(target)
    health = ctx.game.gauges(character, ctx.settings)[0]
    if character.health_known:
        phrase = msg(exact_key, who=character.who, count=amount, left=health.current, full=health.maximum)
    else:
        phrase = msg(vague_key, who=character.who, count=amount)
    ctx.log(phrase)
