"""A character's effective stats, armour and weapons, after conditions and gear."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from rules.core.model import cache_by_identity
from rules.core.phrase import Text, msg
from rules.games.praedonis.lists import Circumstance, Handling, Pair, Stat
from rules.games.praedonis.settings import HouseRules, PraedonisContext
from rules.games.praedonis.sheet import Adventurer, Fighter, Foe
from rules.world.character import Character, Derived, Item, Modifier, derive

BARE_HANDS = "bare_hands"
OWN_WEAPON = "own_weapon"
HIGHEST_TOTAL = 28
"""A cap far above any legal sheet, and low enough for every roll to accept it with a boost."""

_STATS = tuple(Stat)
_HANDS = Handling()
_HANDS_NAME = msg("praedonis.bare_hands")


def total(parts: Iterable[Modifier]) -> int:
    return min(HIGHEST_TOTAL, max(0, sum(part.amount or 0 for part in parts)))


class HeldWeapon(NamedTuple):
    """A weapon with its item's bonus and its wielder's level applied."""

    name: Text
    handling: Handling
    points: int


class Scores:
    def __init__(self, character: Character, rules: HouseRules) -> None:
        self.character = character
        self.rules = rules
        self.sheet = character.sheet_as(Fighter)
        self._worn = [item for item in character.items.values() if item.equipped]
        keys = dict.fromkeys(condition.key for condition in character.conditions.values())
        self.conditions = {key: rules.conditions[key] for key in keys if key in rules.conditions}
        self._applied: list[Circumstance] = [
            condition for key, condition in self.conditions.items() if not self.is_spared(key)
        ]
        self._shifted = {stat: self.sheet.stat(stat) for stat in _STATS}
        for condition in self._applied:
            for stat in _STATS:
                self._shifted[stat] += condition.shift(stat)

    @staticmethod
    def at(ctx: PraedonisContext, id_: str) -> "Scores":
        return _scores(ctx.character(id_), ctx.settings)

    # Stats and skills

    def is_spared(self, condition: str) -> bool:
        kits = (self.rules.kits[item.key] for item in self._worn if item.key in self.rules.kits)
        at_home = self.sheet.native and self.rules.conditions[condition].spares_natives
        return at_home or any(kit.against == condition for kit in kits)

    def value(self, *stats: Stat) -> int:
        """The highest of these stats, after conditions."""
        return min(HIGHEST_TOTAL, max(0, *map(self._shifted.__getitem__, stats)))

    def parts(self, *stats: Stat) -> list[Modifier]:
        """The terms that add up to `value`, each with its label."""
        stat = max(stats, key=self._shifted.__getitem__)
        shifts = (
            Modifier(label=one.name, amount=one.shift(stat)) for one in self._applied if one.shift(stat)
        )
        return [Modifier(label=stat.label, amount=self.sheet.stat(stat)), *shifts]

    def skill(self, key: str, pair: Pair, imposed: Stat | None = None) -> list[Modifier]:
        parts = self.parts(imposed) if imposed else self.parts(*pair.stats)
        if not isinstance(self.sheet, Adventurer):
            return parts
        if not self.sheet.skills.get(key):
            training = Modifier(label=msg("praedonis.unknown_skill"), amount=-self.rules.unknown_penalty)
        else:
            training = Modifier(label=msg("praedonis.rank"), amount=self.sheet.ranks.get(key, 0))
        return [*parts, training] if training.amount else parts

    @cached_property
    def hunts(self) -> bool:
        known = self.sheet.known(self.rules) if isinstance(self.sheet, Adventurer) else []
        return any(self.rules.skills[key].hunts for key in known)

    @cached_property
    def initiative(self) -> Derived:
        return Derived(msg("fight.initiative"), (*self.parts(Stat.AGILITY), *self.parts(Stat.WILLPOWER)))

    # Gear

    def _protections(self, *, shields: bool) -> list[tuple[Text, int]]:
        """Those that count: the best shield, or the best armour unless armours add up."""
        listed = ((item, self.rules.protections.get(item.key)) for item in self._worn)
        worn: list[tuple[Text, int]] = [
            (item.name, kind.points + item.bonus) for item, kind in listed if kind and kind.shield == shields
        ]
        return (
            worn if self.rules.armours_add_up and not shields else sorted(worn, key=lambda one: one[1])[-1:]
        )

    @cached_property
    def armour(self) -> Derived:
        return derive(
            msg("praedonis.armour"),
            (Stat.ENDURANCE.label, self.value(Stat.ENDURANCE)),
            (msg("praedonis.field.armour"), self.sheet.armour if isinstance(self.sheet, Foe) else 0),
            *self._protections(shields=False),
            (msg("praedonis.field.covered"), self.rules.cover_armour if self.sheet.covered else 0),
        )

    @cached_property
    def shield(self) -> list[Modifier]:
        """The best shield's bonus, if any."""
        return [Modifier(label=name, amount=points) for name, points in self._protections(shields=True)]

    @cached_property
    def weapons(self) -> dict[str, Item]:
        return {id_: item for id_, item in self.character.items.items() if item.key in self.rules.weapons}

    @cached_property
    def wielded(self) -> str:
        """The key in `held_weapons` of the equipped weapon."""
        unarmed = OWN_WEAPON if isinstance(self.sheet, Foe) else BARE_HANDS
        return next((id_ for id_, item in self.weapons.items() if item.equipped), unarmed)

    @cached_property
    def held_weapons(self) -> dict[str, HeldWeapon]:
        """Every weapon that the character could attack with, by item id."""
        held_weapons, gained = {}, self.sheet.level_points(self.rules)
        for id_, item in self.weapons.items():
            points = max(0, self.rules.weapons[item.key].points + item.bonus) + gained
            held_weapons[id_] = HeldWeapon(item.name, self.rules.handling(item.key), points)
        if not isinstance(self.sheet, Foe):
            hands = HeldWeapon(_HANDS_NAME, _HANDS, self.rules.unarmed_points + gained)
            return held_weapons | {BARE_HANDS: hands}
        kind = self.rules.classes.get(self.sheet.weapon_class)
        own = HeldWeapon(kind.name if kind else _HANDS_NAME, kind or _HANDS, self.sheet.weapon_points)
        return held_weapons | {OWN_WEAPON: own}

    @cached_property
    def held(self) -> HeldWeapon:
        return self.held_weapons[self.wielded]


@cache_by_identity
def _scores(character: Character, rules: HouseRules) -> Scores:
    return Scores(character, rules)
