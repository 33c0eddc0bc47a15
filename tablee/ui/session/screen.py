"""The panels on this tab's screen, and which of them must be redrawn.

A panel is a function of the client, drawn as a fragment of its own. While it draws, whatever it reads from
the client or from the tab's state is recorded. After a callback, only the panels whose reads would now give
something else are redrawn.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

import streamlit as st

from rules.core.refusal import Refusal
from tablee.campaign.seat_client import SeatClient
from tablee.ui.session.browser import current_client
from tablee.ui.session.language import translator
from tablee.ui.session.markup import show_refusal
from tablee.ui.session.reads import ReadLog
from tablee.ui.streamlit_fixes.script_run import current_fragment, queued_fragments, widgets_drawn
from tablee.ui.streamlit_fixes.widget_cleanup import forget_old_widgets

P = ParamSpec("P")
C = TypeVar("C", bound=SeatClient | None)

NOTICE = "refusal"
"""The key of the refusal that is shown at the foot of the screen."""

_SCREEN = "panels"
_AFTER_DRAWING = "after-drawing"
_scope = ContextVar("scope", default="")
_drawing: ContextVar["_Panel | None"] = ContextVar("drawing", default=None)


@dataclass(eq=False)
class _Panel:
    name: str
    parent: "_Panel | None"
    fragment: str = ""
    reads: ReadLog | None = None
    keys_read: set[str] = field(default_factory=set)
    widgets: frozenset[str] = frozenset()
    is_stale: bool = False

    def is_inside(self, other: "_Panel") -> bool:
        return self.parent is not None and (self.parent is other or self.parent.is_inside(other))


@dataclass
class _Screen:
    client: SeatClient | None
    """All the panels draw from this one, so that they show the campaign at the same instant."""
    language: str
    panels: dict[str, _Panel] = field(default_factory=dict)
    other_widgets: frozenset[str] = frozenset()
    set_by_callbacks: dict[str, object] = field(default_factory=dict)


def _latest_client(known: SeatClient | None = None) -> SeatClient | None:
    try:
        return current_client(known)
    except Refusal as refusal:
        st.session_state[NOTICE] = refusal
        return None


def start_screen() -> SeatClient | None:
    """Call it before drawing a whole page."""
    client = _latest_client()
    st.session_state[_SCREEN] = _Screen(client, translator().language)
    return client


def _screen() -> _Screen:
    """Taking another seat clears the tab's state, and the page must then start again."""
    if (screen := st.session_state.get(_SCREEN)) is None:
        st.rerun()
    return cast(_Screen, screen)


def seat_on_screen() -> str:
    client = _screen().client
    return client.key.seat if client else ""


def panel(draw: Callable[Concatenate[C, P], None]) -> Callable[Concatenate[C, P], None]:
    """Makes a panel. A second copy with the same `key` argument, or with none, gets its own key scope."""

    @wraps(draw)
    def place(client: C, /, *arguments: P.args, **options: P.kwargs) -> None:
        panels, scope = _screen().panels, _scope.get()
        while (name := f"{draw.__module__}.{draw.__name__}{options.get('key', '')}{scope}") in panels:
            scope += "--again"
        placed = panels[name] = _Panel(name, _drawing.get())

        def redraw() -> None:
            with _redrawing(placed, scope) as latest:
                try:
                    draw(cast(C, latest), *arguments, **options)
                except Refusal as refusal:
                    show_refusal(refusal)

        st.fragment(redraw, key=name)()

    return place


@contextmanager
def _redrawing(drawn: _Panel, scope: str) -> Iterator[SeatClient | None]:
    screen, is_outermost, before = _screen(), _drawing.get() is None, widgets_drawn()
    # Rerunning other panels makes Streamlit forget that these values are new, and must go to the browser.
    while screen.set_by_callbacks:
        key, value = screen.set_by_callbacks.popitem()
        st.session_state[key] = value
    for inner in [one for one in screen.panels.values() if one.is_inside(drawn)]:
        del screen.panels[inner.name]
    drawn.fragment, drawn.keys_read = current_fragment(), set()
    drawn.reads = ReadLog(screen.client) if screen.client else None
    # A redraw that Streamlit interrupts leaves the panel stale.
    drawn.is_stale = True
    token = _drawing.set(drawn)
    try:
        with _in_scope(scope):
            yield drawn.reads.client if drawn.reads else None
    finally:
        _drawing.reset(token)
    drawn.is_stale, drawn.widgets = False, widgets_drawn() - before
    if is_outermost and _is_last_to_draw(drawn):
        finish_drawing()


def _is_last_to_draw(drawn: _Panel) -> bool:
    """Streamlit skips a queued panel that is inside another queued one."""
    queued = {one.fragment: one for one in _screen().panels.values() if one.fragment in queued_fragments()}
    in_order = (queued[id_] for id_ in queued_fragments() if id_ in queued)
    return [one for one in in_order if not any(map(one.is_inside, queued.values()))][-1:] == [drawn]


def finish_drawing() -> None:
    """The end of a redraw. Call it after drawing a whole page."""
    screen = _screen()
    in_panels = frozenset[str]().union(*(one.widgets for one in screen.panels.values()))
    if not queued_fragments():
        screen.other_widgets = widgets_drawn() - in_panels
    forget_old_widgets(in_panels | screen.other_widgets)
    for action in st.session_state.pop(_AFTER_DRAWING, ()):
        action()


def after_drawing(action: Callable[[], None]) -> None:
    st.session_state.setdefault(_AFTER_DRAWING, []).append(action)


def redraw_changed_panels() -> None:
    """For the end of a callback. Streamlit by itself redraws only the panel that holds the widget."""
    if not (queued := queued_fragments()):
        return
    screen = _screen()
    was, client = screen.client, _latest_client(screen.client)
    if (client and client.key) != (was and was.key) or translator().language != screen.language:
        st.rerun()
    screen.client = client
    for one in screen.panels.values():
        one.is_stale |= one.fragment in queued or bool(client and one.reads and one.reads.is_outdated(client))
    stale = [one for one in screen.panels.values() if one.is_stale]
    if any(one.fragment not in queued for one in stale):
        st.rerun([one.name for one in stale if not any(map(one.is_inside, stale))])


def note_read(key: str) -> None:
    if drawing := _drawing.get():
        drawing.keys_read.add(key)


def note_change(key: str, *value: object) -> None:
    """With no value, the key has been deleted."""
    if _drawing.get() is None and (screen := st.session_state.get(_SCREEN)):
        for one in screen.panels.values():
            one.is_stale |= key in one.keys_read
        screen.set_by_callbacks.pop(key, None)
        screen.set_by_callbacks.update((key, new) for new in value)


def enclosing_panels() -> list[str]:
    """The names of the panel that is being drawn and of those around it, the innermost first."""
    names, drawing = [], _drawing.get()
    while drawing:
        names.append(drawing.name)
        drawing = drawing.parent
    return names


def current_scope() -> str:
    """The suffix of the keys of whatever is being drawn."""
    return _scope.get()


@contextmanager
def _in_scope(scope: str) -> Iterator[None]:
    token = _scope.set(scope)
    try:
        yield
    finally:
        _scope.reset(token)


@contextmanager
def key_scope(name: str) -> Iterator[None]:
    """What is drawn inside has widgets and typed values of its own, whatever else is on the page."""
    with _in_scope(f"{_scope.get()}--{name}"):
        yield


def as_callback(action: Callable[P, object]) -> Callable[P, None]:
    """Runs later in the present key scope, then redraws its own panel and those that it has changed."""
    scope, owner = _scope.get(), _drawing.get()

    def callback(*arguments: P.args, **options: P.kwargs) -> None:
        with _in_scope(scope):
            action(*arguments, **options)
        if owner:
            owner.is_stale = True
        redraw_changed_panels()

    return callback
