"""What a combatant does in a forecast. Every move is weighed in hit points, from the rolls' exact odds."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from rules.core.model import cache_by_identity
from rules.engine.action import CharacterAction
from rules.engine.context import AnyContext
from rules.engine.tactics import Tactics, Turn
from rules.games.runeterra.attack import Strike
from rules.games.runeterra.care import GiveFirstAid
from rules.games.runeterra.checks import AskForHelp
from rules.games.runeterra.gear import armour_class, held_weapons
from rules.games.runeterra.health import can_fight, is_dying
from rules.games.runeterra.lists import Effect, Spell
from rules.games.runeterra.play_rolls import after_save
from rules.games.runeterra.rolls import Check, Damage
from rules.games.runeterra.settings import HouseRules, RuneterraContext
from rules.games.runeterra.sheet import MOST_CORRUPTION, Fighter, Hero, sum_of
from rules.games.runeterra.spells import Cast, would_drop
from rules.world.character import Character

CAUGHT_IN_AN_AREA = 2
MANA_PRICE = 0.5
CORRUPTION_PRICE = 2
HEALING_WORTH = 0.4
"""A hit point given is worth less than one taken, since it does not shorten the fight."""
TURNS_REGAINED = 2
"""The attacks that an ally who gets up is expected to make."""
HINDRANCE = 0.25
"""The share of its damage that an attack loses to disadvantage."""


class Move(NamedTuple):
    worth: float
    action: Callable[[], CharacterAction]
    is_plain: bool = False
    """True for an attack that costs no hit points and no corruption."""


def usual_attack(ctx: RuneterraContext, actor: Character, opponents: list[Character]) -> CharacterAction:
    moves = _attacks(ctx.settings, actor, *opponents[:CAUGHT_IN_AN_AREA])
    return next(move for move in moves if move.is_plain).action()


class GoodPlay(Tactics):
    def free_actions(self, ctx: AnyContext, turn: Turn) -> Iterator[AskForHelp]:
        """Help is worth asking for only where it is free: a second attack does more than advantage."""
        actor, rules = turn.actor, ctx.settings
        if actor.is_hero and not (rules.help_takes_turn or actor.sheet_as(Fighter).helped):
            able = [one for one in turn.allies if one.id != actor.id and can_fight(one, rules)]
            yield from (AskForHelp(actor=actor.id, helper=one.id) for one in able[:1])

    def action(self, ctx: AnyContext, turn: Turn) -> CharacterAction:
        rules, actor = ctx.settings, turn.actor
        best = _attacks(rules, actor, *turn.opponents[:CAUGHT_IN_AN_AREA])[0]
        for ally in turn.allies:
            if ally.sheet_as(Fighter).damage:
                best = max([best, *_care(rules, actor, ally)], key=lambda move: move.worth)
        return best.action()


# Odds


@lru_cache(maxsize=1024)
def _chance(modifier: int, dc: int, event: str = "success", must_exceed: bool = False) -> float:
    return float(Check(modifier=modifier, dc=dc, must_exceed=must_exceed).chance(event))


@lru_cache(maxsize=1024)
def _damages(dice: str, critical: bool, dice_only: bool) -> list[tuple[int, float]]:
    odds = Damage(damage=dice, critical=critical, double_dice_only=dice_only).odds()
    return [(damage, float(chance)) for damage, chance in odds.distribution.items()]


@lru_cache(maxsize=8192)
def _mean(dice: str, most: int, share: int = 100, critical: bool = False, dice_only: bool = False) -> float:
    """What goes beyond `most` is wasted."""
    damages = _damages(dice, critical, dice_only)
    return sum(min(after_save(damage, share), most) * chance for damage, chance in damages)


def _blow(rules: HouseRules, bonus: int, dice: str, target: Character) -> float:
    hp, armour = target.sheet_as(Fighter).hp_to_drop(rules) or 0, armour_class(target, rules).value
    hit, critical = _chance(bonus, armour), _chance(bonus, armour, "critical")
    return (hit - critical) * _mean(dice, hp) + critical * _mean(dice, hp, 100, True, rules.double_dice_only)


def _threat(rules: HouseRules, one: Character) -> float:
    """Roughly the damage of one of their turns, in which half the blows land."""
    return max(_mean(held.damage, 999) for held in held_weapons(one, rules).values()) / 2


# Moves


@cache_by_identity
def _castings(caster: Fighter, rules: HouseRules) -> list[tuple[str, Spell, int, float]]:
    """Each spell, mana and price. Nobody casts what would drop them, or fill their corruption."""
    is_hero = isinstance(caster, Hero)
    is_at_brink = isinstance(caster, Hero) and caster.corruption + 1 >= MOST_CORRUPTION
    return [
        (key, spell, mana, MANA_PRICE * mana + spell.hp_cost + CORRUPTION_PRICE * (is_hero and corrupts))
        for key, spell in caster.known_spells(rules).items()
        for mana in spell.costs
        if mana <= caster.mana(rules) and not would_drop(caster, spell, rules)
        if not ((corrupts := spell.corrupts(mana)) and is_at_brink)
    ]


def _spell_harm(rules: HouseRules, caster: Fighter, spell: Spell, mana: int, target: Character) -> float:
    sheet, dice = target.sheet_as(Fighter), spell.formula(mana) or "0"
    if spell.effect is Effect.ATTACK:
        bonus = sum_of(caster.spell_bonus(rules))
        lands, harm = _chance(bonus, armour_class(target, rules).value), _blow(rules, bonus, dice, target)
    else:
        save, hp = sum_of(sheet.save_bonus(spell.save, rules)), sheet.hp_to_drop(rules) or 0
        lands = 1 - _chance(save, caster.spell_dc(rules).value, "success", rules.must_exceed)
        harm = lands * _mean(dice, hp) + (1 - lands) * _mean(dice, hp, rules.saved_share)
    affliction = rules.conditions.get(spell.condition)
    if affliction and all(one.key != spell.condition for one in target.conditions.values()):
        lost = 1 if affliction.stuns else HINDRANCE * (affliction.hinders_attacks + affliction.exposes)
        harm += lands * lost * min(spell.rounds, TURNS_REGAINED) * _threat(rules, target)
    return harm


@cache_by_identity
def _attacks(rules: HouseRules, actor: Character, *within_reach: Character) -> list[Move]:
    """The best first."""
    caster, first = actor.sheet_as(Fighter), within_reach[0]
    moves = [
        Move(
            _blow(rules, sum_of(held.bonus), held.damage, first),
            partial(Strike, actor=actor.id, weapon=weapon, target=first.id),
            is_plain=True,
        )
        for weapon, held in held_weapons(actor, rules).items()
    ]
    for key, spell, mana, price in _castings(caster, rules):
        if spell.is_hostile:
            targets = within_reach if spell.area else (first,)
            harm = sum(_spell_harm(rules, caster, spell, mana, one) for one in targets)
            cast = partial(Cast, actor=actor.id, spell=key, mana=mana, targets=tuple(t.id for t in targets))
            moves.append(Move(harm - price, cast, is_plain=not (spell.hp_cost or spell.corrupts(mana))))
    return sorted(moves, key=lambda move: -move.worth)


def _care(rules: HouseRules, actor: Character, ally: Character) -> Iterator[Move]:
    """Healing, a ward, or first aid for whoever is one failed save from death."""
    sheet = ally.sheet_as(Fighter)
    for key, spell, mana, price in _castings(actor.sheet_as(Fighter), rules):
        if not (dice := spell.formula(mana)):
            continue
        if spell.effect is Effect.HEALING:
            worth = HEALING_WORTH * _mean(dice, sheet.damage)
            worth += 0 if sheet.hp(rules) else TURNS_REGAINED * _threat(rules, ally)
        elif spell.effect is Effect.WARD and sheet.hp(rules) and not sheet.temporary_hp:
            worth = HEALING_WORTH * _mean(dice, sheet.damage)
        else:
            continue
        yield Move(worth - price, partial(Cast, actor=actor.id, spell=key, mana=mana, targets=(ally.id,)))
    if isinstance(sheet, Hero) and is_dying(ally, rules) and sheet.saves_failed + 1 >= rules.death_saves:
        yield Move(_threat(rules, ally), partial(GiveFirstAid, actor=actor.id, patient=ally.id))
