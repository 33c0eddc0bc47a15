"""House rules, the numbers assumed where the rulebook gives none, and the campaign's lists."""

from typing import Annotated

from rules.core.phrase import Name
from rules.engine.context import ActionContext
from rules.games.praedonis.lists import Circumstance, Handling, Kit, Protection, Skill, Weapon, WeaponClass
from rules.world.world import Formerly, Settings, assumed_default


class HouseRules(Settings):
    tag = "praedonis.settings"

    starting_skills: int = assumed_default(4, ge=0, le=20)
    unknown_penalty: int = assumed_default(2, ge=0, le=10)
    starting_gear: int = assumed_default(5, ge=0, le=100)
    starting_tokens: int = assumed_default(1, ge=0, le=10)
    xp_per_level: int = assumed_default(10, ge=1, le=1000)
    skill_cost: int = assumed_default(5, ge=1, le=1000)
    highest_rank: int = assumed_default(2, ge=0, le=5)

    masterwork_points: int = assumed_default(1, ge=0, le=10)
    failure_keeps_components: bool = assumed_default(True)
    daily_uses: int = assumed_default(3, ge=1, le=20)
    hunting_damage: int = assumed_default(1, ge=0, le=10)

    base_hp: int = assumed_default(14, ge=1, le=100)
    unarmed_points: int = assumed_default(4, ge=0, le=30)
    levels_per_point: Annotated[int, Formerly(0)] = assumed_default(2, ge=0, le=20)
    """The levels gained for each extra weapon point, which keeps up with Endurance. 0 gives none."""
    armours_add_up: Annotated[bool, Formerly(True)] = assumed_default(False)
    strangle_damage: int = assumed_default(3, ge=0, le=30)
    cover_armour: int = assumed_default(2, ge=0, le=10)
    steady_dice: int = assumed_default(2, ge=0, le=10)
    halves_round_down: bool = assumed_default(True)
    rescue_rounds: int = assumed_default(3, ge=1, le=20)
    night_healing: int = assumed_default(1, ge=0, le=10)
    """The hit points regained each night for each point of Endurance."""
    bans_bind_target: bool = False
    """A weapon's "no parry", "no dodge" and "no riposte" bind its target instead of its wielder."""

    skills: dict[str, Skill] = {}
    classes: dict[str, WeaponClass] = {}
    weapons: dict[str, Weapon] = {}
    protections: dict[str, Protection] = {}
    kits: dict[str, Kit] = {}
    conditions: dict[str, Circumstance] = {}

    def gear(self) -> dict[str, Name]:
        lists = self.weapons, self.protections, self.kits
        return {key: entries[key].name for entries in lists for key in entries}

    def cost(self, gear: str) -> int:
        """The price at creation: the points that the gear adds to an attack, armour or a parry.

        Kits are free.
        """
        if gear in self.weapons:
            weapon = self.weapons[gear]
            return max(0, weapon.points - self.unarmed_points - weapon.discount)
        return self.protections[gear].points if gear in self.protections else 0

    def handling(self, weapon: str) -> Handling:
        """A weapon whose class was deleted is used like bare hands."""
        return self.classes.get(self.weapons[weapon].weapon_class) or Handling()


PraedonisContext = ActionContext[HouseRules]
