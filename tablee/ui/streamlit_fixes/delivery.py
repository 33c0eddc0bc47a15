"""Replacements for the methods of `AppSession` that carry a run's messages to the browser."""

import asyncio
from collections import deque
from functools import partial
from typing import Any

from streamlit import runtime
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import RerunData
from streamlit.runtime.scriptrunner import ScriptRunnerEvent as Event
from streamlit.runtime.session_manager import SessionClientDisconnectedError

from tablee.ui.streamlit_fixes.batched_redraws import LONGEST_HOLD

AT_ONCE = 100
"""Messages handed to a socket in one go. Streamlit closes one that has 500 waiting."""

_HELD = Event.SCRIPT_STARTED, Event.ENQUEUE_FORWARD_MSG, Event.SCRIPT_STOPPED_FOR_RERUN
_RESTART = [Event.SCRIPT_STARTED, Event.SCRIPT_STOPPED_FOR_RERUN, Event.SCRIPT_STARTED]
_create_runner = AppSession._create_scriptrunner


def _held_events(session: AppSession) -> deque[tuple[Any, Event, dict[str, Any]]]:
    held: deque[tuple[Any, Event, dict[str, Any]]] = vars(session).setdefault("_held_events", deque())
    return held


def batch_events(session: AppSession, sender: Any, event: Event, **details: Any) -> None:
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
    if [kind for runner, kind, _ in events[:3] if runner is events[0][0]] == _RESTART:
        del events[:2]
    for runner, kind, arguments in events:
        session._handle_scriptrunner_event_on_event_loop(runner, kind, **arguments)


def flush_then_create_runner(session: AppSession, request: RerunData) -> None:
    """Streamlit ignores the events of a runner once it is replaced, and a panel's run redraws no others."""
    if request.fragment_id:
        _flush_events(session)
    _create_runner(session, request)


def clear_for_whole_page(session: AppSession, fragments: list[str] | None = None) -> None:
    """Streamlit would drop a panel's unsent blocks but keep the panels inside them, which blanks the page."""
    session._browser_queue.clear(retain_lifecycle_msgs=True, fragment_ids_this_run=[] if fragments else None)


def enqueue_and_send(session: AppSession, message: ForwardMsg) -> None:
    """Each session sends for itself.

    Streamlit has one loop for them all, which looks at every session, and gives way to any running script
    after each message. On a busy server, a roll would wait there behind the pages of other tables.
    """
    session._browser_queue.enqueue(message)
    if (sending := vars(session).get("_sending")) is None or sending.done():
        vars(session)["_sending"] = session._event_loop.create_task(_send_queue(session))


async def _send_queue(session: AppSession) -> None:
    server = runtime.get_instance()
    while (connection := server._session_mgr.get_active_session_info(session.id)) and (
        messages := session.flush_browser_queue()
    ):
        try:
            for count, message in enumerate(messages, 1):
                server._send_message(connection, message)
                if count % AT_ONCE == 0:
                    await asyncio.sleep(0)
        except SessionClientDisconnectedError:
            server.disconnect_session(session.id, client=connection.client)
