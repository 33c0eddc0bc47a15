"""What the balance report varies in a soul and its body."""

from functools import partial

from rules.core.phrase import Name, Text, msg
from rules.engine.builds import Builds, Change, Choice, Option, with_item, with_sheet, without_items
from rules.games.soulstack.advancement import BodyUpgrade, UpgradeBody, UpgradeSkill
from rules.games.soulstack.creation import FIRST_WEAPON, dice_needed
from rules.games.soulstack.lists import Nature
from rules.games.soulstack.settings import HouseRules, SoulStackContext
from rules.games.soulstack.sheet import GENIUS_DICE, Soul
from rules.world.character import Template

MANY_WOUNDS = 10


class GameBuilds(Builds[HouseRules]):
    @property
    def has_levels(self) -> bool:
        return False

    def choices(self) -> list[Choice]:
        rules = self.rules
        weapons = {
            key: Option(one.name, partial(_armed, key, one.name), dice_needed(one, rules), one.skill)
            for key, one in rules.weapons.items()
            if one.portable
        }
        skills = {
            key: Option(one.name, partial(_expert, key), family=key, is_for_fights=False)
            for key, one in rules.skills.items()
        }
        attributes = {
            key: Option(one.name, with_sheet(attributes={key: True}), family=key, is_for_fights=False)
            for key, one in rules.circumstances.items()
        }
        natures = {
            one.value: Option(msg(f"soulstack.field.{one}"), self._of_nature(one), is_for_fights=False)
            for one in Nature
        }
        return [
            Choice(msg("soulstack.field.weapons"), weapons, without_items(weapons)),
            # A skill also serves to oppose an attack.
            Choice(
                msg("soulstack.field.skills"),
                skills,
                with_sheet(skills={}, weapon_limited=False),
                protects=True,
            ),
            Choice(msg("soulstack.field.circumstances"), attributes, with_sheet(attributes={})),
            Choice(msg("soulstack.field.nature"), natures, self._of_nature(Nature.ORGANIC)),
        ]

    def _of_nature(self, nature: Nature) -> Change:
        return _with_body(
            nature=nature, generator=self.rules.starting_generator * (nature is Nature.MECHANICAL)
        )

    def hardships(self) -> list[tuple[Text, Change]]:
        return [
            (msg("workbench.no_energy"), _with_body(energy_spent=999, generator=0)),
            (msg("soulstack.tag.mental", count=MANY_WOUNDS), _with_body(mental_wounds=MANY_WOUNDS)),
        ]

    def advance(self, ctx: SoulStackContext, hero: str) -> None:
        """Upgrades go to the weapon's skill until it is full, and then to hit points."""
        soul, weapons = ctx.sheet(hero, Soul), self.rules.weapons
        ctx.change_sheet(hero, upgrades_due=soul.upgrades_due + 1)
        skills = (weapons[one.key].skill for one in ctx.character(hero).items.values() if one.key in weapons)
        if (skill := next(skills, None)) and soul.dice(skill) < GENIUS_DICE:
            UpgradeSkill(actor=hero, skill=skill).run(ctx)
        else:
            UpgradeBody(actor=hero, graft=BodyUpgrade.LIFE).run(ctx)


def _soul(hero: Template) -> Soul:
    assert isinstance(hero.sheet, Soul)
    return hero.sheet


def _with_body(**fields: object) -> Change:
    return lambda hero: with_sheet(body=_soul(hero).body.but(**fields))(hero)


def _armed(key: str, name: Name, hero: Template) -> Template:
    return with_sheet(weapon_limited=True)(with_item(key, name, FIRST_WEAPON)(hero))


def _expert(skill: str, hero: Template) -> Template:
    return with_sheet(skills=_soul(hero).skills | {skill: GENIUS_DICE})(hero)
