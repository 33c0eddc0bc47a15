"""The implementation of `GameUI` for Pile d’âmes."""

from typing import Any

from rules.core.phrase import Text, msg
from rules.engine.action import CharacterAction
from rules.games.soulstack.checks import CheckAction
from rules.games.soulstack.creation import points_left
from rules.games.soulstack.lists import Cap
from rules.games.soulstack.sheet import Fighter, Foe, Soul
from rules.world.character import Derived
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.soulstack import attack, checks, creation, hangar, health, roll_options
from tablee.ui.games.soulstack.paper import sheet_blocks
from tablee.ui.games.soulstack.settings import house_rules
from tablee.ui.panels.game_ui import CreationStep, GameUI, MainScores


class SoulStackUI(GameUI):
    steps = (
        CreationStep("soulstack.step.body", creation.body),
        CreationStep("soulstack.step.soul", creation.soul),
        CreationStep("soulstack.step.modifiers", creation.modifiers),
        CreationStep("soulstack.step.gear", creation.gear),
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

    rolls = staticmethod(checks.sheet_rolls)
    state = staticmethod(health.state_panel)
    fight = staticmethod(attack.turn)
    fallen = staticmethod(attack.fallen)
    call = staticmethod(checks.call_form)
    paper = staticmethod(sheet_blocks)
    party_summary = staticmethod(hangar.summary)
    travel = staticmethod(hangar.travel_panel)

    def budget(self, client: SeatClient, hero: CharacterView) -> list[Text]:
        left = points_left(hero.full.sheet_as(Soul), house_rules(client))
        due: list[Text] = [msg(f"soulstack.budget.{key}", count=n) for key, n in left.items() if n > 0]
        return due or [msg("soulstack.budget.spent")]

    def main_scores(self, client: SeatClient, character: CharacterView) -> MainScores:
        sheet = character.full.sheet_as(Fighter)
        defence = msg("soulstack.defence_short"), sheet.difficulty_to_hit(house_rules(client))
        return MainScores(defence, [(msg(f"soulstack.field.{cap}"), sheet.host.cap(cap)) for cap in Cap])

    def derived(self, client: SeatClient, character: CharacterView) -> list[Derived]:
        return character.full.sheet_as(Fighter).host.maxima(house_rules(client))

    def roll_options(self, client: SeatClient, called: CharacterAction, key: str) -> dict[str, Any]:
        assert isinstance(called, CheckAction)
        return {"approach": roll_options.called_options(client, called, key)}
