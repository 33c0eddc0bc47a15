"""A body, a vehicle or a ship. Its wounds stay with it when the soul leaves."""

from math import ceil

from pydantic import Field

from rules.core.model import cache_by_identity
from rules.core.phrase import Name, Phrase, Text, msg
from rules.games.soulstack.lists import Cap, Frame, Nature, Pattern
from rules.games.soulstack.settings import HouseRules
from rules.world.character import Derived, Gauge, derive

POINTS_A_LEVEL = 3
HP_PER_ENERGY = 3
MOST_WOUNDS = 99


class Body(Frame):
    name: Name = ""
    first_soul: str = ""
    """The name of the first soul in this body, used as a label if the body has no name."""
    mass_produced: bool = False
    """True for a body made from a pattern, to which no creation budget applies."""
    damage: int = Field(0, ge=0, le=999)
    energy_spent: int = Field(0, ge=0, le=999)
    critical_wounds: int = Field(0, ge=0, le=MOST_WOUNDS)
    mental_wounds: int = Field(0, ge=0, le=MOST_WOUNDS)
    tended: bool = False
    """It has had its first aid since the last night."""
    throttle: int = Field(10, ge=0, le=10)
    """The most dice that its generator may throw in a round."""

    @staticmethod
    def of(pattern: Pattern) -> "Body":
        frame = {field: getattr(pattern, field) for field in Frame.model_fields}
        return Body(name=pattern.name, mass_produced=True, **frame)

    @property
    def label(self) -> Text:
        if self.name:
            return self.name
        return msg("soulstack.body.of", who=self.first_soul) if self.first_soul else msg("soulstack.body.own")

    @property
    def is_machine(self) -> bool:
        return self.nature is Nature.MECHANICAL

    @property
    def energy_label(self) -> Phrase:
        return msg("soulstack.field.energy" if self.is_machine else "soulstack.field.fatigue")

    @property
    def generator_level(self) -> int:
        return self.generator if self.is_machine else 0

    @property
    def generator_dice(self) -> int:
        """The dice that the generator throws each round."""
        return min(self.generator_level, self.throttle, self.fuel)

    def cap(self, cap: Cap) -> int:
        return self.physique if cap is Cap.PHYSIQUE else self.mental

    def modifier(self, skill: str) -> int:
        return self.modifiers.get(skill, 0)

    def felt_wounds(self, rules: HouseRules) -> int:
        """The critical wounds that no upgrade cancels."""
        return max(0, self.critical_wounds - self.wound_upgrades * rules.wounds_per_upgrade)

    def _hp_parts(self, rules: HouseRules) -> dict[str, int]:
        return {
            "physique": POINTS_A_LEVEL * self.physique,
            "upgrades": POINTS_A_LEVEL * self.life_upgrades,
            "wounds": -rules.wound_hp * self.felt_wounds(rules),
        }

    def _energy_parts(self, rules: HouseRules) -> dict[str, int]:
        return {
            "mental": POINTS_A_LEVEL * self.mental,
            "upgrades": POINTS_A_LEVEL * self.energy_upgrades,
            "damage": -(self.damage if rules.every_hp_tires else self.damage // HP_PER_ENERGY),
            "wounds": -self.felt_wounds(rules),
        }

    @cache_by_identity
    def max_hp(self, rules: HouseRules) -> int:
        return max(0, sum(self._hp_parts(rules).values()))

    @cache_by_identity
    def max_energy(self, rules: HouseRules) -> int:
        return max(0, sum(self._energy_parts(rules).values()))

    def maxima(self, rules: HouseRules) -> list[Derived]:
        """The two maxima, with how they were reached."""
        parts = (
            (msg("soulstack.hp_short"), self._hp_parts(rules)),
            (self.energy_label, self._energy_parts(rules)),
        )
        return [
            derive(
                msg("soulstack.maximum", gauge=gauge),
                *((msg(f"soulstack.part.{part}"), amount) for part, amount in amounts.items()),
            )
            for gauge, amounts in parts
        ]

    def hp(self, rules: HouseRules) -> int:
        return max(0, self.max_hp(rules) - self.damage)

    @property
    def _unwounded_energy(self) -> int:
        return POINTS_A_LEVEL * (self.mental + self.energy_upgrades)

    @cache_by_identity
    def energy(self, rules: HouseRules) -> int:
        """The current energy. A lower maximum removes only the energy above it."""
        return max(0, min(self._unwounded_energy - self.energy_spent, self.max_energy(rules)))

    def gauges(self, rules: HouseRules) -> list[Gauge]:
        return [
            Gauge(msg("soulstack.hp_short"), self.hp(rules), self.max_hp(rules)),
            Gauge(self.energy_label, self.energy(rules), self.max_energy(rules)),
        ]

    def readings(self, rules: HouseRules) -> tuple[Phrase, ...]:
        """The gauges in words."""
        return tuple(
            msg("soulstack.left", gauge=one.label, left=one.current, full=one.maximum)
            for one in self.gauges(rules)
        )

    def wound_tags(self) -> list[Phrase]:
        counts = {"critical": self.critical_wounds, "mental": self.mental_wounds}
        return [msg(f"soulstack.tag.{kind}", count=count) for kind, count in counts.items() if count]

    def charged(self, rules: HouseRules, change: int) -> "Body":
        energy = max(0, min(self.energy(rules) + change, self.max_energy(rules)))
        return self.but(energy_spent=self._unwounded_energy - energy)

    def recharged(self, rules: HouseRules, per_cent: int) -> "Body":
        return self.charged(rules, ceil(self.max_energy(rules) * per_cent / 100))

    def hurt(self, rules: HouseRules, amount: int) -> "Body":
        return self.but(damage=min(self.damage + amount, self.max_hp(rules)))

    def healed(self, rules: HouseRules, amount: int) -> "Body":
        return self.but(damage=max(0, min(self.damage, self.max_hp(rules)) - amount))
