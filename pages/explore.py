"""Map, travel, supplies, time."""

from tablee.campaign.seated import Seated
from tablee.ui.frame import table_page
from tablee.ui.games.panels import panels_of
from tablee.ui.hex_map import hex_map, selected_hex
from tablee.ui.travel import day_summary, gm_map_tools, hex_notes, way_there


def explore(seat: Seated) -> None:
    place = selected_hex(seat.map)
    day_summary(seat)
    hex_map(seat.map, place)
    way_there(seat, place)
    hex_notes(seat, place)
    panels_of(seat).travel(seat)
    if seat.view.is_gm:
        gm_map_tools(seat, place)


table_page("explore", explore)
