"""What the balance report varies in a patroller."""

from rules.core.phrase import msg
from rules.engine.builds import Builds, Choice, Option, with_sheet
from rules.games.oltree.advancement import GainLevel, grant_levels
from rules.games.oltree.settings import HouseRules, OltreeContext
from rules.games.oltree.sheet import Calling
from rules.world.character import Template


class GameBuilds(Builds[HouseRules]):
    def choices(self) -> list[Choice]:
        armours = {
            key: Option(one.name, with_sheet(armour=one.bonus)) for key, one in self.rules.armours.items()
        }
        shield = Option(msg("oltree.field.shield"), with_sheet(shield=True))
        return [
            Choice(msg("oltree.field.armours"), armours, with_sheet(armour=0), protects=True),
            Choice(shield.label, {"shield": shield}, with_sheet(shield=False), protects=True),
        ]

    def specialists(self) -> list[Template]:
        points = min(self.rules.vocation_points, self.rules.vocation_cap)
        return [
            with_sheet(**{one.value: points * (one is calling) for one in Calling})(self.random_hero(n))
            for n, calling in enumerate(Calling)
        ]

    def advance(self, ctx: OltreeContext, hero: str) -> None:
        grant_levels(ctx, hero, 1)
        GainLevel(actor=hero).run(ctx)
