"""The invitation, the seats, and the links that give a seat back."""

from functools import lru_cache
from urllib.parse import urlencode, urljoin, urlsplit

import segno
import streamlit as st

from rules.phrase import say
from tablee.campaign.door import INVITATION, SEAT_LINK
from tablee.campaign.seated import Seated
from tablee.campaign.seating import IssueSeatLink, RemoveSeat, ReplaceInvitation
from tablee.campaign.view import SeatView
from tablee.records.ids import new_token
from tablee.ui.commands import command_button, tap_button
from tablee.ui.controls import pick, row
from tablee.ui.language import literal, t
from tablee.ui.markup import hint, show, tag

_THIS_MACHINE = ("localhost", "127.0.0.1", "0.0.0.0", "::1")


def address(path: str) -> str:
    """From the address at which this browser reached the app."""
    return urljoin(st.context.url or "http://localhost/", path)


@lru_cache(maxsize=32)
def _qr_code(link: str) -> str:
    return segno.make(link).svg_data_uri(scale=6, border=3, light="#fff", omitsize=True)


def _link(name: str, token: str) -> None:
    link = address(f"./?{urlencode({name: token})}")
    show(tag("img.qr", src=_qr_code(link), alt=t("campaign.qr")))
    st.code(link, language=None, wrap_lines=True)
    if urlsplit(link).hostname in _THIS_MACHINE:
        hint(t("campaign.local_only"))


def invitation(seat: Seated) -> None:
    hint(t("campaign.invite_how"))
    _link(INVITATION, seat.view.invitation or "")


def replace_invitation(seat: Seated) -> None:
    command_button(
        seat,
        t("campaign.replace_invitation"),
        ReplaceInvitation(),
        key="replace",
        icon=":material/autorenew:",
    )


def seat_tools(seat: Seated) -> None:
    seats = {one.id: one for one in seat.view.seats}
    chosen = seats[
        pick(t("campaign.tab.seats"), {one.id: one.name for one in seats.values()}, key="seat-chosen")
    ]
    hint(t("campaign.recovery_how") if chosen.is_gm else t("campaign.seat_link_how"))
    with row():
        label = t("campaign.recovery") if chosen.is_gm else t("campaign.seat_link")
        tap_button(
            label, lambda id_: _issue(seat, chosen, id_), key=f"link-{chosen.id}", icon=":material/link:"
        )
        if chosen.id != seat.view.me.id:
            with st.popover(
                t("campaign.remove_seat"), icon=":material/person_remove:", key=f"removing-{chosen.id}"
            ):
                confirm = literal(say("campaign.remove_seat_sure", name=chosen.name))
                command_button(
                    seat, confirm, RemoveSeat(seat=chosen.id), key=f"unseat-{chosen.id}", type="primary"
                )
    if token := st.session_state.get(f"issued-{chosen.id}"):
        _link(SEAT_LINK, token)


def _issue(seat: Seated, chosen: SeatView, command_id: str) -> None:
    token = new_token()
    seat.do(IssueSeatLink(seat=chosen.id, token=token), command_id)
    st.session_state[f"issued-{chosen.id}"] = token
