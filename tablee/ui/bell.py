"""The unseen component that redraws the page when the campaign changes."""

import time

import streamlit as st

from tablee.campaign.seated import Seated
from tablee.ui.language import CHOSEN, LANGUAGE_COOKIE, reader
from tablee.ui.markup import asset
from tablee.ui.session import screen

_AGAIN = "ring-again"


def ring_again() -> None:
    """Asks for one more redraw in a moment, for something that is still being worked out."""
    st.session_state[_AGAIN] = True


def bell(seat: Seated | None) -> None:
    """It must be inside the page's fragment: ringing then reruns that alone, and disturbs no widget."""
    data = {
        "socket": seat and f"api/seats/{seat.key.seat}/live?screen={screen()}",
        "version": seat and seat.view.version,
        "again": st.session_state.pop(_AGAIN, False) and time.time(),
        "language": reader().language,
        "cookie": LANGUAGE_COOKIE if CHOSEN in st.session_state else None,
    }
    st.components.v2.component("bell", js=asset("bell.js"))(
        key="bell", data=data, on_ring_change=lambda: None
    )
