"""Holding a run's events back loses none of them."""

import asyncio
from unittest.mock import MagicMock

import pytest
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.script_data import ScriptData
from streamlit.runtime.scriptrunner.script_cache import ScriptCache

from tablee.ui.streamlit_fixes.speedups import install_speedups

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
def deltas(tmp_path, monkeypatch):
    """What is sent when a panel is asked for just as its page ends."""
    (script := tmp_path / "page.py").write_text(PAGE)
    monkeypatch.setattr(Runtime, "_instance", MagicMock())
    install_speedups()

    async def sent():
        session = AppSession(ScriptData(str(script)), MagicMock(), ScriptCache(), None, {})
        # Waiting for the script's thread keeps the loop busy, as a request that came first would.
        session.request_rerun(None)
        session._scriptrunner._script_thread.join()
        outer, _ = session._fragment_storage._fragments
        session.request_rerun(ClientState(fragment_id=outer))
        session._scriptrunner._script_thread.join()
        await asyncio.sleep(0)
        messages = session.flush_browser_queue()
        session.shutdown()
        return [one for one in messages if one.HasField("delta")]

    return asyncio.run(sent())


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
