"""Good play in any declared game: the move that gains most, and a second chance when it is cheap."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rules.core.refusal import Refusal
from rules.engine.action import CharacterAction
from rules.engine.context import AnyContext
from rules.engine.tactics import Tactics, Turn
from rules.games.declared.declaration import ONE, End
from rules.games.declared.effects import costs_of
from rules.games.declared.perform import Perform, PerformOn
from rules.games.declared.rolling import SecondChance
from rules.games.declared.scopes import ActionScope, values_in
from rules.games.declared.settings import DeclaredContext
from rules.games.declared.trials import TRIALS, Aim, health_of, moves, stand_in
from rules.games.declared.values import Values
from rules.world.character import Character

HEALING_WORTH = 0.5
"""A point of health given is worth less than one taken, since it does not shorten the fight."""
DEAREST_SECOND_CHANCE = 0.5
"""As a share of the gauge that pays for it."""


class GoodPlay(Tactics):
    def action(self, ctx: AnyContext, turn: Turn) -> CharacterAction | None:
        for _, move, target in sorted(_weighed(ctx, turn), key=lambda one: -one[0]):
            if _is_sensible(ctx, move, turn.actor.id, target):
                aimed = {"target": target} if isinstance(move, PerformOn) else {}
                return move.but(actor=turn.actor.id, **aimed)
        return super().action(ctx, turn)

    def decide(self, ctx: AnyContext, who: str, situation: object, default: str) -> str:
        if not (isinstance(situation, SecondChance) and situation.has_failed):
            return default
        values = values_in(ctx, who)
        shares = {
            key: sum(cost / max(1, values.maximum(gauge)) for gauge, cost in costs.items())
            for key, costs in situation.costs.items()
            if _can_spare(values, costs)
        }
        cheap = (key for key, share in shares.items() if share <= DEAREST_SECOND_CHANCE)
        return min(cheap, key=shares.__getitem__, default=default)


def _weighed(ctx: DeclaredContext, turn: Turn) -> Iterator[tuple[float, Perform, str]]:
    """Each move with its worth and its target. Damage or healing beyond what is needed is wasted."""

    def on(target: Character, aim: Aim, most: int, weight: float) -> Iterator[tuple[float, Perform, str]]:
        for move in moves(ctx.game, ctx.settings.source, stand_in(turn.actor), stand_in(target), aim):
            worth = weight * sum(min(amount, most) for amount in move.amounts) / TRIALS + move.extra
            if worth > 0 or ctx.settings.game.actions[move.action.action].is_attack:
                yield worth, move.action, target.id

    opponent = turn.opponents[0]
    yield from on(opponent, Aim.OPPONENT, health_of(values_in(ctx, opponent.id)).left, 1)
    for ally in turn.allies:
        health = health_of(values_in(ctx, ally.id))
        if 2 * health.left <= health.full:
            aim = Aim.SELF if ally.id == turn.actor.id else Aim.HURT_ALLY if health.left else Aim.FALLEN_ALLY
            yield from on(ally, aim, health.full - health.left, HEALING_WORTH)


def _is_sensible(ctx: DeclaredContext, move: Perform, actor: str, target: str) -> bool:
    """Whether the move is allowed as things stand, at a cost that the actor can spare."""
    game, scope = ctx.settings.game, ActionScope(ctx, actor, target, move.picks)
    action = game.actions[move.action]
    options = [game.rolls[action.roll or ""].options[key] for key in move.taken]
    costs: Counter[str] = Counter()
    try:
        if not all(scope.holds(when or ONE) for when in (action.when, *(one.when for one in options))):
            return False
        for cost in (action.cost, *(one.cost for one in options)):
            costs.update(costs_of(cost, scope))
        return _can_spare(scope.own, costs)
    except Refusal:
        return False


def _can_spare(values: Values, costs: Mapping[str, int]) -> bool:
    """Nobody pays the last point of a gauge whose end has consequences."""
    game = values.game
    return all(
        cost <= 0
        or cost + bool(game.gauges[key].effects or game.end_of(key) is not End.NOTHING) <= values.left(key)
        for key, cost in costs.items()
    )
