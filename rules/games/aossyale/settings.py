"""House rules, the numbers assumed where the rulebook gives none, and the campaign's lists."""

from typing import Annotated

from rules.core.phrase import Phrase, msg
from rules.engine.context import ActionContext
from rules.games.aossyale.lists import (
    UNLISTED,
    Armour,
    Circumstance,
    Domain,
    Severity,
    Skill,
    Technique,
    Weapon,
)
from rules.games.aossyale.rolls import ADEPT_DICE, NO_STEP_LIMIT, Rank
from rules.world.world import Formerly, Settings, assumed_default, entry_of


class HouseRules(Settings):
    tag = "aossyale.settings"

    halved_stats: bool = False
    health_by_steps: bool = False

    stat_points: int = assumed_default(20, ge=8, le=80)
    stat_cap: int = assumed_default(5, ge=1, le=10)
    starting_xp: int = assumed_default(60, ge=0, le=999)
    starting_levels: int = assumed_default(3, ge=0, le=30)
    novice_dice: int = assumed_default(2, ge=0, le=20)
    virtuoso_dice: int = assumed_default(4, ge=0, le=20)
    master_dice: int = assumed_default(5, ge=0, le=20)

    standard_from: int = assumed_default(2, ge=1, le=10)
    hard_from: int = assumed_default(3, ge=1, le=10)
    very_hard_from: int = assumed_default(4, ge=1, le=10)

    irreversible_penalty: int = assumed_default(4, ge=0, le=10)
    excess_cost: int = assumed_default(2, ge=0, le=10)
    """The Santé lost to each step beyond irreversible."""
    hold_hours: int = assumed_default(6, ge=1, le=72)
    scene_hours: int = assumed_default(1, ge=0, le=12)
    rest_days: int = assumed_default(2, ge=1, le=30)
    coma_days: int = assumed_default(20, ge=1, le=99)
    coma_healer_rank: Annotated[Rank, Formerly(Rank.NOVICE)] = assumed_default(Rank.ADEPT)
    """The lowest rank in Médecine that can treat a coma."""
    convalescence_needs_rest: Annotated[bool, Formerly(False)] = assumed_default(True)
    night_clears_points: bool = assumed_default(True)

    margin_points: int = assumed_default(2, ge=1, le=5)
    """The damage for each success of an attack's margin."""
    most_steps: Annotated[int, Formerly(NO_STEP_LIMIT)] = assumed_default(3, ge=1, le=NO_STEP_LIMIT)
    """The most steps by which one attack can worsen a zone."""
    unarmed_bonus: int = assumed_default(1, ge=0, le=10)
    hero_drops_at: Severity = assumed_default(Severity.CRITICAL)
    foe_drops_at: Severity = assumed_default(Severity.CRITICAL)
    minion_drops_at: Severity = assumed_default(Severity.SERIOUS)
    healing_skill: str = entry_of("skills", "medicine")
    unarmed_skill: str = entry_of("skills", "brawl")

    domains: dict[str, Domain] = {}
    skills: dict[str, Skill] = {}
    techniques: dict[str, Technique] = {}
    weapons: dict[str, Weapon] = {}
    armours: dict[str, Armour] = {}
    circumstances: dict[str, Circumstance] = {}

    def skill(self, key: str) -> Skill:
        return self.skills.get(key, UNLISTED)

    def skills_in(self, domain: str) -> dict[str, Skill]:
        return {key: skill for key, skill in self.skills.items() if skill.domain == domain}

    def rank_dice(self, rank: Rank) -> int:
        dice = 0, self.novice_dice, ADEPT_DICE, self.virtuoso_dice, self.master_dice
        return dice[list(Rank).index(rank)]

    def difficulty(self, required: int) -> Phrase:
        """The name of the difficulty that requires this many successes."""
        grade = sum(required >= start for start in (self.standard_from, self.hard_from, self.very_hard_from))
        return msg(f"aossyale.difficulty.grade_{grade}")


AossyaleContext = ActionContext[HouseRules]
