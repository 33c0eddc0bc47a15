"""The map: an SVG component that takes taps, drags and pinches."""

import streamlit as st

from rules.hexes import TERRAINS, Sight
from rules.phrase import Text, say
from tablee.campaign.map_view import HexView, MapView
from tablee.ui.fields import is_being_written
from tablee.ui.language import t
from tablee.ui.markup import asset

SELECTED = "hex-selected"


def terrain_name(terrain: str) -> Text:
    return say(f"terrain.{terrain}") if terrain in TERRAINS else terrain or say("terrain.unknown")


def selected_hex(chart: MapView) -> HexView:
    """It follows the party whenever the party moves, unless its description is being written."""
    selected = st.session_state.get(SELECTED)
    has_moved = st.session_state.get("hex-followed") != chart.position
    if selected not in chart.hexes or (has_moved and not is_being_written(selected)):
        st.session_state[SELECTED] = chart.position
    st.session_state["hex-followed"] = chart.position
    return chart.hexes[st.session_state[SELECTED]]


def _select() -> None:
    st.session_state[SELECTED] = st.session_state["map"].tap


def hex_map(chart: MapView, selected: HexView) -> None:
    sights = list(Sight)
    data = {
        "hexes": [
            [*place.spot, place.terrain, sights.index(place.sight), place.cards, place.name, label]
            for label, place in chart.hexes.items()
        ],
        "party": chart.position,
        "selected": selected.spot.label,
        "cardsToSecure": chart.cards_to_secure,
        "texts": {name: t(f"map.{name}") for name in ("title", "closer", "farther", "centre")},
    }
    component = st.components.v2.component("hex_map", js=asset("hex_map.js"), css=asset("hex_map.css"))
    component(key="map", data=data, on_tap_change=_select)
