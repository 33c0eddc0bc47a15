"""What a night restores, and the end of a fight or of a scene."""

from typing import Literal

from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.games.declared.effects import Consequences
from rules.games.declared.scopes import ActionScope
from rules.games.declared.settings import DeclaredContext


def recover(ctx: DeclaredContext, after: Literal["night", "scene"]) -> None:
    """A formula that fails is reported and skipped, so that time can still pass."""
    for character in ctx.world.companions:
        scope = ActionScope(ctx, character.id)
        for key, gauge in ctx.settings.game.gauges.items():
            try:
                if (amount := getattr(gauge, after)) and scope.own.harm(key):
                    with ctx.unprompted():
                        Consequences(ctx).restore(character.id, key, scope.total(amount, gauge.label(key)))
            except Refusal as refusal:
                if refusal.code == "diverged":
                    raise
                ctx.log(msg("declared.not_restored", who=character.who, gauge=gauge.label(key)))
