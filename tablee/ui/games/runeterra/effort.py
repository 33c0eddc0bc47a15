"""The roll panel of a d20, with advantage, help and bonuses under it."""

from typing import Any

import streamlit as st

from rules.character import Status
from rules.phrase import say
from rules.runeterra.deeds import AskForHelp
from rules.runeterra.effort import Effort
from tablee.campaign.seated import Seated
from tablee.campaign.view import Figure
from tablee.ui.commands import command_button, resetting
from tablee.ui.controls import pick_many, row
from tablee.ui.language import literal, t
from tablee.ui.roll_panel import extra_modifier, roll_panel


def edges(key: str) -> dict[str, bool]:
    options = {mode: t(f"runeterra.parameter.mode_{mode}") for mode in ("advantage", "disadvantage")}
    chosen = pick_many(t("runeterra.parameter.mode"), options, key=f"edges-{key}", titled=False)
    return {mode: mode in chosen for mode in options}


def others(seat: Seated, figure: Figure) -> list[Figure]:
    return [one for one in seat.view.figures.values() if one.id != figure.id and one.status is Status.ACTIVE]


def effort_panel(
    seat: Seated,
    figure: Figure,
    kind: type[Effort],
    *,
    key: str,
    helpable: bool = True,
    once: str = "",
    **inputs: Any,
) -> dict[str, Any]:
    """Returns the inputs of the roll on show. `once` is the key of a switch that holds for one roll."""
    key = f"{key}-{figure.id}"
    panel = st.container()
    inputs |= edges(key)
    with st.expander(t("runeterra.options" if helpable else "roll.extra"), icon=":material/tune:"):
        inputs["extra"] = extra_modifier(key)
        if helpable:
            _helpers(seat, figure, key)
    afresh = resetting(**{f"edges-{key}": []}, **{once: False} if once else {})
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
