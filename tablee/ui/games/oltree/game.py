"""The implementation of `GameUI` for Oltréé!"""

from typing import Any

from rules.core.phrase import Text, msg
from rules.engine.action import CharacterAction
from rules.games.oltree.sheet import Calling, Fighter, Foe, Patroller
from rules.world.character import Derived
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.oltree import attack, checks, creation, health, travel
from tablee.ui.games.oltree.paper import sheet_blocks
from tablee.ui.games.oltree.roll_options import player_options
from tablee.ui.games.oltree.settings import house_rules
from tablee.ui.panels.game_ui import CreationStep, GameUI, MainScores


class OltreeUI(GameUI):
    steps = (
        CreationStep("oltree.step.vocations", creation.vocations),
        CreationStep("oltree.step.trades", creation.trades),
        CreationStep("oltree.step.gear", creation.gear),
    )
    foe_sheet = Foe
    foe_fields = ("hit_dice", "full_hp", "base_armour_class", "exalted")
    has_coins = False

    rolls = staticmethod(checks.sheet_rolls)
    state = staticmethod(health.state_panel)
    fight = staticmethod(attack.turn)
    call = staticmethod(checks.call_form)
    paper = staticmethod(sheet_blocks)
    aftermath = staticmethod(travel.unpaid_costs)
    party_summary = staticmethod(travel.summary)
    travel = staticmethod(travel.travel_panel)

    def budget(self, client: SeatClient, hero: CharacterView) -> list[Text]:
        left = hero.full.sheet_as(Patroller).points_left(house_rules(client))
        return [msg("oltree.points_left", count=max(0, left))]

    def main_scores(self, client: SeatClient, character: CharacterView) -> MainScores:
        fighter = character.full.sheet_as(Fighter)
        callings = list(Calling) if isinstance(fighter, Patroller) else [Calling.SOLDIER]
        armour = msg("oltree.armour_class_short"), fighter.armour_class(house_rules(client)).value
        return MainScores(armour, [fighter.score(calling) for calling in callings])

    def derived(self, client: SeatClient, character: CharacterView) -> list[Derived]:
        fighter, rules = character.full.sheet_as(Fighter), house_rules(client)
        return [fighter.max_hp(rules), fighter.armour_class(rules)]

    def roll_options(self, client: SeatClient, called: CharacterAction, key: str) -> dict[str, Any]:
        return player_options(client, client.view.characters[called.actor], key)
