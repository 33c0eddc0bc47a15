"""Which map, and which hex of it, this screen is looking at."""

import streamlit as st

from rules.actions.maps import map_name
from rules.hexes import Sight, Spot, landmark_name, terrain_name
from rules.phrase import Text, say
from tablee.campaign.map_view import HexView, MapView
from tablee.campaign.seated import Seated
from tablee.ui.controls import pick
from tablee.ui.fields import is_being_written
from tablee.ui.language import t, worded

SHOWN = "map-shown"
SELECTED = "hex-selected"
HEADING_FOR = "hex-heading-for"
"""The goal of a route that this screen is following: it stays selected as the party moves."""
_FOLLOWED = "hex-followed"
_KNOWN = "maps-known"


def select(spot: Spot) -> None:
    st.session_state[SELECTED] = spot.label


def chart_and_hex(seat: Seated) -> tuple[MapView, HexView | None]:
    """They follow the party whenever it moves, unless a description is being written. A new map shows."""
    state, atlas, position = st.session_state, seat.atlas, seat.view.party.position
    selected = state.get(SELECTED)
    if state.get(_FOLLOWED, position) != position and not _is_held(selected):
        state[SHOWN], selected = atlas.party_map, None
    for new in atlas.maps.keys() - state.get(_KNOWN, atlas.maps):
        state[SHOWN] = new
    state[_FOLLOWED], state[_KNOWN] = position, set(atlas.maps)
    with st.container():
        shown = atlas.party_map
        if len(atlas.maps) > 1:
            names = {id_: map_name(name) for id_, name in atlas.maps.items()}
            shown = pick(t("map.shown"), names, key=SHOWN, default=shown)
    chart = atlas.chart(shown)
    state[SELECTED] = selected if selected in chart.hexes else chart.position
    if state.get(HEADING_FOR) == chart.position:
        state[HEADING_FOR] = None
    return chart, chart.hexes.get(state[SELECTED])


def _is_held(label: str | None) -> bool:
    map_id = st.session_state.get(SHOWN)
    key = f"{map_id}/{label}" if map_id else label
    return label is not None and (is_being_written(key) or label == st.session_state.get(HEADING_FOR))


def land_of(place: HexView) -> str:
    return " · ".join(map(worded, filter(None, [landmark_name(place.landmark), terrain_name(place.terrain)])))


def title_of(place: HexView) -> str:
    return " · ".join(filter(None, [place.spot.label, place.name, land_of(place)]))


def progress_of(chart: MapView, place: HexView) -> list[Text]:
    needed = chart.cards_to_secure
    if not needed or not (place.cards or place.sight is Sight.VISITED):
        return []
    if place.cards >= needed:
        return [say("travel.secured")]
    return [say("travel.cards", count=place.cards, needed=needed)]
