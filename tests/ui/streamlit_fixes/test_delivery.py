"""A run's messages all reach the browser, in an order that it can draw."""

import asyncio
from unittest.mock import AsyncMock, MagicMock

import pytest
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.script_data import ScriptData
from streamlit.runtime.scriptrunner.script_cache import ScriptCache
from streamlit.web.server.starlette.starlette_server_config import WEBSOCKET_MAX_SEND_QUEUE_SIZE
from streamlit.web.server.starlette.starlette_websocket import StarletteSessionClient

from tablee.ui.streamlit_fixes.patches import install_patches
from tests.coroutines import awaited

PAGE = """
import streamlit as st

@st.fragment
def panel():
    with st.container():
        st.text("the panel")
        st.fragment(lambda: st.text("the inner panel"))()

st.text("the page")
panel()
"""


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(Runtime, "_instance", stand_in := MagicMock())
    install_patches()
    return stand_in


def session_of(tmp_path, page):
    (script := tmp_path / "page.py").write_text(page)
    return AppSession(ScriptData(str(script)), MagicMock(), ScriptCache(), None, {})


def run_script(session, request=None):
    """Waiting for the script's thread keeps the loop busy, as a request that came first would."""
    session.request_rerun(request)
    session._scriptrunner._script_thread.join()


async def finish(session):
    await asyncio.sleep(0)
    await session._sending
    session.shutdown()


@pytest.fixture
def deltas(tmp_path, server):
    """What is sent when a panel is asked for just as its page ends."""

    async def play():
        run_script(session := session_of(tmp_path, PAGE))
        outer, _ = session._fragment_storage._fragments
        run_script(session, ClientState(fragment_id=outer))
        await finish(session)

    awaited(play())
    return [call.args[1] for call in server._send_message.call_args_list if call.args[1].HasField("delta")]


def test_a_page_is_sent_when_a_panel_is_asked_for_just_as_it_ends(deltas):
    assert {one.delta.new_element.text.body for one in deltas} >= {"the page", "the panel", "the inner panel"}


def test_nothing_is_sent_before_the_block_that_holds_it(deltas):
    """The browser would show a blank page."""
    blocks = {(0,)}
    for one in deltas:
        path = tuple(one.metadata.delta_path)
        assert path[:-1] in blocks
        if one.delta.HasField("add_block"):
            blocks.add(path)


def test_a_long_page_reaches_the_socket_whole_and_in_order(tmp_path, server):
    socket, lines = AsyncMock(headers={}, cookies={}), 3 * WEBSOCKET_MAX_SEND_QUEUE_SIZE

    async def play():
        client = StarletteSessionClient(socket)
        server._send_message = lambda _, message: client.write_forward_msg(message)
        run_script(
            session := session_of(tmp_path, f"import streamlit as st\nfor n in range({lines}): st.text(n)")
        )
        await finish(session)
        await asyncio.sleep(0)

    awaited(play())
    sent = (ForwardMsg.FromString(call.args[0]) for call in socket.send_bytes.call_args_list)
    assert [int(one.delta.new_element.text.body) for one in sent if one.HasField("delta")] == [*range(lines)]
