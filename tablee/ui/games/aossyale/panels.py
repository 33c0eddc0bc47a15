from collections.abc import Callable
from typing import Any

from rules.aossyale.settings import HouseRules
from rules.aossyale.sheet import Adventurer, Body, Foe
from rules.aossyale.training import Training
from rules.character import Derived
from rules.phrase import Text, say
from rules.play.action import Deed
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import Figure
from tablee.ui.games.aossyale import creation, infirmary, rolls, state
from tablee.ui.games.panels import Panels, Step


class AossyalePanels(Panels):
    steps = (
        Step("aossyale.step.stats", creation.stats),
        Step("aossyale.step.domains", creation.domains),
        Step("aossyale.step.skills", creation.skills),
        Step("aossyale.step.techniques", creation.techniques),
        Step("aossyale.step.gear", creation.gear),
    )
    foe_sheet = Foe
    foe_fields = ("hand", "defence", "weapon_bonus", "armour", "full_health", "minion", "ranged", "physician")

    def budget(self, seat: Seated, hero: Figure) -> list[Text]:
        training = Training(hero.full.sheet_as(Adventurer), seat.view.rules(HouseRules))
        left = {"stats": training.stats_left, "levels": training.levels_left, "xp": training.xp_left}
        return [say(f"aossyale.left.{budget}", count=max(0, count)) for budget, count in left.items()]

    def derived(self, seat: Seated, figure: Figure) -> list[Derived]:
        return [figure.full.sheet_as(Body).health_explained(seat.view.rules(HouseRules))]

    def rolls(self, seat: Seated, figure: Figure) -> None:
        rolls.sheet_rolls(seat, figure)

    def state(self, seat: Seated, figure: Figure) -> None:
        state.state(seat, figure)

    def fight(self, seat: Seated, figure: Figure) -> None:
        rolls.turn(seat, figure)

    def call(self, seat: Seated) -> Callable[[Figure], Deed]:
        return rolls.call(seat)

    def roll_options(self, seat: Seated, called: Deed, key: str) -> dict[str, Any]:
        return rolls.called_options(seat, called, key)

    def aftermath(self, seat: Seated) -> None:
        infirmary.after_the_fight(seat)

    def travel(self, seat: Seated) -> None:
        infirmary.infirmary(seat)
