"""What this tab may do with the server itself: start campaigns, share it, or take a GM's seat back."""

import streamlit as st

from rules.core.refusal import not_allowed
from tablee.server.host_machine import is_host_machine
from tablee.server.settings import chosen_host_key, is_host_key
from tablee.ui.session.browser import HOST_KEY
from tablee.ui.session.state import tab_state


def listening_on() -> tuple[str, int]:
    return st.get_option("server.address"), st.get_option("server.port")


def on_host_machine() -> bool:
    # Streamlit gives no address for a visitor on loopback.
    return is_host_machine(st.context.headers, st.context.ip_address or "127.0.0.1", *listening_on())


def is_host() -> bool:
    """The key alone is not enough, since a club's GMs share it. A chosen key is needed as well."""
    return on_host_machine() and (not chosen_host_key() or is_host_key(tab_state.get(HOST_KEY, "")))


def require_host() -> None:
    if not is_host():
        raise not_allowed()
