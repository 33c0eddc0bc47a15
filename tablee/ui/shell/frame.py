"""The frame around every page: top bar, menu, pending questions and latest rolls."""

import json
from collections.abc import Callable
from functools import cache

import streamlit as st

from tablee.campaign.seat_client import SeatClient
from tablee.text.translator import Translator
from tablee.ui.panels.campaign.export import backup_warning
from tablee.ui.panels.feed import feed
from tablee.ui.panels.notes.handout import handout_viewer
from tablee.ui.panels.questions import waiting_questions
from tablee.ui.panels.seats.alerts import seat_alerts
from tablee.ui.panels.shared_screen import shared_screen
from tablee.ui.panels.talk import talk_box
from tablee.ui.session.assets import asset, common_style_sheets
from tablee.ui.session.language import t, translator
from tablee.ui.session.markup import heading, hint, show, tag
from tablee.ui.session.navigation import page
from tablee.ui.session.screen import NOTICE, finish_drawing, panel, start_screen
from tablee.ui.session.state import tab_state
from tablee.ui.shell.live_refresh import live_refresh
from tablee.ui.shell.menu import menu, navigation
from tablee.ui.shell.page_look import page_look
from tablee.ui.shell.top_bar import top_bar
from tablee.ui.shell.width_report import width_report
from tablee.ui.streamlit_fixes.elements import style
from tablee.ui.widgets import scoped
from tablee.ui.widgets.controls import PAGE, row
from tablee.ui.widgets.early_taps import run_waiting_tap
from tablee.ui.widgets.pictures import picture_relay
from tablee.ui.widgets.scoped import box

_STREAMLIT_TEXTS = ("offline", "upload", "refused", "unmatched")


def open_page(name: str, body: Callable[[SeatClient | None], None]) -> None:
    """Draws a page that needs no seat. The dock is sent first, since it shows the latest result."""
    style(_styles(translator()))
    if tab_state.get(PAGE) != name:
        tab_state.update({NOTICE: None, PAGE: name})
    run_waiting_tap()
    client = start_screen()
    page_look(client)
    navigation(client, name)
    menu(client)
    with box(key="top"):
        top_bar(client)
    main = box(key=f"page-{name}")
    with box(key="dock", gap=None):
        _notice_and_questions(client)
        _live_feed(client)
        talk_box(client)
    with main:
        _page_body(client, body)
    if client:
        handout_viewer(client)
    picture_relay(client)
    width_report(client)
    _frame_script()
    finish_drawing()


def table_page(name: str, body: Callable[[SeatClient], None], *, gm_only: bool = False) -> None:
    """Draws a page that needs a seat."""

    def guarded(client: SeatClient | None) -> None:
        if client and (client.view.is_gm or not gm_only):
            body(client)
        else:
            heading(t(f"nav.{name}"), 1)
            hint(t("frame.gm_only") if client else t("frame.no_seat"))
            st.page_link(page("home"), label=t("frame.go_home"))

    open_page(name, guarded)


@cache
def _styles(words: Translator) -> str:
    """The variables hold the words that replace Streamlit's English ones."""
    texts = {name: json.dumps(words(f"stand_in.{name}"), ensure_ascii=False) for name in _STREAMLIT_TEXTS}
    variables = "".join(f"--{name}: {text};" for name, text in texts.items())
    return f"{''.join(map(asset, common_style_sheets()))} body {{{variables}}}"


@panel
def _page_body(client: SeatClient | None, body: Callable[[SeatClient | None], None]) -> None:
    backup_warning(client)
    if client and client.view.is_display:
        shared_screen(client)
    else:
        body(client)


@panel
def _notice_and_questions(client: SeatClient | None) -> None:
    with row("notice"):
        if refusal := tab_state.get(NOTICE):
            show(tag("p", translator().refusal(refusal, client.view.game.id if client else ""), role="alert"))
            scoped.button(
                t("button.dismiss"),
                key="iconic-dismiss",
                icon=":material/close:",
                type="tertiary",
                on_click=lambda: tab_state.update({NOTICE: None}),
            )
    if client and not client.view.is_display:
        waiting_questions(client)
        seat_alerts(client)


@panel
def _live_feed(client: SeatClient | None) -> None:
    """Most changes reach the feed alone. With the refresh inside it, they take one script run and not two."""
    if client and not client.view.is_display:
        feed(client)
    live_refresh(client)


# A restarted server knows no fragment and drops every tap, unless the browser asks for the whole page
# on reconnecting, which it does only if something is on a timer.
@st.fragment(run_every=24 * 3600)
def _frame_script() -> None:
    scoped.component("frame", js=asset("keyboard.js") + asset("frame.js"))(key="frame")
