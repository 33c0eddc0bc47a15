"""Initiative and attacks."""

from functools import lru_cache

from rules.actions.fight import RollInitiative
from rules.core.phrase import Text, msg
from rules.core.refusal import gone
from rules.dice.notation import Notation
from rules.engine.action import Permission
from rules.engine.facts import Check
from rules.games.runeterra import rolls
from rules.games.runeterra.conditions import active_conditions
from rules.games.runeterra.gear import (
    NO_DAMAGE,
    UNARMED,
    HeldWeapon,
    armour_class,
    held_weapons,
    with_extra_dice,
)
from rules.games.runeterra.health import hurt, refuse_if_unable
from rules.games.runeterra.lists import Stat
from rules.games.runeterra.play_rolls import AttackRoll
from rules.games.runeterra.roll_options import AdvantageSources, RollAction, help_given, spend_help, throw
from rules.games.runeterra.settings import HouseRules, RuneterraContext
from rules.games.runeterra.sheet import Fighter
from rules.games.shared.checks import target_secrets
from rules.world.character import Character, Modifier
from rules.world.turn_order import Initiative


class InitiativeRoll(RollAction, RollInitiative):
    tag = "runeterra.seize_initiative"
    right = Permission.NOBODY

    def rank(self, ctx: RuneterraContext) -> Initiative:
        """Ties go to the higher DEX, then to heroes."""
        character, sheet = ctx.character(self.actor), ctx.sheet(self.actor, Fighter)
        check = self.check(
            ctx, msg("fight.initiative"), [sheet.best_of(Stat.DEXTERITY)], AdvantageSources(), None
        )
        total = throw(ctx.attempt(self.actor, check), defensive=True).value
        return total, sheet.score(Stat.DEXTERITY), character.is_hero


def _advantage_sources(attacker: Character, target: Character | None, rules: HouseRules) -> AdvantageSources:
    own = active_conditions(attacker, rules)
    good: list[Text] = [*help_given(attacker), *(one.name for one in own if one.helps_attacks)]
    bad: list[Text] = [one.name for one in own if one.hinders_attacks]
    if target:
        theirs = active_conditions(target, rules)
        good += [msg("runeterra.edge.target", state=one.name) for one in theirs if one.exposes]
        bad += [msg("runeterra.edge.target", state=one.name) for one in theirs if one.conceals]
    return AdvantageSources(good, bad)


@lru_cache(maxsize=256)
def _damage(dice: str, *, critical: bool, dice_only: bool) -> Check:
    title = msg("runeterra.critical_damage" if critical else "runeterra.damage", dice=dice)
    roll = rolls.Damage(damage=dice, critical=critical, double_dice_only=dice_only)
    return Check(title=title, roll=roll, judged=False)


class AttackAction(RollAction):
    """The base of weapon attacks and spells."""

    is_turn_action = True

    armour_class: int | None = None
    """For a target with no sheet. With neither this nor a target, the GM judges the total."""
    extra_dice: Notation | None = None
    """Added to the damage, or to what a spell heals."""

    def attack(self, ctx: RuneterraContext, held: HeldWeapon, target: Character | None) -> bool:
        """Rolls the attack and its damage, and returns whether it hit."""
        held = held._replace(damage=with_extra_dice(held.damage, self.extra_dice))
        attempt = ctx.attempt(self.actor, self._attack_check(ctx, held, target))
        events = throw(attempt).events
        spend_help(ctx, self.actor)
        if "fumble" in events or (attempt.check.judged and "success" not in events):
            return False
        if held.damage != NO_DAMAGE:
            attack_roll = attempt.roll(AttackRoll)
            check = _damage(
                attack_roll.damage, critical="critical" in events, dice_only=attack_roll.double_dice_only
            )
            damage = ctx.roll(self.actor, check).value
            if target:
                hurt(ctx, target.id, damage)
        return True

    def _attack_check(self, ctx: RuneterraContext, held: HeldWeapon, target: Character | None) -> Check:
        rules = ctx.settings
        check = self.check(
            ctx,
            msg("runeterra.aimed", name=held.name, who=target.who) if target else held.name,
            held.bonus,
            _advantage_sources(ctx.character(self.actor), target, rules),
            armour_class(target, rules).value if target else self.armour_class,
            kind=AttackRoll,
            damage=held.damage,
            hp=target.sheet_as(Fighter).hp_to_drop(rules) if target else None,
            double_dice_only=rules.double_dice_only,
        )
        hidden = target_secrets(target, defence=["dc"], health=["hp"]) if target else ()
        notes = (Modifier(label=label) for label in (msg("runeterra.damage", dice=held.damage), *held.costs))
        return check.but(hidden=hidden, modifiers=(*check.modifiers, *notes))


class Strike(AttackAction):
    tag = "runeterra.strike"

    weapon: str = UNARMED
    """The id of an item."""
    target: str | None = None

    def run(self, ctx: RuneterraContext) -> None:
        refuse_if_unable(ctx, self.actor)
        weapons = held_weapons(ctx.character(self.actor), ctx.settings)
        if self.weapon not in weapons:
            raise gone()
        self.attack(ctx, weapons[self.weapon], ctx.character(self.target) if self.target else None)
