"""What the balance report varies in an adventurer."""

from functools import partial

from rules.core.phrase import msg
from rules.engine.builds import Builds, Choice, Option, with_item, with_sheet, without_items
from rules.games.praedonis.advancement import RaiseStat, gain_xp
from rules.games.praedonis.lists import Stat
from rules.games.praedonis.scores import Scores
from rules.games.praedonis.settings import HouseRules, PraedonisContext
from rules.games.praedonis.sheet import CREATION_CAP, CREATION_POINTS, Adventurer, xp_to_reach
from rules.world.character import Template


class GameBuilds(Builds[HouseRules]):
    def choices(self) -> list[Choice]:
        rules = self.rules
        weapons = {key: self._gear(key, rules.handling(key).ranged) for key in rules.weapons}
        protections = {key: self._gear(key, one.shield) for key, one in rules.protections.items()}
        skills = {
            key: Option(one.name, with_sheet(skills={key: True}), family=key, is_for_fights=False)
            for key, one in rules.skills.items()
        }
        return [
            Choice(msg("praedonis.field.weapons"), weapons, without_items(weapons)),
            Choice(
                msg("praedonis.field.protections"), protections, without_items(protections), protects=True
            ),
            Choice(msg("praedonis.field.skills"), skills, with_sheet(skills={}, ranks={})),
        ]

    def _gear(self, key: str, family: bool) -> Option:
        return Option(self.rules.gear()[key], partial(self._buy, key), self.rules.cost(key), family)

    def _buy(self, key: str, hero: Template) -> Template:
        assert isinstance(hero.sheet, Adventurer)
        paid = with_sheet(bought=hero.sheet.bought | {key: True})
        return paid(with_item(key, self.rules.gear()[key])(hero))

    def specialists(self) -> list[Template]:
        """One for each stat, with the other points spread evenly. Their own gear is not charged for."""
        heroes = []
        for n, best in enumerate(Stat):
            others = [stat for stat in Stat if stat is not best]
            each, extra = divmod(CREATION_POINTS - (CREATION_CAP - 1), len(others))
            scores = {stat.value: 1 + each + (place < extra) for place, stat in enumerate(others)}
            heroes.append(with_sheet(bought={}, **scores, **{best.value: CREATION_CAP})(self.random_hero(n)))
        return heroes

    def advance(self, ctx: PraedonisContext, hero: str) -> None:
        """The points go in turn to the weapon's stat and to Endurance."""
        sheet = ctx.sheet(hero, Adventurer)
        level = sheet.level(self.rules) + 1
        gain_xp(ctx, hero, xp_to_reach(level, self.rules) - sheet.xp)
        striking = max(Scores.at(ctx, hero).held.handling.stats, key=sheet.stat)
        RaiseStat(actor=hero, stat=Stat.ENDURANCE if level % 2 else striking).run(ctx)
