"""Rolls that come from no sheet: free notation with its saved expressions, and any roll of the game."""

from functools import partial

from rules.actions.rolls import FreeRoll
from rules.dice.notation.expression import canonical_text, has_comparison
from rules.dice.parameters import build, parameters_of
from rules.engine.facts import Check
from rules.lookup import rolls_of
from rules.world.character import Modifier
from tablee.campaign.commands.actions import Play
from tablee.campaign.commands.editing import Edit
from tablee.campaign.commands.typed_rolls import TypedRoll
from tablee.campaign.seat_client import SeatClient
from tablee.records.campaign import Shortcut
from tablee.ui.panels.favourites import actor_in_hand, favourite_fields, play_favourite, saving_favourite
from tablee.ui.panels.odds.parameter_controls import setting_controls
from tablee.ui.panels.odds.query import house_rules, starting_settings
from tablee.ui.panels.odds.wording import roll_names, setting_text
from tablee.ui.panels.roll_panel import roll_panel
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import hint
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import command_button, state_setter, value_of
from tablee.ui.widgets.controls import drawer, dropdown, expression_field, optional_number, row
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
    roll_panel(client, lambda: _typed_roll(client, expression).action(target), key="free")
    with drawer(t("shortcut.title"), key="shortcut-drawer", icon="bookmark") as is_open:
        if is_open:
            _manage_shortcuts(client)
    hint(t("shortcut.notation"))


def _typed_roll(client: SeatClient, expression: str) -> TypedRoll:
    """Without a score, it reads nothing that would redraw the panel."""
    return TypedRoll(expression, client.view, actor_in_hand(client.view) if "@" in expression else None)


def _play_shortcut(client: SeatClient, shortcut: Shortcut) -> Play:
    """Follows the "secret" switch of the free roll panel."""
    return play_favourite(client.view, shortcut, secret=ui_state.get("secret-free", False))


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


def any_game_roll(client: SeatClient) -> None:
    system = client.view.game.id
    rolls = rolls_of(system)
    names = roll_names(system, rolls)
    name = dropdown(t("odds.roll"), names, key="game-roll", default=next(iter(rolls)), titled=False)
    kind = rolls[name]
    # Reset the controls when the GM changes a house rule.
    key = "-".join(["game", *map(str, house_rules(kind, client.view.settings).values())])
    start = starting_settings(kind, client.view.settings)
    settings = setting_controls(kind, start, key=key, within=row("grid-game"))

    def action() -> FreeRoll:
        roll = build(kind, settings)
        # List the non-default parameters in the journal. The goal is shown separately.
        stated = [
            Modifier(label=setting_text(system, parameter, settings[parameter.name]))
            for parameter in parameters_of(kind).values()
            if parameter.name != kind.goal and settings[parameter.name] != parameter.default
        ]
        return FreeRoll(check=Check(title=names[name], roll=roll, modifiers=tuple(stated)))

    roll_panel(client, action, key="game")
