from collections.abc import Callable
from typing import Any

from rules.character import Derived
from rules.phrase import Text, say
from rules.play.action import Deed
from rules.runeterra.creation import points_left, skills_left, spells_left
from rules.runeterra.effort import Effort
from rules.runeterra.gear import armour_class
from rules.runeterra.lists import Stat
from rules.runeterra.settings import HouseRules
from rules.runeterra.sheet import Fighter, Foe, Hero, Method
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import Figure
from tablee.ui.games.panels import Panels, Step
from tablee.ui.games.runeterra import advancement, creation, effort, fight, rolls, state


class RuneterraPanels(Panels):
    steps = (
        Step("runeterra.step.class", creation.character_class),
        Step("runeterra.step.scores", creation.scores),
        Step("runeterra.step.skills", creation.skills),
        Step("runeterra.step.spells", creation.spells),
        Step("runeterra.step.gear", creation.gear),
    )
    foe_sheet = Foe
    foe_fields = (
        "full_hp",
        "base_armour_class",
        "attack_bonus",
        "attack_dice",
        *(stat.value for stat in Stat),
        "full_mana",
        "spells",
    )

    def budget(self, seat: Seated, hero: Figure) -> list[Text]:
        sheet, rules = hero.full.sheet_as(Hero), seat.view.rules(HouseRules)
        left = {
            "points": points_left(sheet, rules) if sheet.method is Method.POINTS else 0,
            "skills": skills_left(sheet, rules),
            "spells": spells_left(sheet, rules),
        }
        due: list[Text] = [say(f"runeterra.left.{what}", count=n) for what, n in left.items() if n > 0]
        return due or [say("runeterra.left.nothing")]

    def derived(self, seat: Seated, figure: Figure) -> list[Derived]:
        sheet, rules = figure.full.sheet_as(Fighter), seat.view.rules(HouseRules)
        mana = sheet.max_mana(rules)
        magic = [mana, sheet.spell_dc(rules)] if mana.parts else []
        return [sheet.max_hp(rules), armour_class(figure.full, rules), *magic]

    def rolls(self, seat: Seated, figure: Figure) -> None:
        rolls.sheet_rolls(seat, figure)

    def state(self, seat: Seated, figure: Figure) -> None:
        state.states(seat, figure)

    def fight(self, seat: Seated, figure: Figure) -> None:
        fight.turn(seat, figure)

    def call(self, seat: Seated) -> Callable[[Figure], Deed]:
        return rolls.call(seat)

    def roll_options(self, seat: Seated, called: Deed, key: str) -> dict[str, Any]:
        assert isinstance(called, Effort)
        return effort.called_options(called, key)

    def aftermath(self, seat: Seated) -> None:
        for hero in seat.view.heroes:
            if hero.is_mine:
                advancement.choices_due(seat, hero)
