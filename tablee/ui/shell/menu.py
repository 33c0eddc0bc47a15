"""The navigation bar, and the menu of languages, seats and secondary pages."""

from contextlib import nullcontext

import streamlit as st

from tablee.campaign.seat_client import SeatClient
from tablee.text.catalogue import LANGUAGE_NAMES
from tablee.ui.panels.seats.switching import other_seats
from tablee.ui.session.browser import is_display_tab, switch_seat
from tablee.ui.session.language import choose_language, t, translator
from tablee.ui.session.navigation import page
from tablee.ui.session.screen import panel
from tablee.ui.session.state import ui_state
from tablee.ui.shell.shortcuts import preferences
from tablee.ui.widgets import scoped
from tablee.ui.widgets.scoped import box

_AT_THE_TABLE = ("home", "characters", "roll", "combat", "explore", "journal")
_OPEN_TO_ALL = ("odds", "rules", "workbench")


def navigation(client: SeatClient | None, current: str) -> None:
    if is_display_tab() or (client and client.view.is_display):
        return
    with box(key="nav", horizontal=True, wrap=False, gap=None):
        for name in _table_pages(client) if client else ("home", *_OPEN_TO_ALL):
            with box(key="nav-current") if name == current else nullcontext():
                st.page_link(
                    page(name),
                    label=t(f"nav.{name}") if client or name != "home" else t("nav.welcome"),
                    width="stretch",
                )


def _table_pages(client: SeatClient) -> list[str]:
    view = client.view
    has_fights = view.game.has_fights(view.settings) or view.fight is not None
    return [name for name in _AT_THE_TABLE if has_fights or name != "combat"]


@panel
def menu(client: SeatClient | None) -> None:
    with box(key="menu"):
        key = f"menu-{client and client.key.seat}"
        popover = scoped.popover(
            t("nav.menu"), icon=":material/menu:", type="tertiary", key=key, on_change="rerun"
        )
    if popover.open:
        with popover:
            _menu_items(client)


def _menu_items(client: SeatClient | None) -> None:
    scoped.pills(
        t("nav.language"),
        list(LANGUAGE_NAMES),
        default=translator().language,
        format_func=LANGUAGE_NAMES.__getitem__,
        required=True,
        key="language-switch",
        on_change=lambda: choose_language(ui_state["language-switch"]),
    )
    if client and not client.view.is_display:
        for name in (*(["campaign"] if client.view.is_gm else []), *_OPEN_TO_ALL):
            st.page_link(page(name))
        other_seats(client)
        preferences()
        scoped.button(
            t("nav.other_campaign"),
            icon=":material/add:",
            type="tertiary",
            on_click=switch_seat,
            args=(None,),
        )
