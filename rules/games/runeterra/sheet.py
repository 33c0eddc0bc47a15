"""Heroes and their foes."""

from abc import abstractmethod
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from rules.core.model import cache_by_identity
from rules.core.phrase import Bilingual, Text, msg
from rules.dice.notation import Notation
from rules.games.runeterra.lists import CharacterClass, Skill, Spell, Stat
from rules.games.runeterra.settings import HouseRules
from rules.world.character import Derived, Sheet, derive
from rules.world.world import entry_of

HIGHEST_LEVEL = 20
MOST_CORRUPTION = 5
SPELL_DC_BASE = 8
CLASSLESS = CharacterClass(name=Bilingual(fr="Sans classe", en="No class"))
"""The placeholder for a class that was deleted from the campaign."""

Score = Annotated[int, Field(ge=1, le=30)]
Parts = list[tuple[Text, int]]
Aptitude = Stat | str
"""A stat, or the key of a skill."""


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def sum_of(parts: Parts) -> int:
    return sum(amount for _, amount in parts)


class Method(StrEnum):
    """How the starting scores were chosen."""

    ARRAY = "array"
    POINTS = "points"
    ROLLED = "rolled"
    TYPED = "typed"


class Fighter(Sheet):
    strength: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    intelligence: Score = 10
    will: Score = 10
    perception: Score = 10
    charisma: Score = 10
    damage: int = Field(0, ge=0, le=9999)
    temporary_hp: int = Field(0, ge=0, le=9999)
    mana_spent: int = Field(0, ge=0, le=999)
    helped: bool = False
    spells: dict[str, bool] = Field({}, max_length=200, json_schema_extra={"list": "spells"})

    @abstractmethod
    def max_hp(self, rules: HouseRules) -> Derived: ...

    @abstractmethod
    def max_mana(self, rules: HouseRules) -> Derived: ...

    @abstractmethod
    def spell_bonus(self, rules: HouseRules) -> Parts: ...

    def score(self, stat: Stat) -> int:
        return int(getattr(self, stat))

    def modifier(self, stat: Stat) -> int:
        return modifier_of(self.score(stat))

    def best_of(self, *stats: Stat) -> tuple[Text, int]:
        best = max(stats, key=self.score)
        return best.short, self.modifier(best)

    def save_bonus(self, stat: Stat, rules: HouseRules) -> Parts:
        return [self.best_of(stat)]

    def skill_bonus(self, key: str, skill: Skill) -> Parts:
        return [self.best_of(*skill.stats)]

    @cache_by_identity
    def hp(self, rules: HouseRules) -> int:
        return max(0, self.max_hp(rules).value - self.damage)

    def hp_to_drop(self, rules: HouseRules) -> int | None:
        return hp + self.temporary_hp if (hp := self.hp(rules)) else None

    @cache_by_identity
    def mana(self, rules: HouseRules) -> int:
        return max(0, self.max_mana(rules).value - self.mana_spent)

    def spell_dc(self, rules: HouseRules) -> Derived:
        return derive(
            msg("runeterra.spell_dc"), (msg("derived.base"), SPELL_DC_BASE), *self.spell_bonus(rules)
        )

    @cache_by_identity
    def known_spells(self, rules: HouseRules) -> dict[str, Spell]:
        """With the dice that levels have added."""
        dice = self.level_dice(rules)
        return {key: spell.grown(dice) for key, spell in rules.spells.items() if self.spells.get(key)}

    def level_dice(self, rules: HouseRules) -> int:
        return 0


class Hero(Fighter):
    tag = "runeterra.hero"

    class_key: str = entry_of("classes")
    level: int = Field(1, ge=1, le=HIGHEST_LEVEL)
    levels_due: int = Field(0, ge=0, le=HIGHEST_LEVEL)
    method: Method = Method.ARRAY
    rolled_scores: tuple[Score, ...] = Field((), max_length=len(Stat))
    raises: tuple[Stat, ...] = Field((), max_length=100)
    """One entry for each point gained with levels, on top of the starting scores."""
    skills: dict[str, bool] = Field({}, max_length=200)
    extra_hp: int = Field(0, ge=-99, le=999)
    fixed_mana: int | None = Field(None, ge=0, le=999)
    fixed_armour_class: int | None = Field(None, ge=0, le=50)
    corruption: int = Field(0, ge=0, le=MOST_CORRUPTION)
    hit_dice_spent: int = Field(0, ge=0, le=HIGHEST_LEVEL)
    saves_made: int = Field(0, ge=0, le=9)
    saves_failed: int = Field(0, ge=0, le=9)
    stable: bool = False

    def score(self, stat: Stat) -> int:
        return super().score(stat) + self.raises.count(stat)

    def character_class(self, rules: HouseRules) -> CharacterClass:
        return rules.classes.get(self.class_key, CLASSLESS)

    @property
    def proficiency(self) -> int:
        return 2 + (self.level - 1) // 4

    def level_dice(self, rules: HouseRules) -> int:
        """Hit points grow with every level, so damage must grow too for fights to keep their length."""
        return (self.level - 1) // rules.levels_a_die if rules.levels_a_die else 0

    def proficient_if(self, is_proficient: bool) -> Parts:
        return [(msg("runeterra.proficiency"), self.proficiency)] if is_proficient else []

    def save_bonus(self, stat: Stat, rules: HouseRules) -> Parts:
        return [self.best_of(stat), *self.proficient_if(stat in self.character_class(rules).saves)]

    def skill_bonus(self, key: str, skill: Skill) -> Parts:
        return [self.best_of(*skill.stats), *self.proficient_if(self.skills.get(key, False))]

    def spell_bonus(self, rules: HouseRules) -> Parts:
        return [self.best_of(self.character_class(rules).main_stat), *self.proficient_if(True)]

    @cache_by_identity
    def max_hp(self, rules: HouseRules) -> Derived:
        die = self.character_class(rules).hit_die
        constitution, will = self.modifier(Stat.CONSTITUTION), self.modifier(Stat.WILL)
        average = (die + 1 + rules.average_rounds_up) // 2
        each_level = max(rules.least_level_hp, average + constitution + will)
        return _hit_points(die, constitution, will, self.level - 1, each_level, self.extra_hp)

    @cache_by_identity
    def max_mana(self, rules: HouseRules) -> Derived:
        label, class_ = msg("runeterra.field.full_mana"), self.character_class(rules)
        if self.fixed_mana is not None:
            return derive(label, (msg("runeterra.by_hand"), self.fixed_mana))
        if not class_.casts:
            return derive(label)
        parts = [
            (msg("runeterra.twice", stat=class_.main_stat.short), 2 * self.modifier(class_.main_stat)),
            self.best_of(Stat.WILL),
            *self.proficient_if(True),
        ]
        if gained := (self.level - 1) * rules.mana_a_level:
            parts.append((msg("runeterra.from_levels"), gained))
        return derive(label, *parts, (msg("runeterra.floor"), max(0, -sum_of(parts))))

    def is_dying(self, rules: HouseRules) -> bool:
        return not self.stable and self.saves_failed < rules.death_saves and not self.hp(rules)

    @property
    def hit_dice(self) -> int:
        return max(0, self.level - self.hit_dice_spent)


@lru_cache(maxsize=256)
def _hit_points(die: int, constitution: int, will: int, levels: int, each_level: int, extra: int) -> Derived:
    """Cached, since simulations ask for it after every hit."""
    parts: Parts = [
        (msg("runeterra.hit_die", sides=die), die),
        (msg("runeterra.twice", stat=Stat.CONSTITUTION.short), 2 * constitution),
        (Stat.WILL.short, will),
        (msg("runeterra.later_levels", count=levels, each=each_level), levels * each_level),
        (msg("runeterra.field.extra_hp"), extra),
    ]
    return derive(msg("runeterra.hp_short"), *parts, (msg("runeterra.floor"), max(0, 1 - sum_of(parts))))


class Foe(Fighter):
    tag = "runeterra.foe"

    full_hp: int = Field(9, ge=1, le=999)
    base_armour_class: int = Field(12, ge=0, le=50)
    attack_bonus: int = Field(3, ge=-10, le=30)
    attack_dice: Notation = "1d6+1"
    full_mana: int = Field(0, ge=0, le=999)

    @cache_by_identity
    def max_hp(self, rules: HouseRules) -> Derived:
        return derive(msg("runeterra.hp_short"), (msg("derived.base"), self.full_hp))

    def max_mana(self, rules: HouseRules) -> Derived:
        return derive(msg("runeterra.field.full_mana"), (msg("derived.base"), self.full_mana))

    def spell_bonus(self, rules: HouseRules) -> Parts:
        return [(msg("runeterra.field.attack_bonus"), self.attack_bonus)]
