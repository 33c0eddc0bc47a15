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
_MOST_LOADS = 10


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
    """The tab keeps its first token, and tells it to the session that follows a reload or a restart."""
    if cookies_are_filtered():
        st.html(f"<style>{asset('tab.css')}</style>")
        keeper = st.components.v2.component("tab", js=asset("tab.js"))
        keeper(key=_TAB_KEEPER, data=_tab(), on_kept_change=_recall_tab)


def _recall_tab() -> None:
    first, *later = str(st.session_state[_TAB_KEEPER].get("kept") or _tab()).split(" ")
    if first != _tab():
        for token in later[-_MOST_LOADS:]:
            Door(gate(), token).hand_over(first)
        st.session_state[_TAB] = first
        if st.session_state.get(_SEAT) is None:
            st.session_state.pop(_SEAT, None)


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
