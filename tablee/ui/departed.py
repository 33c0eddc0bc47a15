"""Streamlit keeps the callback of every widget that a tab ever drew, and ours hold a whole view."""

from collections import deque

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

REDRAWS_KEPT = 20
"""A tap or an edit on a screen that is this many redraws behind is still heard."""

_EVENTS_OF = "$$STREAMLIT_INTERNAL_KEY_{}__events".format
"""A component's events come by a second widget, which Streamlit does not list as drawn."""


def forget_departed_widgets() -> None:
    """For the end of the page's fragment. Streamlit has no public way to do it."""
    context = get_script_run_ctx()
    assert context is not None
    redraws = st.session_state.setdefault("widgets-drawn", deque(maxlen=REDRAWS_KEPT))
    drawn = context.shared.widget_ids_this_run.snapshot()
    redraws.append(drawn.union(map(_EVENTS_OF, drawn)))
    recent = frozenset[str]().union(*redraws)
    known = context.session_state._state._new_widget_state.widget_metadata
    for id_ in known.keys() - recent:
        if known[id_].fragment_id:
            del known[id_]
