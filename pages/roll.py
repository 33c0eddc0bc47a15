"""My usual rolls, free notation, any roll of the game, and the GM's call for one."""

import streamlit as st

from tablee.campaign.seated import Seated
from tablee.ui.characters.gm_tools import call_for_rolls
from tablee.ui.controls import pick_figure, tabs
from tablee.ui.frame import table_page
from tablee.ui.free_rolls import any_game_roll, free_notation
from tablee.ui.games.panels import panels_of
from tablee.ui.language import t


def roll(seat: Seated) -> None:
    view = seat.view
    offered = {"sheet": view.playable, "free": True, "game": True, "call": view.is_gm}
    tab = tabs(*(name for name in offered if offered[name]), key="roll-tab", prefix="roll.tab")
    with st.container(key=f"roll-{tab}"):
        if tab == "sheet":
            roller = pick_figure(t("fight.who"), view.playable, key="roller", named=view.is_gm)
            panels_of(seat).rolls(seat, roller)
        elif tab == "free":
            free_notation(seat)
        elif tab == "game":
            any_game_roll(seat)
        else:
            call_for_rolls(seat)


table_page("roll", roll)
