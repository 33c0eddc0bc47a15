"""Initiative and attacks. The rulebook lacks this chapter, so these rules are assumed."""

from functools import lru_cache, partial
from typing import NamedTuple

from rules.core.model import cache_by_identity
from rules.core.phrase import Text, msg
from rules.engine.action import CharacterAction
from rules.engine.facts import Check
from rules.games.aossyale.checks import contest_parameters, hidden_defence, reply_pools, roll_reply
from rules.games.aossyale.gear import protection, weapons
from rules.games.aossyale.health import take_points
from rules.games.aossyale.play_rolls import AttackRoll
from rules.games.aossyale.roll_options import (
    DEFAULT_OPTIONS,
    DicePool,
    RollOptions,
    build_pool,
    pool_for,
    roll_pool,
)
from rules.games.aossyale.rolls import Zone
from rules.games.aossyale.settings import AossyaleContext, HouseRules
from rules.games.aossyale.sheet import Body, Foe, Special
from rules.games.shared.checks import target_secrets
from rules.world.character import Character, Modifier
from rules.world.turn_order import Initiative

FOE_STRIKES_WITH = Zone.BODY, Zone.ARMS
FOE_DEFENDS_WITH = (Zone.LEGS,)


@cache_by_identity
def _intuition_check(character: Character, rules: HouseRules) -> tuple[DicePool, Check]:
    pool = pool_for(character, Special.INTUITION, rules)
    return pool, pool.check(msg("fight.initiative"), pool.test(0)).but(judged=False)


def initiative(ctx: AossyaleContext, combatant: str) -> Initiative:
    """The successes of an Intuition roll. Ties go to the larger pool, then to adventurers."""
    character = ctx.character(combatant)
    if character.sheet_as(Body).is_down(ctx.settings):
        return 0, 0, 0
    pool, check = _intuition_check(character, ctx.settings)
    return max(0, roll_pool(ctx, combatant, check).value - pool.penalty), pool.dice, character.is_hero


class AttackProfile(NamedTuple):
    """The weapon and the dice that a character attacks with."""

    weapon: Text
    pool: DicePool
    bonus: int
    ranged: bool


def weapon_skill(character: Character, weapon: str, rules: HouseRules) -> str:
    held = weapons(character, rules).get(weapon)
    return held.skill if held else rules.unarmed_skill


@cache_by_identity
def attack_profile(
    character: Character, weapon: str, rules: HouseRules, approach: RollOptions
) -> AttackProfile:
    """`weapon` is an item's id. Without it, an adventurer fights bare-handed."""
    sheet = character.sheet
    if isinstance(sheet, Foe):
        name = msg("aossyale.weapon")
        pool = build_pool(
            character, rules, name, dice=sheet.dice("", rules), zones=FOE_STRIKES_WITH, approach=approach
        )
        return AttackProfile(name, pool, sheet.weapon_bonus, sheet.ranged)
    if held := weapons(character, rules).get(weapon):
        pool = pool_for(character, held.skill, rules, approach, gear=[(held.name, held.dice_change)])
        return AttackProfile(held.name, pool, held.weapon_bonus, held.ranged)
    pool = pool_for(character, rules.unarmed_skill, rules, approach)
    return AttackProfile(msg("aossyale.unarmed"), pool, rules.unarmed_bonus, ranged=False)


@cache_by_identity
def defences(target: Character, rules: HouseRules, ranged: bool, spared: tuple[Zone, ...]) -> list[DicePool]:
    """The possible defences, best plain one first. Parries and damage techniques may be excluded.

    A skill that uses the arms cannot stop a ranged attack, and a technique that adds damage is for attacks
    only.
    """
    sheet, name = target.sheet_as(Body), msg("aossyale.field.defence")
    pools = []
    if not sheet.is_down(rules):
        if isinstance(sheet, Foe):
            return [build_pool(target, rules, name, dice=[(name, sheet.defence)], zones=FOE_DEFENDS_WITH)]
        skills = [key for key, one in rules.skills.items() if one.defends and not (ranged and one.uses_arms)]
        pools = [
            pool for skill in skills for pool in reply_pools(target, skill, rules, RollOptions(spared=spared))
        ]
    pools = [pool for pool in pools if not any(technique.points_change for technique in pool.techniques)]
    pools.sort(key=lambda pool: (bool(pool.techniques), -pool.mean))
    return pools or [DicePool(name, dice=0, threshold=DEFAULT_OPTIONS.threshold, penalty=0, modifiers=())]


class Strike(CharacterAction):
    tag = "aossyale.strike"
    is_turn_action = True

    target: str
    weapon: str = ""
    approach: RollOptions = DEFAULT_OPTIONS

    def run(self, ctx: AossyaleContext) -> None:
        ctx.require_standing(self.actor)
        actor, target = ctx.character(self.actor), ctx.character(self.target)
        attack = attack_profile(actor, self.weapon, ctx.settings, self.approach)
        replies = partial(defences, target, ctx.settings, attack.ranged)
        attempt = ctx.attempt(
            self.actor, _check(attack, target, replies(())[0], ctx.settings, ctx.responder.wants_messages)
        )
        attack_roll = attempt.roll(AttackRoll)
        made, zone = attack_roll.throw(attempt.dice)
        prompt = msg("aossyale.ask.defence", who=actor.who, target=target.who, count=made, zone=zone.label)
        margin = made - roll_reply(ctx, attempt, made, target, replies, prompt)
        if points := attack_roll.points(margin, zone):
            take_points(ctx, self.target, zone, points, secret=target.defence_hidden)
        elif margin > 0:
            phrase = msg("aossyale.harm.absorbed", who=target.who, zone=zone.label)
            ctx.log(phrase, secret=target.defence_hidden)


def mean_points(attack: AttackProfile, target: Character, rules: HouseRules) -> float:
    """The mean damage against the target's best defence."""
    roll = _check(attack, target, defences(target, rules, attack.ranged, ())[0], rules, False).roll
    assert isinstance(roll, AttackRoll)
    return _mean_points(roll)


_mean_points = lru_cache(maxsize=4096)(AttackRoll.mean_points)


@cache_by_identity
def _check(
    attack: AttackProfile, target: Character, defence: DicePool, rules: HouseRules, wants_messages: bool
) -> Check:
    attack_roll = AttackRoll(
        **contest_parameters(attack.pool, defence),
        margin_points=rules.margin_points,
        most_steps=rules.most_steps,
        bonus=attack.bonus + sum(technique.points_change for technique in attack.pool.techniques),
        armour=tuple(protection(target, rules).values()),
        to_drop=target.sheet_as(Body).points_to_drop(rules) if wants_messages else None,
    )
    weapon = Modifier(label=msg("aossyale.weapon_points", name=attack.weapon, count=attack.bonus))
    hidden = target_secrets(target, defence=[*hidden_defence(target), "armour"], health=["to_drop"])
    title = msg("fight.attack_on", who=target.who)
    return Check(title=title, roll=attack_roll, modifiers=(*attack.pool.modifiers, weapon), hidden=hidden)
