from collections.abc import Callable
from typing import Any

from rules.character import Derived, Status
from rules.phrase import Text, say
from rules.play.action import Deed
from rules.praedonis.creation import gear_left
from rules.praedonis.lists import Stat
from rules.praedonis.settings import HouseRules
from rules.praedonis.sheet import Adventurer, Foe
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import Figure
from tablee.ui.games.panels import Panels, Step
from tablee.ui.games.praedonis import creation, fight, legacy, rolls, state
from tablee.ui.games.praedonis.effort import called_options, scores_of


class PraedonisPanels(Panels):
    steps = (
        Step("praedonis.step.stats", creation.stats),
        Step("praedonis.step.skills", creation.skills),
        Step("praedonis.step.gear", creation.gear),
        Step("praedonis.step.will", legacy.will),
    )
    foe_sheet = Foe
    foe_fields = (
        *(stat.value for stat in Stat),
        "full_hp",
        "armour",
        "weapon_points",
        "level",
        "weapon_class",
        "nature",
    )

    def budget(self, seat: Seated, hero: Figure) -> list[Text]:
        sheet, rules = hero.full.sheet_as(Adventurer), seat.view.rules(HouseRules)
        xp, gear = sheet.xp_left(rules), max(0, gear_left(hero.full, rules))
        return [
            say("praedonis.points_left", count=max(0, sheet.points_left(rules))),
            say("praedonis.skills_left", count=sheet.skills_left(rules)),
            *([say("praedonis.gear_left", count=gear)] if hero.status is Status.DRAFT else []),
            *([say("praedonis.xp_left", count=xp)] if xp > 0 else []),
        ]

    def derived(self, seat: Seated, figure: Figure) -> list[Derived]:
        scores = scores_of(seat, figure)
        return [scores.sheet.hit_points(scores.rules), scores.armour, scores.initiative]

    def rolls(self, seat: Seated, figure: Figure) -> None:
        legacy.succession(seat, figure)
        rolls.sheet_rolls(seat, figure)

    def state(self, seat: Seated, figure: Figure) -> None:
        state.states(seat, figure)

    def fight(self, seat: Seated, figure: Figure) -> None:
        fight.turn(seat, figure)

    def fallen(self, seat: Seated, hero: Figure) -> None:
        fight.fallen(seat, hero)

    def call(self, seat: Seated) -> Callable[[Figure], Deed]:
        return rolls.call(seat)

    def roll_options(self, seat: Seated, called: Deed, key: str) -> dict[str, Any]:
        return called_options(seat.view.figures[called.actor], key)
