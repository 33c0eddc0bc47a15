"""The implementation of `GameUI` for Praedonis."""

from typing import Any

from rules.core.phrase import Text, msg
from rules.engine.action import CharacterAction
from rules.games.praedonis.creation import gear_left
from rules.games.praedonis.lists import Stat
from rules.games.praedonis.sheet import Adventurer, Foe
from rules.world.character import Derived, Status
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.praedonis import attack, checks, creation, health, inheritance
from tablee.ui.games.praedonis.paper import sheet_blocks
from tablee.ui.games.praedonis.roll_options import called_options, scores_of
from tablee.ui.games.praedonis.settings import house_rules
from tablee.ui.panels.game_ui import CreationStep, GameUI, MainScores


class PraedonisUI(GameUI):
    steps = (
        CreationStep("praedonis.step.stats", creation.stats),
        CreationStep("praedonis.step.skills", creation.skills),
        CreationStep("praedonis.step.gear", creation.gear),
        CreationStep("praedonis.step.will", inheritance.will),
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

    state = staticmethod(health.state_panel)
    fight = staticmethod(attack.turn)
    fallen = staticmethod(attack.fallen)
    call = staticmethod(checks.call_form)
    paper = staticmethod(sheet_blocks)

    def budget(self, client: SeatClient, hero: CharacterView) -> list[Text]:
        sheet, rules = hero.full.sheet_as(Adventurer), house_rules(client)
        xp, gear = sheet.xp_left(rules), max(0, gear_left(hero.full, rules))
        return [
            msg("praedonis.points_left", count=max(0, sheet.points_left(rules))),
            msg("praedonis.skills_left", count=sheet.skills_left(rules)),
            *([msg("praedonis.gear_left", count=gear)] if hero.status is Status.DRAFT else []),
            *([msg("praedonis.xp_left", count=xp)] if xp > 0 else []),
        ]

    def main_scores(self, client: SeatClient, character: CharacterView) -> MainScores:
        scores = scores_of(client, character)
        armour = msg("praedonis.armour"), scores.armour.value
        return MainScores(armour, [(stat.short, scores.value(stat)) for stat in Stat])

    def derived(self, client: SeatClient, character: CharacterView) -> list[Derived]:
        scores = scores_of(client, character)
        return [scores.sheet.hit_points(scores.rules), scores.armour, scores.initiative]

    def rolls(self, client: SeatClient, character: CharacterView) -> None:
        inheritance.succession(client, character)
        checks.sheet_rolls(client, character)

    def roll_options(self, client: SeatClient, called: CharacterAction, key: str) -> dict[str, Any]:
        return called_options(client.view.characters[called.actor], key)
