"""House rules, the numbers assumed where the rulebook gives none, and the campaign's lists."""

from typing import Annotated

from rules.engine.context import ActionContext
from rules.games.runeterra.lists import Affliction, Armour, CharacterClass, Skill, Spell, Weapon
from rules.world.world import Formerly, Settings, assumed_default


class HouseRules(Settings):
    tag = "runeterra.settings"

    double_dice_only: bool = False
    must_exceed: bool = True
    """For saves against spells. Otherwise equalling the DD is enough, as in any other roll."""

    array_1: int = assumed_default(15, ge=3, le=20)
    array_2: int = assumed_default(14, ge=3, le=20)
    array_3: int = assumed_default(13, ge=3, le=20)
    array_4: int = assumed_default(12, ge=3, le=20)
    array_5: int = assumed_default(10, ge=3, le=20)
    array_6: int = assumed_default(10, ge=3, le=20)
    array_7: int = assumed_default(8, ge=3, le=20)
    score_points: int = assumed_default(29, ge=0, le=99)
    highest_bought: int = assumed_default(15, ge=9, le=18)
    highest_score: int = assumed_default(20, ge=18, le=30)
    starting_skills: int = assumed_default(4, ge=0, le=30)
    starting_spells: int = assumed_default(3, ge=0, le=30)
    spells_a_level: int = assumed_default(1, ge=0, le=5)
    levels_a_raise: int = assumed_default(4, ge=1, le=20)
    raise_points: int = assumed_default(2, ge=0, le=5)
    mana_a_level: Annotated[int, Formerly(0)] = assumed_default(1, ge=0, le=10)
    levels_a_die: Annotated[int, Formerly(0)] = assumed_default(2, ge=0, le=20)
    """How many levels add a die to a hero's weapons, and to the spells that grow. With 0, none does."""
    average_rounds_up: bool = assumed_default(True)
    least_level_hp: int = assumed_default(1, ge=0, le=10)

    modes_cancel: bool = assumed_default(True)
    """Whether any advantage cancels any disadvantage. Otherwise the side with more reasons wins."""
    help_takes_turn: Annotated[bool, Formerly(False)] = assumed_default(True)
    base_armour: int = assumed_default(10, ge=0, le=30)
    unarmed_die: int = assumed_default(2, ge=2, le=12)
    saved_share: int = assumed_default(50, ge=0, le=100)
    """The damage that gets through a save, in per cent, rounded down."""
    death_save_dc: int = assumed_default(10, ge=2, le=20)
    death_saves: int = assumed_default(3, ge=1, le=9)
    first_aid_dc: int = assumed_default(10, ge=0, le=30)
    long_rest_share: int = assumed_default(100, ge=0, le=100)
    """The share of maximum hit points and mana that a long rest restores, in per cent, rounded up."""
    hit_die_mana: Annotated[int, Formerly(0)] = assumed_default(2, ge=0, le=20)
    """The mana that each hit die of a short rest restores."""
    hit_dice_share: int = assumed_default(50, ge=0, le=100)
    """The share of hit dice that a long rest restores, in per cent."""

    classes: dict[str, CharacterClass] = {}
    skills: dict[str, Skill] = {}
    spells: dict[str, Spell] = {}
    weapons: dict[str, Weapon] = {}
    armours: dict[str, Armour] = {}
    conditions: dict[str, Affliction] = {}

    @property
    def array(self) -> tuple[int, ...]:
        return (
            self.array_1,
            self.array_2,
            self.array_3,
            self.array_4,
            self.array_5,
            self.array_6,
            self.array_7,
        )


RuneterraContext = ActionContext[HouseRules]
