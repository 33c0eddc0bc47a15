"""The roll panel, with what Praedonis lets a player add to any roll."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from rules.character import Status
from rules.phrase import say
from rules.praedonis.deeds import Effort
from rules.praedonis.scores import Scores
from rules.praedonis.settings import HouseRules
from rules.praedonis.sheet import Adventurer
from tablee.campaign.seated import Seated
from tablee.campaign.view import Figure
from tablee.ui.commands import resetting
from tablee.ui.controls import switch
from tablee.ui.language import literal, t
from tablee.ui.roll_panel import extra_modifier, roll_panel


def scores_of(seat: Seated, figure: Figure) -> Scores:
    return Scores(figure.full, seat.view.rules(HouseRules))


def tokens_of(figure: Figure) -> int:
    sheet = figure.full.sheet
    return sheet.tokens if isinstance(sheet, Adventurer) else 0


def others(seat: Seated, figure: Figure) -> list[Figure]:
    return [one for one in seat.view.figures.values() if one.id != figure.id and one.status is Status.ACTIVE]


def effort_panel(
    seat: Seated, figure: Figure, kind: Callable[..., Effort], *, key: str, **inputs: Any
) -> None:
    key = f"{key}-{figure.id}"
    panel = st.container()
    with st.container():
        if tokens := tokens_of(figure):
            inputs["outdo"] = switch(
                literal(say("praedonis.boost.declare", count=tokens)), key=f"outdo-{key}"
            )
    with st.expander(t("roll.extra"), icon=":material/tune:"):
        inputs["extra"] = extra_modifier(key)
    with panel:
        roll_panel(
            seat, lambda: kind(actor=figure.id, **inputs), key=key, then=resetting(**{f"outdo-{key}": False})
        )
