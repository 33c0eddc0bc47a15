"""The field in which a list is searched."""

from typing import Any

import streamlit as st


def search_field(label: str, *, key: str, **look: Any) -> str:
    look |= {"icon": ":material/search:", "label_visibility": "collapsed", "persist_state": "session"}
    text: str = st.text_input(label, key=key, placeholder=label, **look)
    return text.strip()
