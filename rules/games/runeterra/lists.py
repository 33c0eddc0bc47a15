"""The seven stats, and the entries of a campaign's lists."""

from enum import StrEnum
from functools import reduce
from typing import Self

from pydantic import Field, model_validator

from rules.core.model import Model
from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal
from rules.core.typed_text import Label
from rules.dice.notation import Notation
from rules.world.world import assumed_default, entry_of

SAFE_MANA = 3
"""The most that a Vide or Sang spell can take without corrupting."""
EXTREME_MANA = 5
MOST_SPELL_DICE = 20


class Stat(StrEnum):
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    CONSTITUTION = "constitution"
    INTELLIGENCE = "intelligence"
    WILL = "will"
    PERCEPTION = "perception"
    CHARISMA = "charisma"

    @property
    def label(self) -> Phrase:
        return msg(f"runeterra.field.{self}")

    @property
    def short(self) -> Phrase:
        return msg(f"runeterra.short.{self}")


class CharacterClass(Model):
    name: Label
    saves: tuple[Stat, ...] = ()
    hit_die: int = assumed_default(8, ge=2, le=20)
    main_stat: Stat = assumed_default(Stat.STRENGTH)
    casts: bool = assumed_default(False)
    martial: bool = assumed_default(False)
    """Whether the class is proficient with martial weapons. Everyone is proficient with the others."""
    extra_skills: int = assumed_default(0, ge=-10, le=10)
    extra_spells: int = assumed_default(0, ge=-10, le=10)
    most_protection: int = assumed_default(30, ge=0, le=30)
    """The most that the class may wear, armour and shield together."""


class Skill(Model):
    name: Label
    stats: tuple[Stat, ...] = Field(min_length=1)
    """The highest of these stats is used."""

    @property
    def label(self) -> Phrase:
        stats = reduce(
            lambda one, other: msg("runeterra.either", one=one, other=other),
            (stat.short for stat in self.stats),
        )
        return msg("runeterra.with_stats", name=self.name, stats=stats)


class Weapon(Model):
    name: Label
    attack_dice: Notation = "1d6"
    stats: tuple[Stat, ...] = Field((Stat.STRENGTH,), min_length=1)
    martial: bool = False
    two_handed: bool = False


class Armour(Model):
    name: Label
    protection: int = Field(1, ge=0, le=15)
    dexterity_cap: int = Field(10, ge=0, le=10)
    shield: bool = False


class Affliction(Model):
    """The rules of a condition."""

    name: Label
    helps_attacks: bool = False
    hinders_attacks: bool = False
    hinders_checks: bool = False
    exposes: bool = False
    conceals: bool = False
    stuns: bool = False


class School(StrEnum):
    SORCERY = "sorcery"
    ELEMENTS = "elements"
    SPIRIT = "spirit"
    CELESTIAL = "celestial"
    VOID = "void"
    BLOOD = "blood"


class Effect(StrEnum):
    ATTACK = "by_attack"
    SAVE = "by_save"
    HEALING = "healing"
    WARD = "ward"
    OTHER = "other_effect"


class Spell(Model):
    name: Label
    school: School = School.SORCERY
    effect: Effect = Effect.ATTACK
    save: Stat = assumed_default(Stat.DEXTERITY)
    area: bool = False
    least_mana: int = Field(1, ge=1, le=10)
    most_mana: int = Field(1, ge=1, le=10)
    dice: int = Field(1, ge=0, le=MOST_SPELL_DICE)
    dice_per_mana: int = Field(1, ge=0, le=5)
    """The dice added for each point of mana above `least_mana`."""
    grows: bool = assumed_default(False)
    """Whether it gains dice with a hero's levels, as weapons do."""
    sides: int = Field(6, ge=2, le=20)
    hp_cost: int = Field(0, ge=0, le=99)
    condition: str = entry_of("conditions")
    rounds: int = Field(0, ge=0, le=100)
    """How long the condition lasts. With 0, the spell gives none."""

    @property
    def costs(self) -> range:
        return range(self.least_mana, self.most_mana + 1)

    @property
    def is_hostile(self) -> bool:
        return self.effect in (Effect.ATTACK, Effect.SAVE)

    def dice_for(self, mana: int) -> int:
        return self.dice + self.dice_per_mana * (mana - self.least_mana)

    def grown(self, dice: int) -> Self:
        return self.but(dice=min(self.dice + dice, MOST_SPELL_DICE)) if self.grows and dice else self

    def formula(self, mana: int) -> str | None:
        return f"{count}d{self.sides}" if (count := self.dice_for(mana)) else None

    def mean(self, mana: int) -> float:
        return self.dice_for(mana) * (self.sides + 1) / 2

    def corrupts(self, mana: int) -> bool:
        return self.school in (School.VOID, School.BLOOD) and mana > SAFE_MANA

    @model_validator(mode="after")
    def _castable(self) -> Self:
        if self.most_mana < self.least_mana:
            raise Refusal("runeterra.costs", "A spell's highest cost cannot be under its lowest.")
        return self


def rank_of(mana: int) -> Phrase:
    """The name of a spell's rank, from mineur to extrême."""
    return msg(f"runeterra.rank.mana_{min(mana, EXTREME_MANA)}")
