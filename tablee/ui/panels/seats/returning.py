"""The ways back to a seat that this browser does not know, as happens when the server's address changes."""

from functools import partial
from urllib.parse import parse_qsl

import streamlit as st

from rules.core.phrase import msg
from rules.core.refusal import bad_link
from tablee.campaign.lobby import INVITATION, SEAT_LINK
from tablee.server.seat_requests import SEAT_REQUESTS, SeatRequest
from tablee.server.startup import gate
from tablee.store.campaigns import SeatKey
from tablee.store.gm_seats import gm_seats
from tablee.ui.session.browser import lobby, switch_seat, visitor_network
from tablee.ui.session.host import is_host, require_host
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import hint, show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import tap_button, value_of
from tablee.ui.widgets.controls import drawer, pick_from_list, row, unique_labels
from tablee.ui.widgets.scoped import box

POLL_SECONDS = 1.5
MOST_BUTTONS = 6

_ASKED = "seat-asked"


def spaced(code: str) -> str:
    return f"{code[:3]}\N{NO-BREAK SPACE}{code[3:]}"


def awaits_gm(invitation: str) -> bool:
    """Draws this browser's request, if it has one at this table."""
    campaign = lobby().invitation(invitation).key.campaign
    request = SEAT_REQUESTS.made_by(gate(), lobby(), campaign)
    asked = ui_state.get(_ASKED)
    if asked and (key := lobby().holding(asked)):
        switch_seat(key)
        st.rerun()
    with box():
        if request:
            ui_state[_ASKED] = request.key.seat
            _request(request, lobby().names_at(invitation)[request.key.seat])
        elif asked:
            show(tag("p.warning", t("returning.not_accepted"), role="alert"))
    return request is not None


def _request(request: SeatRequest, name: str) -> None:
    def withdraw(_: str) -> None:
        SEAT_REQUESTS.withdraw(gate(), lobby(), request.key.campaign)
        ui_state.pop(_ASKED, None)

    show(
        tag(
            "div.seat-request",
            tag("p", msg("returning.waiting", name=name)),
            tag("p.code", spaced(request.code)),
            tag("p.hint", t("returning.tell_code")),
            role="status",
        )
    )
    tap_button(t("button.cancel"), withdraw, key="withdraw-request", width="stretch")
    old_link_drawer()
    _poll(request)


@st.fragment(run_every=POLL_SECONDS)
def _poll(request: SeatRequest) -> None:
    """A browser with no seat has no live socket."""
    if SEAT_REQUESTS.made_by(gate(), lobby(), request.key.campaign) != request:
        st.rerun()


def seat_request_drawer(invitation: str) -> None:
    """It shows the names alone, which anyone who joins with the invitation would see."""

    def ask(seat: str, _command_id: str) -> None:
        gate().limits.joins.spend(visitor_network())
        key = SeatKey(lobby().invitation(invitation).key.campaign, seat)
        if is_host() and key in (one.key for one in gm_seats(gate().store.database)):
            _take_gm_seat(key)
        else:
            SEAT_REQUESTS.ask(gate(), lobby(), invitation, seat)

    with drawer(t("returning.title"), key="have-seat", icon="event_seat") as is_open:
        if is_open:
            hint(t("returning.how"))
            with row():
                for seat, name in lobby().names_at(invitation).items():
                    tap_button(plain_label(name), partial(ask, seat), key=f"ask-{seat}")


def ways_back() -> None:
    """For the welcome page."""
    with box():
        if is_host():
            _host_drawer()
        else:
            old_link_drawer()


def _host_drawer() -> None:
    seats = {
        one.key: msg("nav.seat", campaign=one.campaign, name=one.name, role=msg("seat.gm"))
        for one in gm_seats(gate().store.database)
    }
    if not seats.keys() - {one.key for one in lobby().seats()}:
        return
    with drawer(t("returning.host"), key="host-seats", icon="history") as is_open:
        if is_open and len(seats) > MOST_BUTTONS:
            chosen = pick_from_list(t("returning.campaign"), seats, key="host-seat")
            tap_button(t("returning.open"), lambda _: _take_gm_seat(chosen), key="take-gm-seat")
        elif is_open:
            for key, label in unique_labels(seats).items():
                take = partial(_take_gm_seat, key)
                tap_button(plain_label(label), take, key=f"take-{key.seat}", width="stretch", wrap=True)


def _take_gm_seat(key: SeatKey, _command_id: str = "") -> None:
    require_host()
    lobby().take_gm_seat(key)
    switch_seat(key)


def old_link_drawer() -> None:
    with drawer(t("returning.old_link"), key="old-link-drawer", icon="link") as is_open:
        if is_open:
            hint(t("returning.old_link_how"))
            with scoped.form("old-link-form", border=False):
                scoped.text_input(t("returning.link"), key="old-link", autocomplete="off")
                tap_button(t("returning.open"), _follow_old_link, key="follow-old-link", submits=True)


def _follow_old_link(_command_id: str) -> None:
    """Only the link's token matters, and not the address before it."""
    query = dict(parse_qsl(value_of("old-link").strip().partition("?")[2]))
    if SEAT_LINK in query:
        lobby().seat_link(query[SEAT_LINK])
    elif INVITATION in query:
        lobby().invitation(query[INVITATION])
    else:
        raise bad_link()
    switch_seat(None)
    st.query_params.from_dict({name: query[name] for name in (SEAT_LINK, INVITATION) if name in query})
