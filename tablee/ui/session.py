"""Which browser this is, and which seat this tab has."""

from urllib.parse import urljoin

import streamlit as st

from rules.refusal import Refusal
from tablee.campaign.door import DISPLAY, Door
from tablee.campaign.host import BROWSER_COOKIE, gate
from tablee.campaign.limits import household
from tablee.campaign.seated import Seated
from tablee.campaign.site import public_url
from tablee.records.ids import new_token
from tablee.store.campaigns import SeatKey
from tablee.ui.language import CHOSEN
from tablee.ui.markup import asset

HOST_KEY = "host-key"

_SEAT = "seat"
_WAS_GM = "was-gm"
_SCREEN = "screen"
_TAB = "tab"
_TAB_KEEPER = "tab-keeper"
_TAB_OFFER = "tab-offer"


def _token(name: str) -> str:
    if name not in st.session_state:
        st.session_state[name] = new_token()
    return str(st.session_state[name])


def screen() -> str:
    return _token(_SCREEN)


def visitor() -> str:
    """Whom the limits count. Behind a trusted proxy, the server has put the visitor's own address here."""
    return household(str(st.context.ip_address))


def address(path: str) -> str:
    """For other people's devices: from the server's public address, or else from this browser's."""
    public = public_url()
    return urljoin(f"{public}/" if public else st.context.url or "http://localhost/", path)


def cookies_are_filtered() -> bool:
    return not isinstance(st.context.cookies.get(BROWSER_COOKIE), str)


def door() -> Door:
    """Where cookies are filtered, the tab stands in for the browser."""
    return Door(gate(), _tab() if cookies_are_filtered() else st.context.cookies[BROWSER_COOKIE])


def _tab() -> str:
    return _token(_TAB)


def keep_tab() -> None:
    """The page waits for the token that the tab keeps: a seat under another would not outlive a reload."""
    if cookies_are_filtered():
        st.html(f"<style>{asset('tab.css')}</style>")
        keeper = st.components.v2.component("tab", js=asset("tab.js"))
        offer = None if _TAB in st.session_state else _token(_TAB_OFFER)
        kept = keeper(key=_TAB_KEEPER, data=offer, on_kept_change=lambda: None).get("kept")
        if offer and not kept:
            st.stop()
        st.session_state.setdefault(_TAB, str(kept))


def current_seat() -> Seated | None:
    try:
        if _SEAT not in st.session_state:
            st.session_state[_SEAT] = _first_seat()
        key = st.session_state[_SEAT]
        seat = Seated(gate(), key, screen()) if key else None
    except Refusal:
        st.session_state[_SEAT] = None
        raise
    if seat and st.session_state.setdefault(_WAS_GM, seat.view.is_gm) != seat.view.is_gm:
        _start_afresh(key)
        st.rerun()
    return seat


def _first_seat() -> SeatKey | None:
    """A display's link stays in the address, so that a reload never shows the GM's seat to the room."""
    if DISPLAY in st.query_params:
        return door().take_seat(st.query_params[DISPLAY])
    return next((plate.key for plate in door().seats()), None)


def sit(key: SeatKey | None) -> None:
    _start_afresh(key)
    st.query_params.clear()


def _start_afresh(key: SeatKey | None) -> None:
    """Forgets whatever was half typed, or worded, for the last seat."""
    for name in set(st.session_state) - {CHOSEN, HOST_KEY, _SCREEN, _TAB}:
        del st.session_state[name]
    st.session_state[_SEAT] = key
