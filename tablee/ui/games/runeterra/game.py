"""The implementation of `GameUI` for Runeterra d20."""

from typing import Any

from rules.core.phrase import Text, msg
from rules.engine.action import CharacterAction
from rules.games.runeterra.creation import points_left, skills_left, spells_left
from rules.games.runeterra.gear import armour_class
from rules.games.runeterra.lists import Stat
from rules.games.runeterra.roll_options import RollAction
from rules.games.runeterra.sheet import Fighter, Foe, Hero, Method
from rules.world.character import Derived
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.runeterra import advancement, attack, checks, creation, health, roll_options
from tablee.ui.games.runeterra.paper import sheet_blocks
from tablee.ui.games.runeterra.settings import house_rules
from tablee.ui.panels.game_ui import CreationStep, GameUI, MainScores


class RuneterraUI(GameUI):
    steps = (
        CreationStep("runeterra.step.class", creation.character_class),
        CreationStep("runeterra.step.scores", creation.scores),
        CreationStep("runeterra.step.skills", creation.skills),
        CreationStep("runeterra.step.spells", creation.spells),
        CreationStep("runeterra.step.gear", creation.gear),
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

    rolls = staticmethod(checks.sheet_rolls)
    state = staticmethod(health.state_panel)
    fight = staticmethod(attack.turn)
    call = staticmethod(checks.call_form)
    paper = staticmethod(sheet_blocks)

    def budget(self, client: SeatClient, hero: CharacterView) -> list[Text]:
        sheet, rules = hero.full.sheet_as(Hero), house_rules(client)
        left = {
            "points": points_left(sheet, rules) if sheet.method is Method.POINTS else 0,
            "skills": skills_left(sheet, rules),
            "spells": spells_left(sheet, rules),
        }
        due: list[Text] = [msg(f"runeterra.left.{what}", count=n) for what, n in left.items() if n > 0]
        return due or [msg("runeterra.left.nothing")]

    def main_scores(self, client: SeatClient, character: CharacterView) -> MainScores:
        sheet = character.full.sheet_as(Fighter)
        armour = msg("runeterra.armour_class_short"), armour_class(character.full, house_rules(client)).value
        return MainScores(armour, [(stat.short, sheet.score(stat)) for stat in Stat])

    def derived(self, client: SeatClient, character: CharacterView) -> list[Derived]:
        sheet, rules = character.full.sheet_as(Fighter), house_rules(client)
        mana = sheet.max_mana(rules)
        magic = [mana, sheet.spell_dc(rules)] if mana.parts else []
        return [sheet.max_hp(rules), armour_class(character.full, rules), *magic]

    def roll_options(self, client: SeatClient, called: CharacterAction, key: str) -> dict[str, Any]:
        assert isinstance(called, RollAction)
        return roll_options.called_options(called, key)

    def aftermath(self, client: SeatClient) -> None:
        for hero in client.view.heroes:
            if hero.is_mine:
                advancement.choices_due(client, hero)
