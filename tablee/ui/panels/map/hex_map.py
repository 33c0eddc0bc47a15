"""The map: an SVG component that takes taps, drags, pinches, keys and brush strokes."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

from rules.actions.maps import map_name
from rules.world.hexes import TERRAINS, HexCoord, Visibility
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.map_tiles import extent
from tablee.campaign.views.maps import HexView, MapView
from tablee.ui.panels.map.proposals import proposed_route
from tablee.ui.session.assets import asset
from tablee.ui.session.game_look import game_look
from tablee.ui.session.language import t, translate
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.pictures import picture_address

_TERRAINS = ("", *TERRAINS)
_SIGHTS = tuple(Visibility)
_encoded_maps: WeakKeyDictionary[MapView, str] = WeakKeyDictionary()


def _encode_hex(hex_: HexView) -> str:
    terrain = _TERRAINS.index(hex_.terrain) if hex_.terrain in _TERRAINS else len(_TERRAINS)
    return chr(ord("0") + len(_SIGHTS) * terrain + _SIGHTS.index(hex_.sight))


def _encode_map(map_view: MapView) -> str:
    """Encodes the map compactly, since it is sent at each tap: one letter per hex, in runs down columns."""
    if map_view not in _encoded_maps:
        runs: list[list[Any]] = []
        for hex_ in sorted(map_view.hexes.values()):
            col, row = hex_.spot
            if not runs or (runs[-1][0], runs[-1][1] + len(runs[-1][2])) != (col, row):
                runs.append([col, row, ""])
            runs[-1][2] += _encode_hex(hex_)
        marked = (hex_ for hex_ in map_view.hexes.values() if hex_.landmark or hex_.name or hex_.cards)
        data = {
            "grounds": _TERRAINS,
            "runs": runs,
            "marks": [[*hex_.spot, hex_.landmark, hex_.name, hex_.cards] for hex_ in marked],
            "ways": [[way.kind, way.name, *_encode_path(way.course)] for way in map_view.ways.values()],
            "cardsToSecure": map_view.cards_to_secure,
            "tiles": [[tile.name, *(round(edge, 4) for edge in tile[1:])] for tile in map_view.tiles],
        }
        _encoded_maps[map_view] = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    return _encoded_maps[map_view]


def _encode_path(course: Sequence[HexCoord]) -> tuple[HexCoord, str]:
    """Encodes a path as its first hex, then the side by which it leaves each hex."""
    sides = (here.neighbours.index(there) for here, there in pairwise(course))
    return course[0], "".join(map(str, sides))


def drawing_data(client: SeatClient, map_view: MapView) -> dict[str, Any]:
    """What hex_drawing.js needs to draw the whole map."""
    picture = map_view.picture
    return {
        "name": translate(map_name(map_view.name)),
        "extent": extent(picture) if picture and picture.marks else None,
        "land": _encode_map(map_view),
        "art": game_look(client.select(lambda view: view.game.id)).map_art,
        "tileAddress": picture_address("map-TILE"),
        "party": map_view.position and map_view.hexes[map_view.position].spot,
        "trail": map_view.trail,
    }


@cache
def drawing_script(name: str) -> str:
    """The art's style sheet is in the script, since a printed or saved drawing must carry its own copy."""
    styles = f"const ART_STYLES = {json.dumps(asset('hex_art.css'))};\n"
    return styles + "".join(map(asset, ("picture_url.js", "hex_art.js", "hex_drawing.js", name)))


def hex_map(
    client: SeatClient,
    map_view: MapView,
    *,
    selected: HexCoord | None = None,
    route: Sequence[HexCoord] = (),
    proposed: Sequence[HexCoord] = (),
    on_tap: Callable[[HexCoord], None] | None = None,
    on_stroke: Callable[[list[HexCoord]], None] | None = None,
) -> None:
    """With `on_stroke`, one finger paints and two fingers move the map."""

    def touched() -> None:
        spots = [HexCoord(*spot) for spot in ui_state["map"].touch]
        if on_stroke:
            on_stroke(spots)
        elif on_tap:
            on_tap(spots[0])

    data = drawing_data(client, map_view) | {
        "map": map_view.id,
        "selected": selected,
        "route": route,
        "proposed": proposed,
        "painting": on_stroke is not None,
        "texts": {name: t(f"map.{name}") for name in ("title", "closer", "farther", "centre")},
        "legend": {sight.value: t(f"sight.{sight}") for sight in reversed(Visibility)}
        | ({"cards": t("map.legend.cards")} if map_view.cards_to_secure else {}),
    }
    component = scoped.component("hex_map", js=drawing_script("hex_map.js"), css=asset("hex_map.css"))
    component(key="map", data=data, on_touch_change=touched)


def party_map(client: SeatClient) -> None:
    """The party's map, read-only."""
    if client.view.party.position is not None:
        hex_map(client, client.map, proposed=proposed_route(client, client.map))
