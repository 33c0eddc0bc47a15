"""Patches that remove work which Streamlit repeats at every script run. None changes what a page shows."""

import gc
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any

from streamlit.cursor import Cursor
from streamlit.delta_generator import DeltaGenerator
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session, fragment
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import RerunData
from streamlit.runtime.scriptrunner import ScriptRunnerEvent as Event
from streamlit.runtime.state import SafeSessionState, SessionState

from tablee.ui.streamlit_fixes.batched_redraws import LONGEST_HOLD

_HELD = Event.SCRIPT_STARTED, Event.ENQUEUE_FORWARD_MSG, Event.SCRIPT_STOPPED_FOR_RERUN
_populate_theme = app_session._populate_theme_msg
_create_runner = AppSession._create_scriptrunner


def install_speedups() -> None:
    patches: list[tuple[object, str, object]] = [
        (AppSession, "_on_scriptrunner_event", _batch_events),
        (AppSession, "_create_scriptrunner", _flush_then_create_runner),
        (AppSession, "_clear_queue", _clear_for_whole_page),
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
    gc.set_threshold(20_000)


def _held_events(session: AppSession) -> deque[tuple[Any, Event, dict[str, Any]]]:
    held: deque[tuple[Any, Event, dict[str, Any]]] = vars(session).setdefault("_held_events", deque())
    return held


def _batch_events(session: AppSession, sender: Any, event: Event, **details: Any) -> None:
    """Wakes the server's event loop once for a whole run, where Streamlit wakes it for each element."""

    def flush_in_time() -> None:
        session._event_loop.call_later(LONGEST_HOLD, _flush_events, session)

    (held := _held_events(session)).append((sender, event, details))
    if event not in _HELD or len(held) == 1:
        session._call_soon_on_event_loop(flush_in_time if event in _HELD else partial(_flush_events, session))


def _flush_events(session: AppSession) -> None:
    held = _held_events(session)
    events = [held.popleft() for _ in range(len(held))]
    # A callback that asks for other panels ends its own run before anything is drawn.
    if [kind for _, kind, _ in events[:3]] == [_HELD[0], _HELD[2], _HELD[0]]:
        del events[:2]
    for runner, kind, arguments in events:
        session._handle_scriptrunner_event_on_event_loop(runner, kind, **arguments)


def _flush_then_create_runner(session: AppSession, request: RerunData) -> None:
    """Streamlit ignores the events of a runner once it is replaced, and a panel's run redraws no others."""
    if request.fragment_id:
        _flush_events(session)
    _create_runner(session, request)


def _clear_for_whole_page(session: AppSession, fragments: list[str] | None = None) -> None:
    """Streamlit would drop a panel's unsent blocks but keep the panels inside them, which blanks the page."""
    session._browser_queue.clear(retain_lifecycle_msgs=True, fragment_ids_this_run=[] if fragments else None)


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
