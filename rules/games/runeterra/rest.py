"""Short and long rests."""

from math import ceil

from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.dice.notation import Notation
from rules.dice.notation.expression import Expression
from rules.engine.action import CharacterAction
from rules.engine.facts import Check
from rules.games.runeterra.gear import with_bonus, with_extra_dice
from rules.games.runeterra.health import NO_DEATH_SAVES, Succumb, heal
from rules.games.runeterra.lists import Stat
from rules.games.runeterra.settings import HouseRules, RuneterraContext
from rules.games.runeterra.sheet import MOST_CORRUPTION, Fighter, Hero


def _mana_regained(hero: Hero, rules: HouseRules) -> int:
    return min(rules.hit_die_mana, hero.max_mana(rules).value - hero.mana(rules))


def gains_from_short_rest(hero: Hero, rules: HouseRules) -> bool:
    return bool(hero.damage or _mana_regained(hero, rules))


class SpendHitDie(CharacterAction):
    """A short rest, one die at a time."""

    tag = "runeterra.spend_hit_die"

    extra_dice: Notation | None = None

    def run(self, ctx: RuneterraContext) -> None:
        hero = ctx.sheet(self.actor, Hero)
        ctx.require_no_fight()
        if not hero.hit_dice:
            raise Refusal("runeterra.no_hit_dice", "No hit die is left: it takes a long rest.")
        if not gains_from_short_rest(hero, ctx.settings) or not (hero.hp(ctx.settings) or hero.stable):
            raise Refusal(
                "runeterra.no_use_resting", "A short rest would do {who} no good.", who=ctx.who(self.actor)
            )
        die = f"1d{hero.character_class(ctx.settings).hit_die}"
        dice = with_extra_dice(with_bonus(die, hero.modifier(Stat.CONSTITUTION)), self.extra_dice)
        check = Check(title=msg("runeterra.rest.short", dice=dice), roll=Expression(expression=dice))
        healing = max(0, ctx.roll(self.actor, check).value)
        ctx.change_sheet(self.actor, hit_dice_spent=hero.hit_dice_spent + 1)
        if hero.damage:
            heal(ctx, self.actor, healing)
        if mana := _mana_regained(hero, ctx.settings):
            spent = min(hero.mana_spent, hero.max_mana(ctx.settings).value)
            ctx.change_sheet(self.actor, mana_spent=spent - mana)
            ctx.log(msg("runeterra.rest.mana", who=ctx.who(self.actor), count=mana))


def _after_recovery(spent: int, full: int, share: int) -> int:
    return max(0, min(spent, full) - ceil(full * share / 100))


def rested(sheet: Fighter, rules: HouseRules) -> Fighter:
    sheet = sheet.but(
        damage=_after_recovery(sheet.damage, sheet.max_hp(rules).value, rules.long_rest_share),
        mana_spent=_after_recovery(sheet.mana_spent, sheet.max_mana(rules).value, rules.long_rest_share),
        temporary_hp=0,
        helped=False,
    )
    if not isinstance(sheet, Hero):
        return sheet
    return sheet.but(
        corruption=max(0, sheet.corruption - 1),
        hit_dice_spent=_after_recovery(sheet.hit_dice_spent, sheet.level, rules.hit_dice_share),
        **NO_DEATH_SAVES if sheet.hp(rules) else {},
    )


def long_rest(ctx: RuneterraContext) -> None:
    """Skips a hero who has failed their last death save, since the GM has yet to rule on them."""
    for character in ctx.world.companions:
        before = character.sheet_as(Fighter)
        if isinstance(before, Hero) and before.saves_failed >= ctx.settings.death_saves:
            ctx.follow_up(Succumb(hero=character.id))
            continue
        ctx.change(character.id, sheet=rested(before, ctx.settings))
        if isinstance(before, Hero):
            _tell_recovery(ctx, character.id, before)


def _tell_recovery(ctx: RuneterraContext, hero: str, before: Hero) -> None:
    who, after, rules = ctx.who(hero), ctx.sheet(hero, Hero), ctx.settings
    regained = {
        "hp": after.hp(rules) - before.hp(rules),
        "mana": after.mana(rules) - before.mana(rules),
        "hit_dice": after.hit_dice - before.hit_dice,
    }
    if gains := tuple(msg(f"runeterra.regained.{what}", count=n) for what, n in regained.items() if n):
        ctx.log(msg("runeterra.rest.regained", who=who, gains=gains))
    if before.corruption:
        ctx.log(msg("runeterra.corruption.eased", who=who, count=after.corruption, most=MOST_CORRUPTION))
