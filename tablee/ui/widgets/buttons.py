"""Buttons that send commands. They write in callbacks: `if scoped.button():` loses taps to live updates."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

from pydantic import ValidationError

from rules.core.refusal import Refusal
from rules.engine.action import Action
from tablee.campaign.commands.unit_of_work import Command
from tablee.records.ids import new_id
from tablee.ui.session.screen import NOTICE
from tablee.ui.session.state import tab_state, ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.early_taps import with_current_values

DOUBLE_TAP = 0.5
"""A second tap within this many seconds of a successful one is ignored."""

_LAST_TAP = "last-tap"

AnyCommand = Command | Action


class CommandTarget(Protocol):
    """A seat's client, or a draft that takes the same edits."""

    def do(self, request: AnyCommand, command_id: str = "") -> None: ...


class _Ticket(NamedTuple):
    command_id: str
    last_id: str = ""


@contextmanager
def showing_refusals() -> Iterator[None]:
    """A refusal becomes the notice at the foot of the screen, and whatever was typed stays."""
    tab_state[NOTICE] = None
    try:
        yield
    except Refusal as refusal:
        tab_state[NOTICE] = refusal
    except ValidationError as error:
        tab_state[NOTICE] = Refusal.of(error)


def tap_button(
    label: str, work: Callable[[str], None], *, key: str, submits: bool = False, **style: Any
) -> None:
    """`work` gets a command id. The id is in the widget's key, so a tap on an outdated screen is ignored."""
    slot = f"ticket-{key}"
    if slot not in ui_state:
        ui_state[slot] = _Ticket(new_id())
    ticket: _Ticket = ui_state[slot]

    def tap() -> None:
        # By label too: after a redraw, the next question's button may be under the finger.
        tapped = {f"key {key}", f"label {label}"}
        last, at = tab_state.get(_LAST_TAP, (set(), 0))
        if not tapped & last or time.monotonic() - at > DOUBLE_TAP:
            with showing_refusals():
                work(ticket.command_id)
                ui_state[slot] = _Ticket(new_id(), ticket.command_id)
                tab_state[_LAST_TAP] = tapped, time.monotonic()

    draw = scoped.form_submit_button if submits else scoped.button
    button = f"{key}-{ticket.command_id}"
    draw(label, key=button, on_click=with_current_values(button, tap), **style)


def command_button(
    client: CommandTarget,
    label: str,
    command: AnyCommand | Callable[[], AnyCommand],
    *,
    key: str,
    then: Callable[[], object] | None = None,
    **style: Any,
) -> None:
    """Give `command` as a function when it is made from what is typed. `then` runs once it has worked."""

    def work(command_id: str) -> None:
        client.do(command() if callable(command) else command, command_id)
        if then:
            then()

    tap_button(label, work, key=key, **style)


def last_command(key: str) -> str:
    """The id of the journal entry that this button last created."""
    ticket = ui_state.get(f"ticket-{key}")
    return ticket.last_id if ticket else ""


def value_of(key: str) -> Any:
    return ui_state[key]


def uploaded(key: str) -> bytes:
    if (file := value_of(key)) is None:
        raise Refusal("no_file", "Choose a file first.")
    return bytes(file.getvalue())


def state_setter(**values: object) -> Callable[[], None]:
    return lambda: ui_state.update(values)
