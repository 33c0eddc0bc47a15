"""The table at a glance."""

import streamlit as st

from rules.actions.travel import EndScene
from rules.character import Role, Status
from rules.model import without
from rules.phrase import say
from tablee.campaign.seated import Seated
from tablee.ui.campaign.invitation import invitation
from tablee.ui.commands import command_button
from tablee.ui.controls import drawer, row
from tablee.ui.figures import card
from tablee.ui.games.panels import panels_of
from tablee.ui.language import t
from tablee.ui.markup import asset, heading, hint, show, tag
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
        panels_of(seat).party_summary(seat) if heroes else None,
        tag("p.hint", say("home.seated", names=tuple(one.name for one in view.seats))),
    )


def next_steps(seat: Seated) -> None:
    """The likeliest first."""
    view = seat.view
    if view.is_gm:
        ways = {"combat": "to_foes", "explore": "to_map", "campaign": "to_campaign", "rules": "to_rules"}
    else:
        ways = {"roll": "to_roll", "characters": "to_sheet", "explore": "to_map", "rules": "to_rules"}
    if view.fight:
        ways = {"combat": "to_fight"} | without(ways, "combat", "explore")
    st.html(f"<style>{asset('home.css')}</style>")
    with row("grid-next"):
        for name, label in ways.items():
            st.page_link(page(name), label=t(f"home.{label}"), width="stretch")
    if view.is_gm and view.heroes and not view.fight:
        command_button(seat, t("travel.end_scene"), EndScene(), key="end-scene", icon=":material/movie:")
