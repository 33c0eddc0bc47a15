"""Which browser this is, and which seat this tab has."""

from urllib.parse import urljoin

import streamlit as st

from rules.core.refusal import Refusal
from tablee.campaign.lobby import DISPLAY, INVITATION, SEAT_LINK, Lobby
from tablee.campaign.rate_limits import client_network
from tablee.campaign.seat_client import SeatClient, signed_out
from tablee.records.ids import new_token
from tablee.server.settings import public_url
from tablee.server.startup import BROWSER_COOKIE, gate
from tablee.server.tunnel import TUNNEL
from tablee.store.campaigns import SeatKey
from tablee.ui.session.assets import asset
from tablee.ui.session.kept_tabs import KEPT_TABS
from tablee.ui.session.language import CHOSEN_LANGUAGE
from tablee.ui.streamlit_fixes.session_values import restore_values

HOST_KEY = "host-key"
WIDTH = "width"

_SEAT = "seat"
_WAS_GM = "was-gm"
_SIGN_OUTS = "sign-outs"
_LINK_FOLLOWED = "link-followed"
_SEAT_QUESTION = "seat-question"
_SCREEN = "screen"
_TAB = "tab"
_TAB_KEEPER = "tab-keeper"
_TAB_OFFER = "tab-offer"


def _token(name: str) -> str:
    if name not in st.session_state:
        st.session_state[name] = new_token()
    return str(st.session_state[name])


def screen_id() -> str:
    return _token(_SCREEN)


def visitor_network() -> str:
    """The key for rate limits. Behind a trusted proxy, the server has put the visitor's own address here."""
    return client_network(str(st.context.ip_address))


def address(path: str) -> str:
    """An absolute URL for other devices, based on the tunnel's, the public one or this browser's."""
    public = TUNNEL.status.address or public_url()
    return urljoin(f"{public}/" if public else st.context.url or "http://localhost/", path)


def cookies_are_filtered() -> bool:
    return not isinstance(st.context.cookies.get(BROWSER_COOKIE), str)


def lobby() -> Lobby:
    """If cookies are filtered, the tab's token replaces the browser's cookie."""
    return Lobby(gate(), _tab() if cookies_are_filtered() else st.context.cookies[BROWSER_COOKIE])


def _tab() -> str:
    return _token(_TAB)


def keep_tab() -> None:
    """Without cookies, waits for the tab's stored token: a seat under a new one would be lost on reload."""
    if cookies_are_filtered():
        keeper = st.components.v2.component("tab", js=asset("tab.js"))
        offer = None if _TAB in st.session_state else _token(_TAB_OFFER)
        kept = keeper(key=_TAB_KEEPER, data=offer, on_kept_change=lambda: None).get("kept")
        if offer and not kept:
            st.stop()
        st.session_state.setdefault(_TAB, str(kept))


def recall_tab() -> None:
    """A new session asks its tab which seat and screen it had, unless there is only one possible answer."""
    question, browser = None, lobby().browser_hash
    if _SEAT not in st.session_state and not is_display_tab():
        held = [seat.key for seat in lobby().seats()]
        if len(held) > 1 or KEPT_TABS.knows(browser):
            question = _token(_SEAT_QUESTION)
        else:
            st.session_state[_SEAT] = next(iter(held), None)
    key = st.session_state.get(_SEAT)
    memory = st.components.v2.component("seat_memory", js=asset("seat_memory.js"))
    data = {"seat": key and key.seat, "screen": screen_id(), "owner": _owner(key), "question": question}
    answer = memory(key="seat-memory", data=data, on_answer_change=lambda: None).get("answer")
    if question:
        # A tab that reconnects sends its last answer again, and it may have changed seats since.
        if not isinstance(answer, dict) or answer.get("question") != question:
            st.stop()
        _resume(answer, held)
        st.rerun()
    if not is_display_tab():
        KEPT_TABS.keep(browser, screen_id(), has_seat=key is not None)


def _owner(key: SeatKey | None) -> str:
    """Whose the text in the tab's fields is. A GM who becomes a player is someone else."""
    seat = key and gate().snapshot(key.campaign).state.seats.get(key.seat)
    return f"{seat.id} {seat.is_gm}" if seat else ""


def _resume(answer: dict[str, object], held: list[SeatKey]) -> None:
    """What was kept comes back only to the seat that had it. `current_client` then checks the role."""
    kept = KEPT_TABS.take(lobby().browser_hash, str(answer.get("screen")))
    key = next((one for one in held if one.seat == answer.get("seat")), next(iter(held), None))
    # Someone who has seats may have been filling in the form for another campaign.
    if kept and kept.get(_SEAT) is None and answer.get("isTyping"):
        key = None
    if kept.get(_SEAT) == key:
        restore_values(kept)
    st.session_state[_SEAT] = key


def is_display_tab() -> bool:
    """The display's token stays in the URL, so that the tab never falls back to the GM's seat."""
    return DISPLAY in st.query_params


def current_client(known: SeatClient | None = None) -> SeatClient | None:
    """`known` is returned, with its views already built, if nothing has changed since."""
    try:
        if _SEAT not in st.session_state:
            st.session_state[_SEAT] = _first_seat()
        key = st.session_state[_SEAT]
        if known and known.key == key and known.is_current:
            return known
        client = SeatClient(gate(), key, screen_id()) if key else None
        if key:
            _check_still_held(key)
    except Refusal:
        st.session_state[_SEAT] = None
        raise
    if client and st.session_state.setdefault(_WAS_GM, client.view.is_gm) != client.view.is_gm:
        _reset_session(key)
        st.rerun()
    return client


def _first_seat() -> SeatKey | None:
    if is_display_tab():
        return lobby().take_seat(st.query_params[DISPLAY])
    return next((seat.key for seat in lobby().seats()), None)


def _check_still_held(key: SeatKey) -> None:
    """The database is asked only when the seat's devices have been signed out since the last redraw."""
    sign_outs = gate().snapshot(key.campaign).seat(key.seat).sign_outs
    if st.session_state.get(_SIGN_OUTS, sign_outs) != sign_outs and not lobby().holding(key.seat):
        raise signed_out()
    st.session_state[_SIGN_OUTS] = sign_outs


def _link_in_address() -> str | None:
    return st.query_params.get(SEAT_LINK, st.query_params.get(INVITATION))


def came_by_link() -> bool:
    """Ignores a link that was just followed, which a redraw requested meanwhile still carries."""
    link = _link_in_address()
    is_followed = st.session_state.get(_SEAT) and link == st.session_state.get(_LINK_FOLLOWED)
    return link is not None and not is_followed


def switch_seat(key: SeatKey | None) -> None:
    _reset_session(key)
    st.session_state[_LINK_FOLLOWED] = _link_in_address()
    st.query_params.clear()


def _reset_session(key: SeatKey | None) -> None:
    """Clears the drafts and cached text of the previous seat."""
    for name in set(st.session_state) - {CHOSEN_LANGUAGE, HOST_KEY, WIDTH, _SCREEN, _TAB}:
        del st.session_state[name]
    st.session_state[_SEAT] = key
