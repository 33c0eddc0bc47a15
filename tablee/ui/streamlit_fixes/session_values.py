"""Reads the values of another session, and puts them in this one. Streamlit offers neither."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from streamlit import runtime
from streamlit.runtime.state import SessionState
from streamlit.runtime.state.common import is_element_id
from streamlit.runtime.state.session_state import STREAMLIT_INTERNAL_KEY_PREFIX

from tablee.ui.streamlit_fixes.script_run import run_context

_NOT_INPUTS = "trigger", "json", "file_uploader", "chat_input"
"""Words in the value types of buttons, components and uploads, which only a browser may set."""


class SessionValues:
    """Those of the session that is running when this is made. Any thread may read them later."""

    def __init__(self) -> None:
        context = run_context()
        self._id = context.session_id
        self._state: SessionState = context.session_state._state

    @property
    def is_connected(self) -> bool:
        return runtime.exists() and runtime.get_instance().is_active_session(self._id)

    def items(self) -> Iterator[tuple[str, object]]:
        state = self._state
        widgets, keys = state._new_widget_state, state._key_id_mapper.id_key_mapping
        names = {*state._old_state, *state._new_session_state, *widgets.states}
        for key in {keys.get(name, name) for name in names}:
            widget = widgets.widget_metadata.get(state._get_widget_id(key))
            # A widget that the browser sent with no value has no value type.
            value_type = (widget and widget.value_type) or ""
            is_input = not any(word in value_type for word in _NOT_INPUTS)
            if is_input and not is_element_id(key) and not key.startswith(STREAMLIT_INTERNAL_KEY_PREFIX):
                with suppress(KeyError):
                    yield key, state[key]


def restore_values(values: Mapping[str, object]) -> None:
    """As if an earlier run had set them: each widget takes its value whenever it is first drawn."""
    state = run_context().session_state._state
    # A tab that wakes sends the values of its old widgets, which it is about to remove. Streamlit would
    # think that it still had them, and leave the new widgets showing their defaults.
    state._new_widget_state.states.clear()
    state._old_state.update(values)
