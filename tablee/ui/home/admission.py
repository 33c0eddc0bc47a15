"""Who may start a campaign here, and how often."""

import streamlit as st

from rules.refusal import Refusal
from tablee.campaign.host import gate
from tablee.campaign.site import may_start
from tablee.ui.commands import tap_button, typed
from tablee.ui.language import t
from tablee.ui.markup import heading, hint
from tablee.ui.session import HOST_KEY, visitor


def is_admitted(*, demo: bool = False) -> bool:
    return may_start(st.session_state.get(HOST_KEY, ""), demo=demo)


def admit(*, demo: bool = False) -> None:
    """To be called before each new campaign, be it founded, imported or a demo."""
    if not is_admitted(demo=demo):
        raise _wrong_key()
    gate().limits.starts.spend(visitor())
    gate().limits.all_starts.spend("")


def key_form() -> None:
    with st.form("host-key-form"):
        heading(t("welcome.start"))
        hint(t("hosting.key_how"))
        st.text_input(t("hosting.key"), key="typed-key", type="password", autocomplete="current-password")
        tap_button(t("hosting.unlock"), lambda _: _try_key(), key="unlock", submits=True, width="stretch")


def _try_key() -> None:
    gate().limits.keys.spend(visitor())
    if not may_start(typed("typed-key")):
        raise _wrong_key()
    st.session_state[HOST_KEY] = typed("typed-key")


def _wrong_key() -> Refusal:
    return Refusal("wrong_host_key", "That is not the host key. Ask whoever runs this server.")
