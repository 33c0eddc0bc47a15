"""Free notation on the roll page, with its saved expressions."""

from functools import partial

from rules.dice.notation.expression import canonical_text, has_comparison
from tablee.campaign.commands.actions import Play
from tablee.campaign.commands.editing import Edit
from tablee.campaign.commands.typed_rolls import TypedRoll
from tablee.campaign.seat_client import SeatClient
from tablee.records.campaign import Shortcut
from tablee.ui.panels.favourites import actor_in_hand, favourite_fields, play_favourite, saving_favourite
from tablee.ui.panels.roll_panel import roll_panel
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import hint
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import command_button, state_setter, value_of
from tablee.ui.widgets.controls import drawer, expression_field, optional_number, row
from tablee.ui.widgets.scoped import box

_EXPRESSION = "free-expression"
_NAME = "shortcut-name"


def free_notation(client: SeatClient) -> None:
    with row("shortcuts"):
        for id_, shortcut in client.view.shortcuts.items():
            command = partial(_play_shortcut, client, shortcut)
            command_button(
                client, plain_label(shortcut.name), command, key=f"saved-{id_}", icon=":material/casino:"
            )
    with row("grid-free"):
        expression = expression_field(t("dice.parameter.expression"), key=_EXPRESSION, default="1d20")
        target = None
        if not has_comparison(expression):
            target = optional_number(t("dice.parameter.target"), key="free-target", placeholder="—")
    roll_panel(
        client,
        lambda: _typed_roll(client, expression).action(target),
        key="free",
        rewrite=lambda text: _typed_roll(client, expression).play(secret=_is_secret(), rewrite=text),
        on_rewrite=lambda text: ui_state.update({_EXPRESSION: text}),
    )
    with drawer(t("shortcut.title"), key="shortcut-drawer", icon="bookmark") as is_open:
        if is_open:
            _manage_shortcuts(client)
    hint(t("shortcut.notation"))


def _typed_roll(client: SeatClient, expression: str) -> TypedRoll:
    """Without a score, it reads nothing that would redraw the panel."""
    return TypedRoll(expression, client.view, actor_in_hand(client.view) if "@" in expression else None)


def _is_secret() -> bool:
    """The switch of the free roll panel."""
    return bool(ui_state.get("secret-free"))


def _play_shortcut(client: SeatClient, shortcut: Shortcut) -> Play:
    return play_favourite(client.view, shortcut, secret=_is_secret())


def _manage_shortcuts(client: SeatClient) -> None:
    fields = favourite_fields(client)
    with scoped.form("shortcut", border=False), row():
        scoped.text_input(t("shortcut.name"), key=_NAME, placeholder=t("shortcut.example"))
        command_button(
            client,
            t("button.save"),
            lambda: _saving(client),
            key="save-shortcut",
            submits=True,
            then=state_setter(**{_NAME: ""}),
        )
    for id_, shortcut in client.view.shortcuts.items():
        with box(horizontal=True, wrap=False, key=f"shortcut-{id_}"):
            scoped.button(
                plain_label(f"{shortcut.name} · {shortcut.expression}"),
                key=f"load-{id_}",
                icon=":material/edit:",
                width="stretch",
                on_click=state_setter(**{_EXPRESSION: shortcut.expression, _NAME: shortcut.name}),
            )
            fields.remove_button(f"shortcuts.{id_}", shortcut.name)


def _saving(client: SeatClient) -> Edit:
    typed = value_of(_EXPRESSION)
    spelling = canonical_text(_typed_roll(client, typed).expression)
    favourite = Shortcut(name=value_of(_NAME), expression=typed if "@" in typed else spelling)
    was_secret = any(one.secret for one in client.view.shortcuts.values() if one.name == favourite.name)
    return saving_favourite(client, favourite.but(secret=was_secret))
