"""Adventurers and their foes."""

from abc import abstractmethod
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field

from rules.core.model import Model, cache_by_identity
from rules.core.phrase import Phrase, Text, msg
from rules.core.typed_text import Label
from rules.games.aossyale.lists import TOP_LEVEL, Stat, Technique
from rules.games.aossyale.rolls import Rank, Zone, stat_dice
from rules.games.aossyale.settings import HouseRules
from rules.games.aossyale.wounds import Wound, worsened
from rules.world.character import Derived, Sheet, derive
from rules.world.turn_order import TurnTime

RESCUE_ROUNDS = 3
OUTSIDE_HEALER = "stranger"
"""The id of a healer who has no sheet, and so makes no roll."""

Parts = list[tuple[Text, int]]
StatScore = Annotated[int, Field(ge=1, le=10)]


class Special(StrEnum):
    """A roll of two stats, with no skill."""

    RESILIENCE = "resilience"
    COMPOSURE = "composure"
    INTUITION = "intuition"

    @property
    def label(self) -> Phrase:
        return msg(f"aossyale.special.{self}")


SPECIAL_STATS: dict[str, tuple[Stat, Stat]] = {
    Special.RESILIENCE: (Stat.VIGOUR, Stat.WILL),
    Special.COMPOSURE: (Stat.WILL, Stat.MIND),
    Special.INTUITION: (Stat.INSTINCT, Stat.MIND),
}


def stats_label(stats: tuple[Stat, Stat]) -> Phrase:
    return msg("aossyale.stat_pair", first=stats[0].short, second=stats[1].short)


class Affliction(Model):
    name: Label
    cost: int = Field(ge=1, le=99)


class Agony(Model):
    """The state of a dying character (Mort imminente)."""

    rounds_left: int = Field(RESCUE_ROUNDS, ge=0, le=RESCUE_ROUNDS)
    tried: tuple[str, ...] = ()
    """The companions who have already tried a rescue this round."""
    round_ends: TurnTime | None = None


class Body(Sheet):
    wounds: dict[Zone, Wound] = {}
    points: dict[Zone, Annotated[int, Field(ge=0, le=2)]] = {}
    """Damage points that have not yet added up to a wound."""
    afflictions: dict[str, Affliction] = Field({}, max_length=20)
    healer: str | None = None
    agony: Agony | None = None
    coma: int | None = Field(None, ge=0, le=99)
    """The days of convalescence left before waking."""

    @abstractmethod
    def constitution(self) -> Parts:
        """The parts that add up to maximum Santé."""

    @abstractmethod
    def dice(self, roll: str, rules: HouseRules) -> Parts:
        """`roll` is the key of a skill, or a `Special`."""

    @abstractmethod
    def knows_medicine(self, rules: HouseRules) -> bool: ...

    @abstractmethod
    def drops_at(self, rules: HouseRules) -> int:
        """The wound step that takes this character out of a fight, whatever Santé is left."""

    @abstractmethod
    def is_down(self, rules: HouseRules) -> bool: ...

    def public(self, is_seen: Callable[[str], bool]) -> Self:
        """The end of a dying character's round may be a hidden foe's turn, and a carer may be hidden too."""
        healer = self.healer if self.healer is None or is_seen(self.healer) else OUTSIDE_HEALER
        agony = self.agony and self.agony.but(round_ends=None, tried=tuple(filter(is_seen, self.agony.tried)))
        return self.but(healer=healer, agony=agony) if healer or agony else self

    def can_treat_a_coma(self, rules: HouseRules) -> bool:
        return self.knows_medicine(rules)

    def techniques_for(self, roll: str, rules: HouseRules) -> dict[str, Technique]:
        return {}

    @cache_by_identity
    def max_health(self) -> int:
        return sum(amount for _, amount in self.constitution())

    @cache_by_identity
    def lost_health(self, rules: HouseRules) -> int:
        afflicted = sum(affliction.cost for affliction in self.afflictions.values())
        return afflicted + sum(wound.cost(rules) for wound in self.wounds.values())

    def health(self, rules: HouseRules) -> int:
        return max(0, self.max_health() - self.lost_health(rules))

    def health_explained(self, rules: HouseRules) -> Derived:
        return derive(
            msg("aossyale.field.full_health"),
            *self.constitution(),
            *((wound.label(zone), -wound.cost(rules)) for zone, wound in self.wounds.items()),
            *((affliction.name, -affliction.cost) for affliction in self.afflictions.values()),
            (msg("aossyale.floor"), max(0, self.lost_health(rules) - self.max_health())),
        )

    def room(self, zone: Zone) -> int:
        """The points that would make a wound there, or worsen it."""
        return max(1, zone.threshold - self.points.get(zone, 0))

    def points_to_drop(self, rules: HouseRules) -> tuple[int, ...]:
        """For each zone, the fewest points that would bring this character down."""
        health, limit = self.health(rules), self.drops_at(rules)

        def needed(zone: Zone) -> int:
            wound = self.wounds.get(zone)
            paid = wound.cost(rules) if wound else 0
            worse, points = worsened(wound, 1), self.room(zone)
            while worse.cost(rules) - paid < health and worse.severity.step < limit:
                worse, points = worsened(worse, 1), points + zone.threshold
            return points

        return tuple(map(needed, Zone))


class Adventurer(Body):
    tag = "aossyale.adventurer"

    strength: StatScore = 2
    vigour: StatScore = 2
    movement: StatScore = 2
    dexterity: StatScore = 2
    mind: StatScore = 2
    will: StatScore = 2
    charisma: StatScore = 2
    instinct: StatScore = 2
    levels: dict[str, Annotated[int, Field(ge=0, le=TOP_LEVEL)]] = {}
    ranks: dict[str, Rank] = {}
    techniques: dict[str, bool] = {}
    earned_xp: int = Field(0, ge=0, le=99_999)
    earned_levels: int = Field(0, ge=0, le=99)
    earned_stats: int = Field(0, ge=0, le=99)
    shocked: bool = False
    """Knocked down by a single wound, until the fight ends."""

    def score(self, stat: Stat) -> int:
        score: int = getattr(self, stat)
        return score

    def rank(self, skill: str) -> Rank:
        return self.ranks.get(skill, Rank.UNTRAINED)

    def constitution(self) -> Parts:
        return [
            (msg("aossyale.times", factor=3, stat=Stat.VIGOUR.short), 3 * self.vigour),
            (msg("aossyale.times", factor=2, stat=Stat.WILL.short), 2 * self.will),
        ]

    def dice(self, roll: str, rules: HouseRules) -> Parts:
        if roll in SPECIAL_STATS:
            return [(stat.short, self.score(stat)) for stat in SPECIAL_STATS[roll]]
        rank, stats = self.rank(roll), rules.skill(roll).stats
        is_assumed = rank not in (Rank.UNTRAINED, Rank.ADEPT)
        return [
            (msg("daggered", text=rank.label) if is_assumed else rank.label, rules.rank_dice(rank)),
            (stats_label(stats), stat_dice(sum(map(self.score, stats)), halved=rules.halved_stats)),
        ]

    def knows_medicine(self, rules: HouseRules) -> bool:
        return self.rank(rules.healing_skill) is not Rank.UNTRAINED

    def can_treat_a_coma(self, rules: HouseRules) -> bool:
        return self.rank(rules.healing_skill).xp >= rules.coma_healer_rank.xp

    def drops_at(self, rules: HouseRules) -> int:
        return rules.hero_drops_at.step

    def is_down(self, rules: HouseRules) -> bool:
        return self.shocked or self.agony is not None or self.coma is not None

    def known_techniques(self, rules: HouseRules) -> dict[str, Technique]:
        return {key: one for key, one in rules.techniques.items() if self.techniques.get(key)}

    def techniques_for(self, roll: str, rules: HouseRules) -> dict[str, Technique]:
        return {key: one for key, one in self.known_techniques(rules).items() if one.skill == roll}


class Foe(Body):
    tag = "aossyale.foe"

    hand: int = Field(4, ge=0, le=20)
    """The dice for attacks, and for any other roll except a defence."""
    defence: int = Field(4, ge=0, le=20)
    weapon_bonus: int = Field(3, ge=0, le=20)
    armour: int = Field(0, ge=0, le=10)
    full_health: int = Field(10, ge=1, le=999)
    minion: bool = False
    ranged: bool = False
    physician: bool = False

    def constitution(self) -> Parts:
        return [(msg("derived.base"), self.full_health)]

    def dice(self, roll: str, rules: HouseRules) -> Parts:
        return [(msg("aossyale.field.hand"), self.hand)]

    def knows_medicine(self, rules: HouseRules) -> bool:
        return self.physician

    def drops_at(self, rules: HouseRules) -> int:
        return (rules.minion_drops_at if self.minion else rules.foe_drops_at).step

    @cache_by_identity
    def is_down(self, rules: HouseRules) -> bool:
        limit = self.drops_at(rules)
        maimed = any(wound.severity.step >= limit for wound in self.wounds.values())
        return maimed or self.lost_health(rules) >= self.full_health
