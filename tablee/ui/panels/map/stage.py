"""The map as a stage: the day, the chosen hex, the travel actions and the tools are laid around it."""

from tablee.campaign.seat_client import SeatClient
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.panels.map.drawn_card import drawn_card
from tablee.ui.panels.map.hex_map import hex_map
from tablee.ui.panels.map.hex_selection import compass, select, selected_map_and_hex
from tablee.ui.panels.map.map_editor import first_map
from tablee.ui.panels.map.notebook import hex_notes
from tablee.ui.panels.map.proposals import proposals, proposed_route
from tablee.ui.panels.map.time_controls import time_controls, travel_report
from tablee.ui.panels.map.travel import day_summary, planned_route, route_panel
from tablee.ui.panels.map.travel_options import travel_options
from tablee.ui.panels.map.whole_map import map_export
from tablee.ui.session.language import t
from tablee.ui.session.markup import hint
from tablee.ui.session.screen import panel
from tablee.ui.widgets.scoped import box


@panel
def map_stage(client: SeatClient) -> None:
    """On a wide screen it fills the nearest size container. On a phone its parts follow each other."""
    if client.view.party.position is None:
        first_map(client)
        return
    with box(key="map-stage"):
        with box(key="map-day"):
            map_view, hex_ = selected_map_and_hex(client)
            day_summary(client)
        plan = planned_route(client, map_view, hex_)
        with box(key="map-picture"):
            hex_map(
                client,
                map_view,
                selected=hex_ and hex_.spot,
                route=plan.steps if plan else (),
                proposed=proposed_route(client, map_view),
                on_tap=select,
            )
        with box(key="map-card"):
            drawn_card(client)
        with box(key="map-hex"):
            proposals(client)
            if hex_:
                route_panel(client, map_view, hex_, plan)
                hex_notes(client, map_view, hex_)
            else:
                hint(t("travel.elsewhere"))
        with box(key="map-tools"):
            game_ui(client).travel(client)
            travel_options(client)
            if client.view.is_gm:
                time_controls(client)
            travel_report(client)
            compass(map_view, hex_)
            map_export(client, map_view)
