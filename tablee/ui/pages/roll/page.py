"""The roll page: rolls from a sheet, free notation, any roll of the game, and the GM's call for a roll."""

from tablee.campaign.seat_client import SeatClient
from tablee.ui.panels.characters.gm_tools import call_for_rolls
from tablee.ui.panels.free_rolls import free_notation
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.panels.odds.any_roll import any_game_roll
from tablee.ui.session.language import t
from tablee.ui.widgets.controls import pick_character, tabs
from tablee.ui.widgets.scoped import box


def roll_page(client: SeatClient) -> None:
    view = client.view
    offered = {"sheet": view.playable, "free": True, "game": True, "call": view.is_gm}
    tab = tabs(*(name for name in offered if offered[name]), key="roll-tab", prefix="roll.tab")
    with box(key=f"roll-{tab}"):
        if tab == "sheet":
            roller = pick_character(t("fight.who"), view.playable, key="roller", named=view.is_gm)
            game_ui(client).rolls(client, roller)
        elif tab == "free":
            free_notation(client)
        elif tab == "game":
            any_game_roll(client)
        else:
            call_for_rolls(client)
