"""How a sensible fighter plays in a simulated fight, and what the fight costs."""

from functools import lru_cache
from math import inf

from rules.core.phrase import msg
from rules.engine.action import CharacterAction
from rules.engine.questions import Answer
from rules.engine.tactics import Cost, Tactics, Turn
from rules.games.oltree.attack import Strike
from rules.games.oltree.fast_odds import HIGHEST_PROWESS
from rules.games.oltree.lists import Effect
from rules.games.oltree.prowess import ProwessChoice
from rules.games.oltree.rolls import Attack
from rules.games.oltree.settings import OltreeContext
from rules.games.oltree.sheet import Fighter, Patroller
from rules.world.character import Character

USUAL_GREATNESS = 2
"""About the mean greatness of a prowess that is not forced."""


class GoodPlay(Tactics):
    """Forces the prowess when that pays, and spends it where it is worth the most damage."""

    def action(self, ctx: OltreeContext, turn: Turn) -> CharacterAction:
        strike, rules = Strike(actor=turn.actor.id, target=turn.opponents[0].id), ctx.settings
        if not (rules.prowess_effects and turn.actor.sheet_as(Fighter).earns_prowess(rules)):
            return strike
        return strike.but(forced=_best_forced(_attack(ctx, strike.actor, strike.target)))

    def fill_in(self, ctx: OltreeContext, who: str, situation: object, default: Answer) -> Answer:
        assert isinstance(situation, ProwessChoice)
        worths = _worths(ctx, who, situation)
        return situation.answer(max(worths, key=worths.__getitem__)) if worths else default


def _attack(ctx: OltreeContext, actor: str, target: str) -> Attack:
    """The roll, without the target's hit points, so that its figures can be cached."""
    roll = Strike(actor=actor, target=target).attack_check(ctx).roll
    assert isinstance(roll, Attack)
    return roll.but(hp=None)


@lru_cache(maxsize=4096)
def _mean(attack: Attack, bonus: int = 0, armour: int = 0) -> float:
    return attack.but(bonus=attack.bonus + bonus, difficulty=attack.difficulty + armour).mean_damage()


@lru_cache(maxsize=1024)
def _best_forced(attack: Attack) -> int:
    """Counts each degree of a prowess as one point of damage."""

    def worth(die: int) -> float:
        roll, greatness = attack.but(forced=die), HIGHEST_PROWESS + 1 - die if die else USUAL_GREATNESS
        return _mean(roll) + greatness * float(roll.prowess_chance())

    return max(range(HIGHEST_PROWESS + 1), key=worth)


def _worths(ctx: OltreeContext, who: str, choice: ProwessChoice) -> dict[str, float]:
    """The damage that each effect would deal or prevent, while its target stands."""
    if choice.target is None:
        return dict.fromkeys(choice.effects, 0)
    target = ctx.sheet(choice.target, Fighter)
    left = max(0, target.hp(ctx.settings) - choice.damage)
    mine, theirs = _attack(ctx, who, choice.target), _attack(ctx, choice.target, who)
    blows = left / max(1, _mean(mine))

    def worth(key: str, effect: Effect, points: int) -> float:
        added = max(0, points + target.boons[key].bonus) if key in target.boons else points
        match effect:
            case Effect.EXTRA_DAMAGE:
                return inf if 0 < left <= points else min(points, left)
            case Effect.ROLL_BONUS:
                return _mean(mine, bonus=points) - _mean(mine)
            case Effect.ARMOUR_BONUS:
                return _mean(theirs) - _mean(theirs, armour=points)
            case Effect.ROLL_PENALTY:
                return (_mean(theirs) - _mean(theirs, bonus=-added)) * min(1, blows)
            case Effect.ARMOUR_PENALTY:
                return (_mean(mine, armour=-added) - _mean(mine)) * blows

    return {key: worth(key, one.effect, one.points(choice.greatness)) for key, one in choice.effects.items()}


def wounds_taken(before: Character, after: Character) -> list[Cost]:
    if not (isinstance(before.sheet, Patroller) and isinstance(after.sheet, Patroller)):
        return []
    return [Cost(msg("oltree.cost.wounds"), len(after.sheet.wounds) - len(before.sheet.wounds), rises=True)]
