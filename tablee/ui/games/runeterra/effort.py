"""The roll panel of a d20, between advantage, which is frequent, and help and bonuses, which are not."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from rules.character import Status
from rules.phrase import say
from rules.runeterra.combat import Assault
from rules.runeterra.deeds import AskForHelp, MakeSave
from rules.runeterra.effort import Effort
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import Figure
from tablee.ui.commands import command_button, resetting
from tablee.ui.controls import drawer, own, pick_many, row
from tablee.ui.language import literal, t
from tablee.ui.roll_panel import extra_modifier, roll_panel

_MODES = "advantage", "disadvantage"


def edges(key: str, granted: Sequence[str] = ()) -> dict[str, Any]:
    options = {mode: t(f"runeterra.parameter.mode_{mode}") for mode in _MODES}
    chosen = pick_many(
        t("runeterra.parameter.mode"), options, key=f"edges-{key}", default=granted, titled=False
    )
    return {mode: mode in chosen for mode in options}


def called_options(called: Effort, key: str) -> dict[str, Any]:
    """They start from what the GM has granted, whose own bonus stays."""
    with row():
        options = edges(key, [mode for mode in _MODES if getattr(called, mode)])
        if not called.extra:
            with st.popover(t("runeterra.bonus")):
                options["extra"] = extra_modifier(key)
    return options


def extra_dice(key: str, *, shown: bool) -> str | None:
    if shown:
        st.text_input(
            t("runeterra.extra_dice"), key=f"dice-{key}", placeholder="1d6", persist_state="session"
        )
    return st.session_state.get(f"dice-{key}", "").strip().removeprefix("+") or None


def others(seat: Seated, figure: Figure) -> list[Figure]:
    return [one for one in seat.view.figures.values() if one.id != figure.id and one.status is Status.ACTIVE]


def effort_panel(
    seat: Seated, figure: Figure, kind: type[Effort], *, key: str, once: str = "", **inputs: Any
) -> dict[str, Any]:
    """Returns the inputs of the roll on show. `once` is the key of a switch that holds for one roll."""
    theirs, helpable = own(key, figure.id), kind is not MakeSave
    inputs |= edges(theirs)
    panel = st.container()
    title = t("runeterra.options" if helpable else "roll.extra")
    with drawer(title, key=f"options-{key}", icon="tune") as is_open:
        inputs["extra"] = extra_modifier(theirs, shown=is_open)
        if issubclass(kind, Assault):
            inputs["extra_dice"] = extra_dice(theirs, shown=is_open)
        if is_open and helpable:
            _helpers(seat, figure, theirs)
    afresh = resetting(**{f"edges-{theirs}": [], f"dice-{theirs}": ""}, **{once: False} if once else {})
    with panel:
        roll_panel(seat, lambda: kind(actor=figure.id, **inputs), key=key, then=afresh)
    return inputs


def _helpers(seat: Seated, figure: Figure, key: str) -> None:
    with row():
        for ally in others(seat, figure):
            if ally.role is figure.role and not ally.is_down:
                command_button(
                    seat,
                    literal(say("runeterra.help.ask", who=ally.name)),
                    AskForHelp(actor=figure.id, helper=ally.id),
                    key=f"help-{key}-{ally.id}",
                    icon=":material/handshake:",
                )
