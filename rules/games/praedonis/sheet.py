"""Adventurers and their foes, and the budgets of creation and advancement."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.core.model import Model
from rules.core.phrase import Phrase, msg
from rules.core.typed_text import Label, Line, Note, ProperName
from rules.games.praedonis.lists import Stat
from rules.games.praedonis.settings import HouseRules
from rules.world.character import Derived, Sheet, derive
from rules.world.world import entry_of

CREATION_POINTS = 10
CREATION_CAP = 5
CAP = 9
MASTERY = 10
MONEY = "money"
"""The key for money in `Adventurer.bequests`."""

Score = Annotated[int, Field(ge=0, le=20)]


class Fighter(Sheet):
    agility: Score = 1
    strength: Score = 1
    endurance: Score = 1
    willpower: Score = 1
    intellect: Score = 1
    intuition: Score = 1
    full_hp: int = Field(0, ge=0, le=999)
    """The maximum hit points, or 0 to derive them from Endurance."""
    damage: int = Field(0, ge=0, le=999)
    native: bool = False
    unconscious: bool = False
    covered: bool = False
    steadied: bool = False

    def stat(self, stat: Stat) -> int:
        score: int = getattr(self, stat)
        return score

    def max_hp(self, rules: HouseRules) -> int:
        return self.full_hp or rules.base_hp + self.endurance

    def hit_points(self, rules: HouseRules) -> Derived:
        usual = (msg("derived.base"), rules.base_hp), (Stat.ENDURANCE.label, self.endurance)
        typed = ((msg("praedonis.typed_in"), self.full_hp),)
        return derive(msg("praedonis.hp_derived"), *(typed if self.full_hp else usual))

    def hp(self, rules: HouseRules) -> int:
        return max(0, self.max_hp(rules) - self.damage)

    def level_points(self, rules: HouseRules) -> int:
        """What experience adds to the points of any weapon."""
        return 0

    def is_down(self, rules: HouseRules) -> bool:
        return self.unconscious or not self.hp(rules)

    def felled_by(self, rules: HouseRules) -> int:
        """The least damage that drops them in one blow: half the maximum, or all that is left."""
        return min(self.hp(rules), (self.max_hp(rules) + 1) // 2)


class Speciality(Model):
    stat: Stat
    mentor: ProperName
    perk: Label
    note: Line = ""


class Heir(Model):
    name: ProperName
    bond: Line = ""


class Agony(Model):
    """The rounds left for a rescue. `fresh` is true during the round of the fall, which does not count."""

    rounds: int = Field(ge=0, le=20)
    fresh: bool = False


class Adventurer(Fighter):
    tag = "praedonis.adventurer"

    xp: int = Field(0, ge=0, le=10**6)
    """The total ever earned. The level and the XP left to spend derive from it."""
    tokens: int = Field(0, ge=0, le=99_999)
    skills: dict[str, bool] = Field({}, max_length=200)
    ranks: dict[str, Annotated[int, Field(ge=0, le=10)]] = Field({}, max_length=200)
    bought: dict[str, bool] = Field({}, max_length=500)
    """The ids of items bought at creation. Items that were found, crafted or inherited cost nothing."""
    uses_today: dict[str, int] = {}
    speciality: Speciality | None = None
    eager: bool = False
    """True once a token has been spent to act first in the next round."""
    agony: Agony | None = None

    will: Note = ""
    heirs: dict[str, Heir] = Field({}, max_length=12)
    leaves_all: bool = True
    bequests: dict[str, bool] = {}
    """The ids of the items left to the heir, when `leaves_all` is false."""
    succeeded: bool = False

    def known(self, rules: HouseRules) -> list[str]:
        return [key for key in rules.skills if self.skills.get(key)]

    def rounds_to_live(self, rules: HouseRules) -> int | None:
        return self.agony.rounds if self.agony and not self.hp(rules) else None

    def level(self, rules: HouseRules) -> int:
        level = 1
        while self.xp >= xp_to_reach(level + 1, rules):
            level += 1
        return level

    def level_points(self, rules: HouseRules) -> int:
        return rules.levels_per_point and (self.level(rules) - 1) // rules.levels_per_point

    def points_left(self, rules: HouseRules) -> int:
        return CREATION_POINTS + self.level(rules) - 1 - sum(self.stat(stat) - 1 for stat in Stat)

    def creation_points_left(self, rules: HouseRules) -> int:
        """The part of `points_left` that comes from creation. Points above 5 always come from levels."""
        spent = sum(min(self.stat(stat), CREATION_CAP) - 1 for stat in Stat)
        return max(0, min(CREATION_POINTS - spent, self.points_left(rules)))

    def highest_raise(self, rules: HouseRules) -> int:
        """The highest score to which the next point may raise a stat."""
        return CAP if self._points_above_creation_cap < self.level(rules) - 1 else CREATION_CAP

    @property
    def _points_above_creation_cap(self) -> int:
        return sum(max(0, self.stat(stat) - CREATION_CAP) for stat in Stat)

    def skills_left(self, rules: HouseRules) -> int:
        """How many free starting skills are still to be chosen."""
        return max(0, rules.starting_skills - len(self.known(rules)))

    def xp_left(self, rules: HouseRules) -> int:
        """The XP left to spend. Only XP that have completed a level can be spent."""
        known = self.known(rules)
        bought = max(0, len(known) - rules.starting_skills) + sum(self.ranks.get(key, 0) for key in known)
        return xp_to_reach(self.level(rules), rules) - bought * rules.skill_cost

    def rule_violations(self, rules: HouseRules) -> list[Phrase]:
        points, xp = -self.points_left(rules), -self.xp_left(rules)
        past_creation = self._points_above_creation_cap
        mastered = self.speciality.stat if self.speciality else None
        return [
            *([msg("praedonis.breach.points", count=points)] if points > 0 else []),
            *([msg("praedonis.breach.creation_cap")] if past_creation >= self.level(rules) else []),
            *(msg("praedonis.breach.floor", stat=stat.label) for stat in Stat if not self.stat(stat)),
            *(
                msg("praedonis.breach.cap", stat=stat.label)
                for stat in Stat
                if self.stat(stat) > (MASTERY if stat is mastered else CAP)
            ),
            *([msg("praedonis.breach.skills", limit=rules.starting_skills, xp=xp)] if xp > 0 else []),
            *(
                msg("praedonis.breach.rank", skill=rules.skills[key].name, limit=rules.highest_rank)
                for key in self.known(rules)
                if self.ranks.get(key, 0) > rules.highest_rank
            ),
        ]


def xp_to_reach(level: int, rules: HouseRules) -> int:
    return rules.xp_per_level * level * (level - 1) // 2


class Nature(StrEnum):
    PERSON = "person"
    CARNIVORE = "carnivore"
    HERBIVORE = "herbivore"
    ROBOT = "robot"


class Foe(Fighter):
    """A foe has one weapon, and rolls every skill with its plain stats."""

    tag = "praedonis.foe"

    agility: Score = 2
    strength: Score = 2
    endurance: Score = 2
    willpower: Score = 2
    intellect: Score = 2
    intuition: Score = 2
    armour: int = Field(0, ge=0, le=20)
    weapon_points: int = Field(6, ge=0, le=30)
    level: int = Field(2, ge=1, le=10)
    weapon_class: str = entry_of("classes", "one_handed_blades")
    nature: Nature = Nature.PERSON

    @property
    def is_creature(self) -> bool:
        return self.nature in (Nature.CARNIVORE, Nature.HERBIVORE)
