"""House rules, the numbers assumed where the rulebook gives none, and the campaign's lists."""

from typing import Annotated

from pydantic import Field

from rules.core.phrase import Text, msg
from rules.engine.context import ActionContext
from rules.games.soulstack.lists import MOST_EFFECT_DICE, Cap, Circumstance, Nature, Pattern, Skill, Weapon
from rules.world.world import Formerly, Settings, assumed_default


class HouseRules(Settings):
    tag = "soulstack.settings"

    circumstance_capped: bool = False
    every_hp_tires: bool = True
    """Otherwise maximum energy falls by 1 for every 3 hit points lost."""

    skill_points: int = assumed_default(8, ge=0, le=60)
    body_points: int = assumed_default(5, ge=2, le=16)
    body_cap: int = assumed_default(4, ge=1, le=8)
    modifier_points: int = assumed_default(1, ge=0, le=30)
    starting_attributes: int = assumed_default(1, ge=0, le=10)
    starting_weapon: int = assumed_default(1, ge=1, le=MOST_EFFECT_DICE)
    starting_generator: int = assumed_default(1, ge=0, le=10)
    starting_fuel: int = assumed_default(5, ge=0, le=999)
    starting_tokens: int = assumed_default(2, ge=0, le=99)
    starting_rations: int = assumed_default(5, ge=0, le=99)

    size_step: int = assumed_default(1, ge=0, le=3)
    rounds_down: bool = assumed_default(True)
    defender_wins_ties: bool = assumed_default(True)
    mental_penalty: int = assumed_default(1, ge=0, le=5)
    most_strain: Annotated[int, Formerly(0)] = assumed_default(2, ge=0, le=10)
    """The most that mental wounds take from physical scores, before the adaptation skill counts."""
    adaptation_skill: str = Field("adaptation", json_schema_extra={"dagger": True, "list": "skills"})
    wound_needs_damage: Annotated[bool, Formerly(False)] = assumed_default(True)
    """Whether a critical attack wounds only if some of its effect is left after size has divided it."""
    wound_hp: int = assumed_default(1, ge=0, le=10)
    wounds_per_upgrade: int = assumed_default(1, ge=0, le=5)
    one_failure_roll: bool = assumed_default(True)
    failure_before_wound: bool = assumed_default(True)
    penalty_on_score: bool = assumed_default(True)

    initiative_dice: int = assumed_default(2, ge=1, le=6)
    initiative_cost: int = assumed_default(0, ge=0, le=5)
    attack_difficulty: int = assumed_default(7, ge=0, le=20)
    evasion_skill: str = Field("piloting", json_schema_extra={"dagger": True, "list": "skills"})
    fight_ends_scene: bool = assumed_default(True)

    care_difficulty: int = assumed_default(7, ge=0, le=20)
    first_aid_dice: Annotated[int, Formerly(0)] = assumed_default(2, ge=0, le=MOST_EFFECT_DICE)
    """The effect dice of first aid. With 0, there is none."""
    night_hp: int = assumed_default(3, ge=0, le=99)
    night_energy: int = assumed_default(100, ge=0, le=100)
    """In per cent of the maximum, rounded up, as are the two that follow."""
    workshop_hp: int = assumed_default(100, ge=0, le=100)
    workshop_energy: int = assumed_default(100, ge=0, le=100)

    skills: dict[str, Skill] = {}
    weapons: dict[str, Weapon] = {}
    circumstances: dict[str, Circumstance] = {}
    patterns: dict[str, Pattern] = {}

    def skill_name(self, skill: str) -> Text:
        """A weapon or an extended check may name a skill that was deleted."""
        return self.skills[skill].name if skill in self.skills else msg("soulstack.unlisted")

    def cap_of(self, skill: str) -> Cap:
        return self.skills[skill].cap if skill in self.skills else Cap.PHYSIQUE

    def care_skills(self, nature: Nature) -> list[str]:
        organic = nature is Nature.ORGANIC
        return [key for key, skill in self.skills.items() if (skill.heals if organic else skill.repairs)]


SoulStackContext = ActionContext[HouseRules]
