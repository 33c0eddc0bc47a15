"""What the balance report varies in an adventurer."""

from functools import partial

from rules.core.phrase import msg
from rules.engine.builds import (
    Builds,
    Choice,
    Option,
    with_best_score,
    with_item,
    with_sheet,
    without_items,
)
from rules.games.aossyale.advancement import Budget
from rules.games.aossyale.gear import weapons
from rules.games.aossyale.lists import TOP_LEVEL, Severity, Stat
from rules.games.aossyale.rolls import Rank, Zone
from rules.games.aossyale.settings import AossyaleContext, HouseRules
from rules.games.aossyale.sheet import Adventurer, Body
from rules.world.character import Character, Template

XP_A_STEP = 8
STEPS_A_POINT = 3
"""Every third step also brings a point of stat and a level of domain."""


class GameBuilds(Builds[HouseRules]):
    @property
    def has_levels(self) -> bool:
        return False

    def choices(self) -> list[Choice]:
        rules = self.rules
        arms = {
            key: Option(one.name, with_item(key, one.name), family=(one.skill, one.ranged))
            for key, one in rules.weapons.items()
        }
        armours = {
            key: Option(
                one.name, with_item(key, one.name), family=next(filter(partial(getattr, one), Zone), "")
            )
            for key, one in rules.armours.items()
        }
        skills = {
            key: Option(one.name, partial(_trained, key), family=key, is_for_fights=False)
            for key, one in rules.skills.items()
        }
        techniques = {
            key: Option(
                one.name, with_sheet(techniques={key: True}), one.cost, one.skill, is_for_fights=False
            )
            for key, one in rules.techniques.items()
        }
        return [
            Choice(msg("aossyale.field.weapons"), arms, without_items(arms)),
            Choice(msg("aossyale.field.armours"), armours, without_items(armours), protects=True),
            Choice(msg("aossyale.field.skills"), skills, with_sheet(ranks={}, techniques={})),
            Choice(msg("aossyale.field.techniques"), techniques, with_sheet(techniques={})),
        ]

    def specialists(self) -> list[Template]:
        stats = Stat.STRENGTH, Stat.VIGOUR, Stat.MOVEMENT, Stat.DEXTERITY
        return [with_best_score(self.random_hero(n), stat, list(Stat)) for n, stat in enumerate(stats)]

    def is_maimed(self, character: Character) -> bool:
        return any(one.severity is Severity.IRREVERSIBLE for one in character.sheet_as(Body).wounds.values())

    def advance(self, ctx: AossyaleContext, hero: str) -> None:
        """Everything goes to the skill of their weapon."""
        rules, sheet = self.rules, ctx.sheet(hero, Adventurer)
        if not (weapon := next(iter(weapons(ctx.character(hero), rules).values()), None)):
            return
        skill, sheet = rules.skill(weapon.skill), sheet.but(earned_xp=sheet.earned_xp + XP_A_STEP)
        if sheet.earned_xp // XP_A_STEP % STEPS_A_POINT == 0:
            stat, level = min(skill.stats, key=sheet.score), sheet.levels.get(skill.domain, 0)
            sheet = sheet.but(
                earned_stats=sheet.earned_stats + 1,
                earned_levels=sheet.earned_levels + 1,
                levels=sheet.levels | {skill.domain: min(TOP_LEVEL, level + 1)},
                **{stat.value: min(rules.stat_cap, sheet.score(stat) + 1)},
            )
        budget, rank = Budget(sheet, rules), sheet.rank(weapon.skill)
        within_means = [one for one in budget.open_ranks(weapon.skill) if one.xp - rank.xp <= budget.xp_left]
        best = max([rank, *within_means], key=lambda one: one.xp)
        ctx.change(hero, sheet=sheet.but(ranks=sheet.ranks | {weapon.skill: best}))


def _trained(skill: str, hero: Template) -> Template:
    assert isinstance(hero.sheet, Adventurer)
    return with_sheet(ranks=hero.sheet.ranks | {skill: Rank.NOVICE})(hero)
