"""The host key and the rate limits that control who may create a campaign."""

import streamlit as st

from rules.core.refusal import Refusal
from tablee.server.host_machine import may_be_from_tunnel
from tablee.server.settings import HOST_LINK, chosen_host_key, is_host_key, may_start
from tablee.server.startup import gate
from tablee.ui.session.browser import HOST_KEY, switch_seat, visitor_network
from tablee.ui.session.host import on_host_machine as _on_host_machine
from tablee.ui.session.language import t
from tablee.ui.session.markup import heading, hint
from tablee.ui.session.state import tab_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import showing_refusals, tap_button, value_of
from tablee.ui.widgets.controls import PAGE


def is_admitted(*, demo: bool = False) -> bool:
    return may_start(
        tab_state.get(HOST_KEY, ""),
        demo=demo,
        on_host_machine=_on_host_machine(),
        by_tunnel=may_be_from_tunnel(st.context.headers),
    )


def admit(*, demo: bool = False) -> None:
    """Call it before creating any campaign, imported ones and demos included. It may refuse."""
    if not is_admitted(demo=demo):
        raise _wrong_key()
    gate().limits.starts.spend(visitor_network())
    gate().limits.all_starts.spend("")


def key_form() -> None:
    with scoped.form("host-key-form"):
        heading(t("welcome.start"))
        hint(t("hosting.key_how"))
        scoped.text_input(t("hosting.key"), key="typed-key", type="password", autocomplete="current-password")
        tap_button(
            t("hosting.unlock"),
            lambda _: _try_key(value_of("typed-key")),
            key="unlock",
            submits=True,
            width="stretch",
        )
        if not chosen_host_key():
            hint(t("hosting.key_where"))


def follow_host_link() -> None:
    """Takes the host key from the link that the server prints, and removes it from the address bar."""
    if (key := st.query_params.get(HOST_LINK)) is not None:
        switch_seat(None)
        # Otherwise opening the page would clear the "wrong key" notice.
        tab_state[PAGE] = "home"
        with showing_refusals():
            _try_key(key)


def _try_key(key: str) -> None:
    gate().limits.keys.spend(visitor_network())
    if not is_host_key(key):
        raise _wrong_key()
    tab_state[HOST_KEY] = key


def _wrong_key() -> Refusal:
    return Refusal("wrong_host_key", "That is not the host key. Ask whoever runs this server.")
