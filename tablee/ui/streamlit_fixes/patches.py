"""Installs our patches of Streamlit. Those written here remove work that it repeats at every script run."""

import gc
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from streamlit.cursor import Cursor
from streamlit.delta_generator import DeltaGenerator
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session, fragment
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunner
from streamlit.runtime.state import SafeSessionState, SessionState

from tablee.ui.streamlit_fixes import delivery
from tablee.ui.streamlit_fixes.page_changes import run_whole_page_if_new

_populate_theme = app_session._populate_theme_msg


def install_patches() -> None:
    patches: list[tuple[object, str, object]] = [
        (AppSession, "_on_scriptrunner_event", delivery.batch_events),
        (AppSession, "_create_scriptrunner", delivery.flush_then_create_runner),
        (AppSession, "_clear_queue", delivery.clear_for_whole_page),
        (AppSession, "_enqueue_forward_msg", delivery.enqueue_and_send),
        (ScriptRunner, "_run_script", run_whole_page_if_new),
        # This looks through the disk for coding agents to recommend.
        (AppSession, "_compute_skills_nudge_state", lambda _: (False, "")),
        (app_session, "_populate_theme_msg", _copy_theme),
        (SafeSessionState, "filtered_state", property(_LazyState)),
        (SessionState, "_compact_state", _compact_changes),
        (fragment, "deepcopy", _copy_cursors),
    ]
    for owner, name, replacement in patches:
        assert hasattr(owner, name)
        setattr(owner, name, replacement)
    # A run makes many short-lived objects, and what is loaded by now never becomes garbage.
    gc.freeze()
    # A collection stops every table, so the young objects are collected often, and all of them seldom.
    gc.set_threshold(10_000, 1, 100)


def _compact_changes(state: SessionState) -> None:
    """Before each run, Streamlit would read and store again every value of the session, changed or not."""
    for key in {*map(state._get_widget_id, state._new_session_state), *state._new_widget_state}:
        with suppress(KeyError):
            state._old_state[key] = state[key]
    state._new_session_state.clear()
    state._new_widget_state.clear()


def _copy_cursors(value: Any) -> Any:
    """Each fragment saves where it is on the page. A general deep copy of that costs more than a widget."""
    match value:
        case dict():
            return {key: _copy_cursors(item) for key, item in value.items()}
        case tuple():
            return tuple(map(_copy_cursors, value))
        case DeltaGenerator() | Cursor():
            copy = object.__new__(type(value))
            vars(copy).update(vars(value))
            if isinstance(copy, DeltaGenerator):
                copy._provided_cursor = _copy_cursors(copy._provided_cursor)
            return copy
    return value


@cache
def _theme(*section: str) -> CustomThemeConfig:
    _populate_theme(theme := CustomThemeConfig(), *section)
    return theme


def _copy_theme(message: CustomThemeConfig, *section: str) -> None:
    if _theme(*section).ByteSize():
        message.MergeFrom(_theme(*section))


_filter_state: Callable[[SafeSessionState], dict[str, Any]] = vars(SafeSessionState)["filtered_state"].fget


class _LazyState(Mapping[str, Any]):
    """Each text field, number field and list would copy the whole session state to read one key."""

    def __init__(self, state: SafeSessionState) -> None:
        self._state = state

    def __getitem__(self, key: str) -> Any:
        return self._state[key]

    def __iter__(self) -> Iterator[str]:
        return iter(_filter_state(self._state))

    def __len__(self) -> int:
        return len(_filter_state(self._state))
