"""A button that asks for confirmation, for commands that cannot be undone."""

from collections.abc import Callable
from typing import Any

from rules.core.phrase import Text
from tablee.ui.session.language import t
from tablee.ui.session.markup import show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import AnyCommand, CommandTarget, command_button
from tablee.ui.widgets.controls import row


def confirmed_button(
    client: CommandTarget,
    label: str,
    command: AnyCommand | Callable[[], AnyCommand],
    *,
    key: str,
    warning: Text,
    confirm: str,
    then: Callable[[], object] | None = None,
    **style: Any,
) -> None:
    """A tap shows the `warning`. Only a second button, labelled `confirm`, sends the command.

    Put the command's subject in `key`, so that the popover closes if the subject changes.
    """
    counter = f"times-asked-{key}"
    times_asked = ui_state.get(counter, 0)

    def close() -> None:
        """A popover with a new key starts closed."""
        ui_state[counter] = times_asked + 1

    def done() -> None:
        close()
        if then:
            then()

    with scoped.popover(label, key=f"asking-{key}-{times_asked}", **style):
        show(tag("p", warning))
        with row():
            command_button(client, confirm, command, key=key, then=done, type="primary")
            scoped.button(t("button.cancel"), key=f"keep-{key}", on_click=close)
