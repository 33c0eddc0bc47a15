"""The welcome page, for a visitor with no seat: create a campaign, try a demo or follow a link."""

from collections.abc import Callable

import streamlit as st

from rules.core.phrase import msg
from rules.core.refusal import Refusal
from tablee.campaign.demo import create_demo
from tablee.campaign.lobby import INVITATION, SEAT_LINK, SeatSummary
from tablee.campaign.seat_client import SeatClient
from tablee.server.startup import gate
from tablee.ui.pages.home.host_key import admit, is_admitted, key_form
from tablee.ui.panels.campaign.bin import deleted_campaigns
from tablee.ui.panels.campaign.export import import_drawer
from tablee.ui.panels.game_ui import Beginning, ui_of
from tablee.ui.panels.seats.returning import awaits_gm, seat_request_drawer, ways_back
from tablee.ui.panels.seats.switching import browser_seats, other_seats
from tablee.ui.session.browser import cookies_are_filtered, lobby, switch_seat, visitor_network
from tablee.ui.session.game_look import apply_look
from tablee.ui.session.language import plain_label, t, translator
from tablee.ui.session.markup import heading, hint, show, show_refusal, tag
from tablee.ui.session.navigation import page
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import tap_button, value_of
from tablee.ui.widgets.game_picker import pick_game
from tablee.ui.widgets.scoped import box


def welcome() -> None:
    show(tag("div.hero", tag("h1", t("welcome.title")), tag("p", t("welcome.pitch"))))
    with box():
        if browser_seats():
            heading(t("welcome.resume"))
            other_seats(None)
    deleted_campaigns()
    ways_back()
    with box(gap=None):
        system = pick_game(key="system")
        apply_look(system)
    with box():
        start = ui_of(system).beginning(system, with_file=True)
    with box():
        if start.has_demo and is_admitted(demo=True):
            tap_button(
                t("welcome.demo"),
                lambda _: _try_demo(start.content),
                key="demo",
                icon=":material/play_arrow:",
                width="stretch",
            )
    with box():
        if is_admitted():
            _creation_form(start)
            import_drawer(admit)
        else:
            key_form()
    st.page_link(page("odds"), label=t("welcome.odds"))
    hint(t("welcome.players"))


def _submit_button(name: str, work: Callable[[str], None]) -> None:
    tap_button(t(f"welcome.{name}"), work, key=name, submits=True, type="primary", width="stretch")


def _creation_form(start: Beginning) -> None:
    with scoped.form("found"):
        heading(t("welcome.start"))
        scoped.text_input(
            t("welcome.campaign_name"), key="campaign-name", placeholder=t("welcome.campaign_example")
        )
        scoped.text_input(t("welcome.your_name"), key="gm-name", autocomplete="nickname")
        _submit_button("found", lambda _: _create_campaign(start))


def _create_campaign(start: Beginning) -> None:
    if start.obstacle:
        raise start.obstacle
    admit()
    name, gm = value_of("campaign-name"), value_of("gm-name")
    switch_seat(lobby().create_campaign(name, start.content, gm, source=start.source))


def _try_demo(system: str) -> None:
    """The visitor gets both seats, and starts in the player's."""
    admit(demo=True)
    demo = create_demo(gate(), system, translator())
    lobby().take_seat(demo.gm)
    switch_seat(lobby().take_seat(demo.player))


def follow_link(client: SeatClient | None) -> bool:
    """Returns False if the link is refused and the visitor has a seat, whose home page should be drawn."""
    try:
        if SEAT_LINK in st.query_params:
            _seat_link(st.query_params[SEAT_LINK])
        else:
            _invitation(st.query_params[INVITATION])
    except Refusal as refusal:
        if client is None:
            show_refusal(refusal)
            scoped.button(t("frame.go_home"), on_click=st.query_params.clear)
            return True
        still_seated = msg("welcome.still_seated", name=client.view.me.name, campaign=client.view.name)
        message = still_seated if refusal.code == "bad_link" else translator().refusal(refusal)
        show(tag("p.warning", message, role="status"))
        return False
    return True


def _campaign_header(seat: SeatSummary) -> None:
    game = tag("p", seat.game_name)
    apply_look(seat.system)
    show(tag("div.hero", tag("span.emblem"), tag("p", t("welcome.invited")), tag("h1", seat.campaign), game))


def _invitation(token: str) -> None:
    seat = lobby().invitation(token)
    held = [one for one in lobby().seats() if one.key.campaign == seat.key.campaign]
    if held and not seat.demo:
        lobby().switch_to(held[0].key)
        switch_seat(held[0].key)
        st.rerun()
    _campaign_header(seat)
    if awaits_gm(token):
        return
    with scoped.form("join"):
        scoped.text_input(t("welcome.your_name"), key="player-name", autocomplete="nickname")
        _submit_button("join", lambda _: _join(token))
    seat_request_drawer(token)
    hint(t("hosting.no_account") if cookies_are_filtered() else t("welcome.no_account"))


def _join(token: str) -> None:
    gate().limits.joins.spend(visitor_network())
    switch_seat(lobby().join(token, value_of("player-name")))


def _seat_link(token: str) -> None:
    """A single-use link waits for a tap, so that a chat app's link preview cannot use it up."""
    seat = lobby().seat_link(token)
    if seat.link_lasts:
        _take_seat(token)
        st.rerun()
    _campaign_header(seat)
    label = plain_label(msg("welcome.take_seat", name=seat.seat))
    tap_button(label, lambda _: _take_seat(token), key="take-seat", type="primary", width="stretch")
    hint(t("welcome.moves_seat"))


def _take_seat(token: str) -> None:
    gate().limits.joins.spend(visitor_network())
    switch_seat(lobby().take_seat(token))
