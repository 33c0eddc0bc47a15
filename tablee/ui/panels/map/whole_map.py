"""The whole of a map as a still drawing, which is printed or saved as a picture."""

from rules.actions.maps import map_name
from rules.core.phrase import msg
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.maps import MapView
from tablee.ui.panels.map.hex_map import drawing_data, drawing_script
from tablee.ui.panels.map.tools import map_tool
from tablee.ui.session.assets import asset
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import show
from tablee.ui.widgets import scoped
from tablee.ui.widgets.controls import pick
from tablee.ui.widgets.paper import map_print_button


def _whole_map(client: SeatClient, map_view: MapView, file: str) -> None:
    saving = {"label": t("map_export.save"), "failure": t("map_export.failed"), "file": f"{file}.png"}
    data = drawing_data(client, map_view) | {"saving": saving}
    component = scoped.component("hex_whole", js=drawing_script("hex_whole.js"), css=asset("hex_whole.css"))
    component(key="whole-map", data=data)


def map_export(client: SeatClient, map_view: MapView) -> None:
    with map_tool(t("map_export.title"), key="map-export", icon="image") as is_open:
        if not is_open:
            return
        name = translate(map_name(map_view.name))
        if client.view.is_gm:
            known = map_view.id in client.players_maps.maps
            versions = {one: msg(f"map_export.{one}") for one in (("players", "gm") if known else ("gm",))}
            if pick(t("map_export.version"), versions, key="map-version") == "players":
                map_view = client.players_maps.map_view(map_view.id)
            else:
                name = t("map_export.gm_file", map=name)
        _whole_map(client, map_view, name)
        show(map_print_button())
