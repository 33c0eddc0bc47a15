"""Before a fight: its foes, its forecast, and the start."""

import streamlit as st

from rules.actions.fight import StartFight
from tablee.campaign.seated import Seated
from tablee.ui.combat.foes import (
    add_foes,
    foes_by_kind,
    keep_encounter,
    players_roll,
    saved_encounters,
    waiting_foes,
)
from tablee.ui.combat.forecast import forecast_panel
from tablee.ui.commands import command_button
from tablee.ui.language import t
from tablee.ui.markup import heading, hint


def fight_setup(seat: Seated) -> None:
    heading(t("nav.combat"), 1)
    if not seat.view.is_gm:
        hint(t("fight.none"))
        return
    saved_encounters(seat)
    with st.container(border=True):
        add_foes(seat)
    waiting_foes(seat)
    start = StartFight(players_roll=players_roll(seat))
    if not foes_by_kind(seat):
        hint(t("fight.add_first"))
        return
    command_button(
        seat,
        t("fight.start"),
        start,
        key="start",
        type="primary",
        icon=":material/swords:",
        width="stretch",
    )
    with st.container(border=True):
        forecast_panel(seat)
    keep_encounter(seat)
