"""A file for the person at this screen. It comes by the page's own connection, and so has no address."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

import streamlit as st

from tablee.ui.commands import tap_button
from tablee.ui.markup import asset

_READY = "file-ready"


def save_button(label: str, name: str, content: Callable[[], bytes], *, key: str, **look: Any) -> None:
    """`content` is called on a tap, and may refuse."""

    def make(id_: str) -> None:
        st.session_state[_READY] = {"id": id_, "name": name, "base64": b64encode(content()).decode()}

    tap_button(label, make, key=key, icon=":material/download:", **look)


def deliver_file() -> None:
    with st.container():
        if file := st.session_state.get(_READY):
            component = st.components.v2.component("saving", js=asset("saving.js"))
            component(key="saving", data=file, on_saved_change=lambda: st.session_state.pop(_READY, None))
