"""Short and long rests."""

from math import ceil

from rules.dice.notation import Notation
from rules.dice.rolls import Expression
from rules.phrase import say
from rules.play.action import Deed
from rules.play.facts import Check
from rules.refusal import Refusal
from rules.runeterra.gear import boosted, plus
from rules.runeterra.health import NO_DEATH_SAVES, Perish, heal
from rules.runeterra.lists import Stat
from rules.runeterra.settings import HouseRules, RuneterraTable
from rules.runeterra.sheet import MOST_CORRUPTION, Fighter, Hero


class SpendHitDie(Deed):
    """A short rest, one die at a time."""

    tag = "runeterra.spend_hit_die"

    extra_dice: Notation | None = None

    def run(self, table: RuneterraTable) -> None:
        hero = table.sheet(self.actor, Hero)
        table.refuse_in_a_fight()
        if not hero.hit_dice:
            raise Refusal("runeterra.no_hit_dice", "No hit die is left: it takes a long rest.")
        if not hero.damage or not (hero.hp(table.settings) or hero.stable):
            raise Refusal(
                "runeterra.no_use_resting", "A short rest would do {who} no good.", who=table.who(self.actor)
            )
        die = f"1d{hero.character_class(table.settings).hit_die}"
        dice = boosted(plus(die, hero.modifier(Stat.CONSTITUTION)), self.extra_dice)
        check = Check(title=say("runeterra.rest.short", dice=dice), roll=Expression(expression=dice))
        healing = max(0, table.roll(self.actor, check).value)
        table.change_sheet(self.actor, hit_dice_spent=hero.hit_dice_spent + 1)
        heal(table, self.actor, healing)


def _eased(spent: int, full: int, share: int) -> int:
    return max(0, min(spent, full) - ceil(full * share / 100))


def rested(sheet: Fighter, rules: HouseRules) -> Fighter:
    sheet = sheet.but(
        damage=_eased(sheet.damage, sheet.max_hp(rules).value, rules.long_rest_share),
        mana_spent=_eased(sheet.mana_spent, sheet.max_mana(rules).value, rules.long_rest_share),
        temporary_hp=0,
        helped=False,
    )
    if not isinstance(sheet, Hero):
        return sheet
    return sheet.but(
        corruption=max(0, sheet.corruption - 1),
        hit_dice_spent=_eased(sheet.hit_dice_spent, sheet.level, rules.hit_dice_share),
        **NO_DEATH_SAVES if sheet.hp(rules) else {},
    )


def long_rest(table: RuneterraTable) -> None:
    """It does nothing for a hero who has failed their last save: the GM has yet to decide."""
    for character in table.world.companions:
        before = character.sheet_as(Fighter)
        if isinstance(before, Hero) and before.saves_failed >= table.settings.death_saves:
            table.then(Perish(hero=character.id))
            continue
        table.change(character.id, sheet=rested(before, table.settings))
        if isinstance(before, Hero):
            _tell_recovery(table, character.id, before)


def _tell_recovery(table: RuneterraTable, hero: str, before: Hero) -> None:
    who, after, rules = table.who(hero), table.sheet(hero, Hero), table.settings
    regained = {
        "hp": after.hp(rules) - before.hp(rules),
        "mana": after.mana(rules) - before.mana(rules),
        "hit_dice": after.hit_dice - before.hit_dice,
    }
    if gains := tuple(say(f"runeterra.regained.{what}", count=n) for what, n in regained.items() if n):
        table.tell(say("runeterra.rest.regained", who=who, gains=gains))
    if before.corruption:
        table.tell(say("runeterra.corruption.eased", who=who, count=after.corruption, most=MOST_CORRUPTION))
