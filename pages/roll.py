"""My usual rolls, and the GM's call for one."""

import streamlit as st

from tablee.campaign.seated import Seated
from tablee.ui.controls import pick_figure, tabs
from tablee.ui.frame import table_page
from tablee.ui.games.panels import panels_of
from tablee.ui.gm_tools import call_for_rolls
from tablee.ui.language import t
from tablee.ui.markup import hint
from tablee.ui.router import page


def roll(seat: Seated) -> None:
    tab = tabs("sheet", *(["call"] if seat.view.is_gm else []), key="roll-tab", prefix="roll.tab")
    with st.container(key=f"roll-{tab}"):
        if tab == "call":
            call_for_rolls(seat)
        elif seat.view.playable:
            panels_of(seat).rolls(seat, pick_figure(t("fight.who"), seat.view.playable, key="roller"))
        else:
            hint(t("roll.no_character"))
            st.page_link(page("characters"), label=t("create.title"))


table_page("roll", roll)
