"""What a night restores, and the end of a fight or of a scene."""

from typing import Literal

from rules.core.phrase import msg
from rules.games.declared.effects import Consequences
from rules.games.declared.scopes import ActionScope, reported
from rules.games.declared.settings import DeclaredContext


def recover(ctx: DeclaredContext, after: Literal["night", "scene"]) -> None:
    for character in ctx.world.companions:
        scope = ActionScope(ctx, character.id)
        for key, gauge in ctx.settings.game.gauges.items():
            failure = msg("declared.not_restored", who=character.who, gauge=gauge.label(key))
            with reported(ctx, failure):
                if (amount := getattr(gauge, after)) and scope.own.harm(key):
                    Consequences(ctx).restore(character.id, key, scope.total(amount, gauge.label(key)))
