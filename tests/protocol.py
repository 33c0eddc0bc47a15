"""A screen with no browser: it speaks Streamlit's protobufs, and redraws when the live socket says so."""

import json
import threading
from contextlib import ExitStack, suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from google.protobuf.text_format import MessageToString
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tablee.records.ids import new_token
from tablee.server.startup import BROWSER_COOKIE

PATIENCE = 30


class Drawn(NamedTuple):
    run: int
    message: ForwardMsg

    @property
    def kind(self):
        return self.message.delta.new_element.WhichOneof("type")

    @property
    def is_kept(self):
        """As in a browser, which is then sent its hash alone."""
        return self.message.metadata.cacheable

    @property
    def element(self):
        return getattr(self.message.delta.new_element, self.kind)


class Screen:
    """`browser` is its cookie. `received` holds every frame of both sockets, unless `recording` is off."""

    def __init__(self, url, browser=None, locale="fr-FR", headers=None, recording=True, **tls):
        self.url, self.browser, self.received = url, browser or new_token(), []
        self.version = self.heard = -1
        self.seat = ""
        self._headers = {"Cookie": f"{BROWSER_COOKIE}={self.browser}", **(headers or {})}
        self._locale, self._recording, self._tls = locale, recording, tls
        self._page = self._page_hash = self._query = ""
        self._drawn, self._known, self._typed = {}, {}, {}
        self._run, self._busy, self._awaited = 0, False, 0
        self._live = self.live_path = None
        self._changed, self._sockets = threading.Condition(), ExitStack()
        self._stream = self._listen("_stcore/stream", self._on_message, subprotocols=["streamlit"])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._sockets.close()

    def open(self, address):
        """A page, such as `/combat`, or a link. The tab stays the same."""
        with self._changed:
            parts, self._typed = urlsplit(address), {}
            self._page, self._page_hash, self._query = parts.path.strip("/"), "", parts.query
            self._rerun()
        return self.settle()

    def type(self, label, text):
        """It is sent with the next tap."""
        field = self._find(label, "text_input", "text_area").element
        self._typed[field.id] = WidgetState(id=field.id, string_value=text)
        return self

    def enter(self, label, text):
        """Outside a form, where leaving a field redraws the page."""
        with self._changed:
            self.type(label, text)._rerun(self._find(label, "text_input", "text_area"))
        return self.settle()

    def choose(self, label):
        """A pill or a tab."""
        with self._changed:
            groups = self._all("button_group")
            group = next(one for one in groups if label in (it.content for it in one.element.options))
            self._rerun(group, WidgetState(id=group.element.id, string_array_value={"data": [label]}))
        return self.settle()

    def press(self, label):
        """A tap that does not wait for its result."""
        with self._changed:
            button = self._find(label, "button")
            self._rerun(button, WidgetState(id=button.element.id, trigger_value=True))
        return self

    def tap(self, label):
        return self.settle().press(label).settle()

    def comes_to(self, condition):
        """Whether a finished redraw meets the condition before long."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._busy and condition(), PATIENCE)

    def until(self, condition):
        assert self.comes_to(condition), self.text
        return self

    def settle(self):
        return self.until(lambda: self._run >= self._awaited and self.heard <= self.version)

    def sees(self, text):
        return self.until(lambda: text in self.text)

    @property
    def close_code(self):
        return self._stream.close_code

    @property
    def text(self):
        """All that is on screen, markup included."""
        with self._changed:
            drawn = [self._drawn[path] for path in sorted(self._drawn)]
        return "\n".join(MessageToString(one.message.delta, as_utf8=True) for one in drawn)

    def shows(self, text):
        """Quicker than `text`, for what our own HTML says."""
        return any(text in one.element.body for one in self._all("html"))

    def was_sent(self, text):
        return any(text.encode() in frame for frame in self.received)

    def _all(self, *kinds):
        with self._changed:
            return [one for one in self._drawn.values() if one.kind in kinds]

    def _find(self, label, *kinds):
        found = [one for one in self._all(*kinds) if one.element.label == label]
        assert found, f"No {label!r} among {[one.element.label for one in self._all(*kinds)]}"
        return found[0]

    def _listen(self, path, handle, **options):
        address = f"{self.url.replace('http', 'ws', 1)}/{path}"
        options |= {"additional_headers": self._headers, "proxy": None, "max_size": None, **self._tls}
        opening = connect(address, origin=self.url, open_timeout=PATIENCE, ping_interval=None, **options)
        socket = self._sockets.enter_context(opening)

        def read():
            with suppress(ConnectionClosed):
                for frame in socket:
                    with self._changed:
                        if self._recording:
                            self.received.append(frame if isinstance(frame, bytes) else frame.encode())
                        handle(frame)
            with self._changed:
                self._changed.notify_all()

        threading.Thread(target=read, daemon=True).start()
        return socket

    def _rerun(self, source=None, *widgets):
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.page_script_hash, state.query_string = self._page, self._page_hash, self._query
        state.fragment_id = source.message.delta.fragment_id if source else ""
        state.widget_states.widgets.extend([*self._typed.values(), *widgets])
        state.cached_message_hashes.extend(one.message.hash for one in self._drawn.values() if one.is_kept)
        state.context_info.locale, state.context_info.url = self._locale, f"{self.url}/{self._page}"
        self._awaited = self._run + 1
        self._stream.send(message.SerializeToString())

    def _on_message(self, frame):
        message = ForwardMsg.FromString(frame)
        path = tuple(message.metadata.delta_path)
        if message.ref_hash:
            message = self._known[message.ref_hash]
        match message.WhichOneof("type"):
            case "new_session":
                self._run, self._busy = self._run + 1, True
            case "navigation":
                self._page_hash = message.navigation.page_script_hash
                page = next(
                    it for it in message.navigation.app_pages if it.page_script_hash == self._page_hash
                )
                self._page = "" if page.is_default else page.url_pathname
            case "page_info_changed":
                self._query = message.page_info_changed.query_string
            case "delta":
                self._drawn[path] = Drawn(self._run, message)
                if message.metadata.cacheable:
                    self._known[message.hash] = message
            case "script_finished" if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                self._finish(whole=message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY)

    def _finish(self, whole):
        redrawn = {path for path, one in self._drawn.items() if one.run == self._run}
        self._drawn = {
            path: one
            for path, one in self._drawn.items()
            if path in redrawn or not (whole or any(path[:n] in redrawn for n in range(len(path))))
        }
        self._busy = False
        self._remember_seat()
        if refresher := self._refresher():
            data = json.loads(refresher.element.json)
            self.version = data["version"] or 0
            if data["socket"] != self.live_path:
                self._tune_in(data["socket"])
            elif self.heard > self.version and self._run >= self._awaited:
                self._refresh()
        self._changed.notify_all()

    def _component(self, name):
        return next((one for one in self._all("bidi_component") if one.element.component_name == name), None)

    def _refresher(self):
        return self._component("live_refresh")

    def _remember_seat(self):
        if memory := self._component("seat_memory"):
            data = json.loads(memory.element.json)
            self.seat = data["seat"] or self.seat
            if data["question"]:
                answer = {"answer": {"question": data["question"], "seat": self.seat}}
                self._rerun(memory, WidgetState(id=memory.element.id, json_value=json.dumps(answer)))

    def _tune_in(self, path):
        if self._live:
            self._live.close()
        self._live, self.live_path, self.heard = None, path, -1
        with suppress(InvalidStatus):
            self._live = path and self._listen(path, self._on_version)

    def _on_version(self, frame):
        self.heard = int(frame)
        if self.heard > self.version:
            self._refresh()
        self._changed.notify_all()

    def _refresh(self):
        if refresher := self._refresher():
            event = json.dumps([{"event": "refresh", "value": self.heard}])
            trigger = _make_trigger_id(refresher.element.id, "events")
            self._rerun(refresher, WidgetState(id=trigger, json_trigger_value=event))
