"""Patrollers and their foes."""

from abc import abstractmethod
from enum import StrEnum

from pydantic import Field

from rules.core.model import Model, cache_by_identity
from rules.core.phrase import Bilingual, Phrase, Text, msg
from rules.core.typed_text import Label, Line
from rules.games.oltree.lists import LARGEST_BOON
from rules.games.oltree.settings import HouseRules
from rules.world.character import Derived, Sheet, derive

IN_DANGER = -2


class Calling(StrEnum):
    """One of the three vocations. The name `Vocation` is taken by the roll."""

    SOLDIER = "soldier"
    TRAVELLER = "traveller"
    SCHOLAR = "scholar"

    @property
    def label(self) -> Phrase:
        return msg(f"oltree.field.{self}")


class Trade(Model):
    name: Label
    bonus: int = Field(1, ge=1, le=10)


class Boon(Model):
    """The effect of a prowess: a modifier to one roll, or to armour class until the fight ends."""

    name: Line | Bilingual
    bonus: int = Field(ge=-LARGEST_BOON, le=LARGEST_BOON)
    on_armour: bool = False


class Wound(Model):
    """A Blessure. It is `fresh` until its fight is paid for; left unpaid, it kills at the hour `fatal_at`."""

    fresh: bool = False
    fatal_at: int | None = None


class Fighter(Sheet):
    damage: int = Field(0, ge=0, le=999)
    constrained: bool = False
    weakened: bool = False
    endangered: bool = False
    boons: dict[str, Boon] = {}

    @abstractmethod
    def score(self, calling: Calling) -> tuple[Text, int]: ...

    @abstractmethod
    def max_hp(self, rules: HouseRules) -> Derived: ...

    @abstractmethod
    def protection(self, rules: HouseRules) -> list[tuple[Text, int]]: ...

    @property
    def has_exaltation(self) -> bool:
        return not self.constrained

    def is_weak(self, rules: HouseRules) -> bool:
        return self.weakened

    def is_in_danger(self, rules: HouseRules) -> bool:
        return self.endangered

    def earns_prowess(self, rules: HouseRules) -> bool:
        return True

    def burden(self, rules: HouseRules) -> int:
        """What heavy armour takes from Voyageur rolls."""
        return 0

    def attack_bonus(self, rules: HouseRules) -> int:
        return 0

    @cache_by_identity
    def hp(self, rules: HouseRules) -> int:
        return max(0, self.max_hp(rules).value - self.damage)

    @cache_by_identity
    def armour_class(self, rules: HouseRules) -> Derived:
        danger = msg("oltree.field.endangered"), IN_DANGER if self.is_in_danger(rules) else 0
        boons = ((boon.name, boon.bonus) for boon in self.boons.values() if boon.on_armour)
        return derive(msg("oltree.field.armour_class"), *self.protection(rules), *boons, danger)


class Patroller(Fighter):
    tag = "oltree.patroller"

    soldier: int = Field(0, ge=0, le=20)
    traveller: int = Field(0, ge=0, le=20)
    scholar: int = Field(0, ge=0, le=20)
    trades: dict[str, Trade] = Field({}, max_length=12)
    armour: int = Field(0, ge=0, le=20)
    shield: bool = False
    level_dice: tuple[int, ...] = Field((), max_length=19)
    """The hit points rolled at each level after the first."""
    levels_due: int = Field(0, ge=0, le=19)
    extra_hp: int = Field(0, ge=-99, le=99)
    unfed: int = Field(0, ge=0, le=9999)
    wounds: dict[str, Wound] = {}

    @property
    def level(self) -> int:
        return 1 + len(self.level_dice)

    def score(self, calling: Calling) -> tuple[Text, int]:
        return calling.label, getattr(self, calling)

    @cache_by_identity
    def max_hp(self, rules: HouseRules) -> Derived:
        return derive(
            msg("oltree.field.hp"),
            (msg("derived.base"), rules.base_hp),
            (msg("oltree.soldier_per_level", count=self.level), self.soldier * self.level),
            (msg("oltree.level_dice"), sum(self.level_dice)),
            (msg("oltree.field.extra_hp"), self.extra_hp),
        )

    def protection(self, rules: HouseRules) -> list[tuple[Text, int]]:
        return [
            (msg("derived.base"), rules.base_armour),
            (msg("oltree.field.armour"), self.armour),
            (msg("oltree.field.shield"), rules.shield_armour if self.shield else 0),
        ]

    def is_weak(self, rules: HouseRules) -> bool:
        is_starved = self.unfed >= rules.days_to_weaken
        return self.weakened or is_starved or (rules.wound_weakens and bool(self.wounds))

    def is_in_danger(self, rules: HouseRules) -> bool:
        return self.endangered or (rules.wound_endangers and bool(self.wounds))

    def worn(self, rules: HouseRules) -> int:
        return self.armour + self.shield * rules.shield_armour

    def burden(self, rules: HouseRules) -> int:
        return max(0, self.worn(rules) - rules.light_armour)

    def attack_bonus(self, rules: HouseRules) -> int:
        return rules.levels_per_bonus and (self.level - 1) // rules.levels_per_bonus

    def trade_points_left(self, rules: HouseRules) -> int:
        return rules.trade_points - sum(trade.bonus for trade in self.trades.values())

    def points_left(self, rules: HouseRules) -> int:
        return rules.vocation_points - self.soldier - self.traveller - self.scholar

    def rule_violations(self, rules: HouseRules) -> list[Phrase]:
        over = -self.points_left(rules)
        is_overarmed = self.level == 1 and self.worn(rules) > rules.starting_armour
        return [
            *([msg("oltree.breach.points", count=over, limit=rules.vocation_points)] if over > 0 else []),
            *(
                msg("oltree.breach.cap", vocation=calling.label, limit=rules.vocation_cap)
                for calling in Calling
                if getattr(self, calling) > rules.vocation_cap
            ),
            *(
                []
                if self.armour in rules.armour_bonuses
                else [msg("oltree.breach.armour", bonus=self.armour)]
            ),
            *([msg("oltree.breach.starting_armour", limit=rules.starting_armour)] if is_overarmed else []),
            *(
                [msg("oltree.breach.trades", limit=rules.trade_points)]
                if self.trade_points_left(rules) < 0
                else []
            ),
        ]


class Foe(Fighter):
    tag = "oltree.foe"

    hit_dice: int = Field(1, ge=0, le=20)
    full_hp: int = Field(5, ge=1, le=999)
    base_armour_class: int = Field(12, ge=2, le=40)
    exalted: bool = False
    """True for a group of foes or a major villain, who get an exaltation die."""

    @property
    def has_exaltation(self) -> bool:
        return self.exalted and not self.constrained

    def earns_prowess(self, rules: HouseRules) -> bool:
        return rules.foes_earn_prowess

    def score(self, calling: Calling) -> tuple[Text, int]:
        return msg("oltree.field.hit_dice"), self.hit_dice

    @cache_by_identity
    def max_hp(self, rules: HouseRules) -> Derived:
        return derive(msg("oltree.field.hp"), (msg("derived.base"), self.full_hp))

    def protection(self, rules: HouseRules) -> list[tuple[Text, int]]:
        return [(msg("derived.base"), self.base_armour_class)]
