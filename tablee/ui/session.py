"""Which browser this is, and which seat this tab has."""

import streamlit as st

from rules.refusal import Refusal
from tablee.campaign.door import Door
from tablee.campaign.host import BROWSER_COOKIE, gate
from tablee.campaign.seated import Seated
from tablee.records.ids import new_token
from tablee.store.campaigns import SeatKey
from tablee.ui.language import CHOSEN

_SEAT = "seat"
_SCREEN = "screen"


def screen() -> str:
    return str(st.session_state.setdefault(_SCREEN, new_token()))


def door() -> Door:
    """Where cookies are filtered, the tab stands in for the browser."""
    cookie = st.context.cookies.get(BROWSER_COOKIE)
    return Door(gate(), cookie if isinstance(cookie, str) else screen())


def current_seat() -> Seated | None:
    if _SEAT not in st.session_state:
        st.session_state[_SEAT] = next((plate.key for plate in door().seats()), None)
    key = st.session_state[_SEAT]
    try:
        return Seated(gate(), key, screen()) if key else None
    except Refusal:
        st.session_state[_SEAT] = None
        raise


def sit(key: SeatKey | None) -> None:
    """Forgets whatever was half typed at the last seat."""
    for name in set(st.session_state) - {CHOSEN, _SCREEN}:
        del st.session_state[name]
    st.session_state[_SEAT] = key
    st.query_params.clear()
