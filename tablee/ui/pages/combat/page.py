"""The combat page: setting up a fight, running it, and its aftermath."""

from tablee.campaign.seat_client import SeatClient
from tablee.ui.panels.combat.setup import between_fights
from tablee.ui.panels.combat.sketch import has_sketch, sketch_board, sketch_drawer
from tablee.ui.panels.combat.tiles import turn_tiles
from tablee.ui.panels.combat.tools import fight_tools
from tablee.ui.panels.combat.turn_order import combatant_actions, turn_buttons, turn_order_panel
from tablee.ui.panels.gm_screen.screen import gm_screen
from tablee.ui.session.width import is_wide
from tablee.ui.widgets.scoped import box


def combat_page(client: SeatClient) -> None:
    if client.select(lambda view: view.fight is None):
        between_fights(client)
        if client.view.is_gm:
            sketch_drawer(client)
    elif not is_wide():
        turn_order_panel(client)
        turn_buttons(client)
        if has_sketch(client):
            sketch_board(client)
        combatant_actions(client)
        if client.view.is_gm:
            sketch_drawer(client)
        fight_tools(client)
    elif client.view.is_gm:
        gm_screen(client, has_party=False)
    else:
        with box(key="wide-fight"):
            with box():
                turn_buttons(client)
                turn_tiles(client)
            combatant_actions(client)
            fight_tools(client)
            if has_sketch(client):
                with box(key="wide-sketch"):
                    sketch_board(client)
