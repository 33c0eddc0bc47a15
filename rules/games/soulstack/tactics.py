"""What a combatant does in a forecast."""

from collections.abc import Iterator
from functools import lru_cache

from rules.core.model import cache_by_identity
from rules.engine.context import AnyContext
from rules.engine.tactics import Tactics, Turn
from rules.games.soulstack.attack import Strike, Threat, held_weapons
from rules.games.soulstack.defence import PLAIN
from rules.games.soulstack.play_rolls import Attack, Impact, bounded
from rules.games.soulstack.resources import TOKEN_WORTH, Refill, SpendToken
from rules.games.soulstack.roll_options import RollOptions, SkillUse
from rules.games.soulstack.rolls import SkillTest, overdrive_risk
from rules.games.soulstack.settings import HouseRules, SoulStackContext
from rules.games.soulstack.sheet import Fighter
from rules.world.character import Character, Modifier, Role

WOUND_PRICE = 3
"""The damage that an overdrive must add to be worth one critical wound."""


def usual_attack(ctx: SoulStackContext, actor: Character, opponents: list[Character]) -> Strike:
    weapon = next(iter(held_weapons(actor, ctx.settings)))
    return Strike(actor=actor.id, target=opponents[0].id, weapon=weapon)


class GoodPlay(Tactics):
    """Nobody changes bodies, since only the GM knows whether a spare one is within reach."""

    def free_actions(self, ctx: AnyContext, turn: Turn) -> Iterator[SpendToken]:
        """A token needs no turn, so those who are down spend theirs during an ally's."""
        for ally in turn.allies:
            if _needs_token(ally.sheet_as(Fighter), ctx.settings):
                yield SpendToken(actor=ally.id, on=Refill.HP)

    def action(self, ctx: AnyContext, turn: Turn) -> Strike:
        actor, rules = turn.actor, ctx.settings
        # The rulebook gives support to players only.
        allies = turn.allies if actor.role is not Role.FOE else []
        helpers = [one for one in allies if one.id != actor.id and not ctx.game.is_down(one, rules)]
        return _best_strike(rules, actor, turn.opponents[0], *helpers)

    def decide(self, ctx: AnyContext, who: str, situation: object, default: str) -> str:
        """Avoiding a blow is worth the last of one's energy, and even a mental wound."""
        return PLAIN if isinstance(situation, Threat) and situation.opposing_helps else default


def _needs_token(sheet: Fighter, rules: HouseRules) -> bool:
    """When none of its hit points would be wasted, or when the body is out and can get up."""
    body = sheet.host
    if not (sheet.tokens and body.damage and body.max_hp(rules)):
        return False
    return body.damage >= TOKEN_WORTH or not body.hp(rules)


@lru_cache(maxsize=4096)
def _mean_damage(test: SkillTest, difficulty: int, dice: int, sizes: int, rounds_down: bool) -> float:
    impact = Impact(dice=dice, sizes=sizes, rounds_down=rounds_down)
    blows = Attack(**vars(test) | {"difficulty": difficulty}, impact=impact).blows()
    return float(sum(damage * chance for (damage, _), chance in blows.items()))


@cache_by_identity
def _best_strike(rules: HouseRules, actor: Character, target: Character, *helpers: Character) -> Strike:
    """The weapon, with the best support for it, and as much overdrive as pays for its risk."""
    own, theirs = actor.sheet_as(Fighter), target.sheet_as(Fighter)
    sizes = own.host.size.above(theirs.host.size)
    difficulty = bounded(theirs.difficulty_to_hit(rules) + sizes * rules.size_step)
    worth: dict[tuple[str, RollOptions], float] = {}
    for weapon, held in held_weapons(actor, rules).items():
        able = [one for one in helpers if one.sheet_as(Fighter).support(held.skill)]
        helper = max(able, key=lambda one: one.sheet_as(Fighter).support(held.skill), default=None)
        bonuses = (Modifier(label=held.name, amount=held.bonus),) if held.bonus else ()
        use = SkillUse(actor, rules, held.skill, RollOptions(helper=helper and helper.id), helper, bonuses)
        for dice in range(use.test.held_back + 1):
            pushed = use.with_options(overdrive=dice) if dice else use
            if not (dice and pushed.exhausts):
                damage = _mean_damage(pushed.test, difficulty, held.effect_dice, sizes, rules.rounds_down)
                worth[weapon, pushed.approach] = damage - WOUND_PRICE * overdrive_risk(dice)
    weapon, approach = max(worth, key=worth.__getitem__)
    return Strike(actor=actor.id, target=target.id, weapon=weapon, approach=approach)
