"""Attack bonuses, damage and armour class, derived from the gear carried."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.model import cache_by_identity
from rules.core.phrase import Name, Phrase, Text, msg
from rules.dice.notation import parse
from rules.games.runeterra.lists import Armour, Stat, Weapon
from rules.games.runeterra.settings import HouseRules
from rules.games.runeterra.sheet import Foe, Hero, Parts, sum_of
from rules.world.character import Character, Derived, Item, derive

UNARMED = "bare"
"""The key of the attack that needs no item: a hero's fists, or a foe's own attack."""
NO_DAMAGE = "0"
"""The damage of a spell that has no dice."""
_DICE_COUNT = re.compile(r"(?<![\w)])\d*(?=[dD]\d)")


class HeldWeapon(NamedTuple):
    """A weapon or a spell, with its user's bonuses applied."""

    name: Text
    bonus: Parts
    damage: str
    costs: Sequence[Text] = ()

    @property
    def label(self) -> Text:
        return msg("runeterra.arm", name=self.name, bonus=sum_of(self.bonus), dice=self.damage)


def gear_names(rules: HouseRules) -> dict[str, Name]:
    weapons = {key: weapon.name for key, weapon in rules.weapons.items()}
    return weapons | {key: armour.name for key, armour in rules.armours.items()}


def new_item(key: str, rules: HouseRules) -> Item:
    return Item(name=gear_names(rules)[key], key=key, equipped=True)


def with_bonus(dice: str, bonus: int) -> str:
    return f"{dice}{bonus:+}" if bonus else dice


def with_more_dice(dice: str, count: int) -> str:
    """Adds to the first throw: 1d8+1 becomes 3d8+1."""
    if not count:
        return dice
    return _DICE_COUNT.sub(lambda found: str(int(found[0] or 1) + count), dice, count=1)


def with_extra_dice(dice: str, extra: str | None) -> str:
    if not extra:
        return dice
    parse(extra)  # Refuses a comparison, which would turn the total into a test.
    return f"{dice}{'' if extra.startswith('-') else '+'}{extra}"


@cache_by_identity
def held_weapons(character: Character, rules: HouseRules) -> dict[str, HeldWeapon]:
    """The character's attacks by item id, equipped weapons first."""
    if isinstance(foe := character.sheet, Foe):
        return {UNARMED: HeldWeapon(msg("runeterra.attack"), foe.spell_bonus(rules), foe.attack_dice)}
    hero = character.sheet_as(Hero)
    carried = sorted(character.items.items(), key=lambda pair: not pair[1].equipped)
    weapons = {
        id_: wielded(hero, item, rules.weapons[item.key], rules)
        for id_, item in carried
        if item.key in rules.weapons
    }
    stat = hero.best_of(Stat.STRENGTH)
    fists = HeldWeapon(
        msg("runeterra.unarmed"),
        [stat, *hero.proficient_if(True)],
        with_bonus(f"{1 + hero.level_dice(rules)}d{rules.unarmed_die}", stat[1]),
    )
    return weapons | {UNARMED: fists}


def wielded(hero: Hero, item: Item, weapon: Weapon, rules: HouseRules) -> HeldWeapon:
    stat, modifier = hero.best_of(*weapon.stats)
    proficiency = hero.proficient_if(hero.character_class(rules).martial or not weapon.martial)
    quality = [(item.name, item.bonus)] if item.bonus else []
    return HeldWeapon(
        item.name,
        [(stat, modifier), *proficiency, *quality],
        with_bonus(with_more_dice(weapon.attack_dice, hero.level_dice(rules)), modifier + item.bonus),
    )


@cache_by_identity
def armour_class(character: Character, rules: HouseRules) -> Derived:
    label = msg("runeterra.armour_class")
    if isinstance(foe := character.sheet, Foe):
        return derive(label, (msg("derived.base"), foe.base_armour_class))
    hero = character.sheet_as(Hero)
    if hero.fixed_armour_class is not None:
        return derive(label, (msg("runeterra.by_hand"), hero.fixed_armour_class))
    worn = _worn(character, rules)
    dexterity = min([hero.modifier(Stat.DEXTERITY), *(armour.dexterity_cap for _, armour in worn)])
    return derive(
        label,
        (msg("derived.base"), rules.base_armour),
        (Stat.DEXTERITY.short, dexterity),
        *((item.name, armour.protection + item.bonus) for item, armour in worn),
    )


def gear_violations(character: Character, rules: HouseRules) -> list[Phrase]:
    """Only what is equipped counts, so anyone may carry anything."""
    class_, worn = character.sheet_as(Hero).character_class(rules), _worn(character, rules)
    found = []
    if sum(armour.protection for _, armour in worn) > class_.most_protection:
        found.append(msg("runeterra.breach.armour", name=class_.name, limit=class_.most_protection))
    if any(armour.shield for _, armour in worn):
        found += [
            msg("runeterra.breach.two_handed", weapon=item.name)
            for item in character.items.values()
            if item.equipped and item.key in rules.weapons and rules.weapons[item.key].two_handed
        ]
    return found


def _worn(character: Character, rules: HouseRules) -> list[tuple[Item, Armour]]:
    """Only the best armour and the best shield count."""
    pieces = [
        (item, rules.armours[item.key])
        for item in character.items.values()
        if item.equipped and item.key in rules.armours
    ]
    pieces.sort(key=lambda piece: piece[1].protection + piece[0].bonus)
    return list({armour.shield: (item, armour) for item, armour in pieces}.values())
