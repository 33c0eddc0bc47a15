"""The table at a glance."""

import streamlit as st

from rules.actions.travel import EndScene
from rules.character import Role, Status
from rules.phrase import say
from tablee.campaign.seated import Seated
from tablee.ui.commands import command_button
from tablee.ui.controls import drawer, row
from tablee.ui.figures import card
from tablee.ui.games.panels import panels_of
from tablee.ui.invitation import invitation
from tablee.ui.language import t
from tablee.ui.markup import heading, hint, show, tag
from tablee.ui.menu import seats_held, switch_button
from tablee.ui.router import page


def demo_banner(seat: Seated) -> None:
    with st.container():
        if seat.view.demo:
            with st.container(border=True):
                hint(t("home.demo_gm") if seat.view.is_gm else t("home.demo_player"))
                for plate in seats_held():
                    if plate.key.campaign == seat.key.campaign and plate.is_gm != seat.view.is_gm:
                        switch_button(
                            plate, t("home.be_gm") if plate.is_gm else t("home.be_player"), key="demo"
                        )


def invitation_drawer(seat: Seated) -> None:
    """It starts open at a table that nobody has joined, and then stays as the GM leaves it."""
    alone = st.session_state.setdefault("began-alone", len(seat.view.seats) == 1)
    with drawer(t("campaign.invite"), key="invitation", icon="qr_code", expanded=alone) as is_open:
        if is_open:
            invitation(seat)


def party_cards(seat: Seated) -> None:
    view = seat.view
    heroes = [
        one for one in view.figures.values() if one.role is Role.HERO and one.status is not Status.DRAFT
    ]
    heading(t("home.party"))
    show(
        tag("div.cards", *map(card, heroes)) if heroes else tag("p.hint", t("home.no_party")),
        panels_of(seat).party_summary(seat),
        tag("p.hint", say("home.seated", names=tuple(one.name for one in view.seats))),
    )


def next_steps(seat: Seated) -> None:
    with row("next-steps"):
        if seat.view.fight:
            st.page_link(page("combat"), label=t("home.to_fight"))
        else:
            st.page_link(page("explore"), label=t("home.to_map"))
        st.page_link(page("roll"), label=t("home.to_roll"))
        if seat.view.is_gm:
            st.page_link(page("campaign"), label=t("home.to_campaign"))
            command_button(
                seat,
                t("travel.end_scene"),
                EndScene(),
                key="end-scene",
                icon=":material/movie:",
                type="tertiary",
            )
