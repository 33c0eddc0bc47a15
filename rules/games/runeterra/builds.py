"""What the balance report varies in a hero."""

from functools import partial
from itertools import islice

from rules.core.phrase import msg
from rules.engine.builds import Builds, Choice, Option, with_item, with_sheet, without_items
from rules.games.runeterra.advancement import GainLevel, RaiseScore, grant_levels
from rules.games.runeterra.creation import raises_left, spells_left, with_class
from rules.games.runeterra.lists import CharacterClass, Spell, Stat
from rules.games.runeterra.settings import HouseRules, RuneterraContext
from rules.games.runeterra.sheet import Hero
from rules.world.character import Template

_DRAWS = 60


def _limits_armour(class_: CharacterClass) -> bool:
    return bool(class_.most_protection < CharacterClass.model_fields["most_protection"].default)


def _price(class_: CharacterClass) -> int:
    """What the class gives up in skills, spells and armour."""
    return _limits_armour(class_) - class_.extra_skills - class_.extra_spells


def _mana_a_point(spell: Spell) -> float:
    """At the spell's most economical cost."""
    return min(mana / max(1, spell.mean(mana)) for mana in spell.costs)


class GameBuilds(Builds[HouseRules]):
    def choices(self) -> list[Choice]:
        rules = self.rules
        classes = {
            key: Option(one.name, partial(self._of_class, key), _price(one), (one.main_stat, one.casts))
            for key, one in rules.classes.items()
        }
        weapons = {
            key: Option(one.name, with_item(key, one.name), one.martial + one.two_handed, one.stats)
            for key, one in rules.weapons.items()
        }
        has_limits = any(map(_limits_armour, rules.classes.values()))
        suits = {
            key: Option(one.name, with_item(key, one.name), one.protection * has_limits)
            for key, one in rules.armours.items()
        }
        shields = {key: suits.pop(key) for key, one in rules.armours.items() if one.shield}
        spells = {
            key: Option(
                one.name,
                with_sheet(spells={key: True}),
                price=one.corrupts(one.most_mana) + one.hp_cost,
                family=(one.area, one.rounds and one.condition) if one.is_hostile else key,
                is_for_fights=one.is_hostile,
                upkeep=_mana_a_point(one),
            )
            for key, one in rules.spells.items()
        }
        skills = {
            key: Option(one.name, with_sheet(skills={key: True}), family=key, is_for_fights=False)
            for key, one in rules.skills.items()
        }
        return [
            Choice(msg("runeterra.field.classes"), classes, with_sheet(class_key="")),
            Choice(msg("runeterra.field.weapons"), weapons, without_items(weapons)),
            Choice(msg("runeterra.field.armours"), suits, without_items(suits), protects=True),
            Choice(msg("runeterra.field.shield"), shields, without_items(shields), protects=True),
            Choice(msg("runeterra.field.spells"), spells, with_sheet(spells={})),
            Choice(msg("runeterra.field.skills"), skills, with_sheet(skills={})),
        ]

    def _of_class(self, key: str, hero: Template) -> Template:
        assert isinstance(hero.sheet, Hero)
        return hero.but(sheet=with_class(hero.sheet, key, self.rules))

    def specialists(self) -> list[Template]:
        """One of each class."""
        drawn = map(self.random_hero, range(_DRAWS))
        return list({one.sheet.class_key: one for one in drawn if isinstance(one.sheet, Hero)}.values())

    def advance(self, ctx: RuneterraContext, hero: str) -> None:
        """Points go to the main stat, then to Constitution. Casters learn the strongest attacks."""
        rules = self.rules
        grant_levels(ctx, hero, 1)
        GainLevel(actor=hero).run(ctx)
        sheet = ctx.sheet(hero, Hero)
        unknown = [key for key, one in rules.spells.items() if one.is_hostile and not sheet.spells.get(key)]
        unknown.sort(key=lambda key: -rules.spells[key].mean(rules.spells[key].most_mana))
        learnt = islice(unknown, max(0, spells_left(sheet, rules)))
        ctx.change_sheet(hero, spells=sheet.spells | dict.fromkeys(learnt, True))
        main = sheet.character_class(rules).main_stat
        for _ in range(raises_left(sheet, rules)):
            has_room = ctx.sheet(hero, Hero).score(main) < rules.highest_score
            RaiseScore(actor=hero, stat=main if has_room else Stat.CONSTITUTION).run(ctx)
