from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from rules.character import Derived
from rules.phrase import Text, say
from rules.play.action import Deed
from rules.soulstack.creation import points_left
from rules.soulstack.deeds import Trial
from rules.soulstack.settings import HouseRules
from rules.soulstack.sheet import Fighter, Foe, Soul
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import Figure
from tablee.ui.games.panels import Panels, Step
from tablee.ui.games.soulstack import approach, creation, fight, hangar, rolls, state


class SoulStackPanels(Panels):
    steps = (
        Step("soulstack.step.body", creation.body),
        Step("soulstack.step.soul", creation.soul),
        Step("soulstack.step.modifiers", creation.modifiers),
        Step("soulstack.step.gear", creation.gear),
    )
    foe_sheet = Foe
    foe_fields = (
        "physique",
        "mental",
        "skill_dice",
        "body_modifier",
        "defence",
        "life_upgrades",
        "weapon",
        "nature",
        "size",
        "opposes",
    )

    def budget(self, seat: Seated, hero: Figure) -> list[Text]:
        left = points_left(hero.full.sheet_as(Soul), seat.view.rules(HouseRules))
        due: list[Text] = [say(f"soulstack.budget.{key}", count=n) for key, n in left.items() if n > 0]
        return due or [say("soulstack.budget.spent")]

    def derived(self, seat: Seated, figure: Figure) -> list[Derived]:
        return figure.full.sheet_as(Fighter).host.maxima(seat.view.rules(HouseRules))

    def rolls(self, seat: Seated, figure: Figure) -> None:
        rolls.skill_rolls(seat, figure)

    def state(self, seat: Seated, figure: Figure) -> None:
        state.states(seat, figure)

    def fight(self, seat: Seated, figure: Figure) -> None:
        fight.attack(seat, figure)

    def fallen(self, seat: Seated, hero: Figure) -> None:
        fight.fallen(seat, hero)

    def call(self, seat: Seated) -> Callable[[Figure], Deed]:
        return rolls.call(seat)

    def roll_options(self, seat: Seated, called: Deed, key: str) -> dict[str, Any]:
        assert isinstance(called, Trial)
        return {"approach": approach.called_approach(seat, called, key)}

    def party_summary(self, seat: Seated) -> Markup | None:
        return hangar.summary(seat)

    def travel(self, seat: Seated) -> None:
        hangar.on_the_road(seat)
