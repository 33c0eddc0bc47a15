"""The home page of someone who has a seat: the party and the next steps."""

import streamlit as st

from rules.actions.travel import EndScene
from rules.core.model import without
from rules.core.phrase import msg
from rules.world.character import Role, Status
from tablee.campaign.seat_client import SeatClient
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.panels.seats.invitation import invitation
from tablee.ui.session.assets import add_style_sheet
from tablee.ui.session.language import t
from tablee.ui.session.markup import heading, show, tag
from tablee.ui.session.navigation import page
from tablee.ui.session.state import ui_state
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.character_cards import party_grid
from tablee.ui.widgets.controls import drawer, row


def invitation_drawer(client: SeatClient) -> None:
    """Starts open if nobody has joined yet, then stays as the GM leaves it."""
    alone = ui_state.setdefault("began-alone", len(client.view.seats) == 1)
    with drawer(t("campaign.invite"), key="invitation", icon="qr_code", expanded=alone) as is_open:
        if is_open:
            invitation(client)


def party_cards(client: SeatClient) -> None:
    view = client.view
    heroes = [
        one for one in view.characters.values() if one.role is Role.HERO and one.status is not Status.DRAFT
    ]
    heading(t("home.party"))
    show(
        party_grid(heroes),
        game_ui(client).party_summary(client) if heroes else None,
        tag("p.hint", msg("home.seated", names=tuple(seat.name for seat in view.seats))),
    )


def next_steps(client: SeatClient) -> None:
    """Links to other pages, the most likely first."""
    view = client.view
    if view.is_gm:
        links = {"combat": "to_foes", "explore": "to_map", "campaign": "to_campaign", "rules": "to_rules"}
    else:
        links = {"roll": "to_roll", "characters": "to_sheet", "explore": "to_map", "rules": "to_rules"}
    if not view.game.has_fights(view.settings):
        links = without(links, "combat")
    if view.fight:
        links = {"combat": "to_fight"} | without(links, "combat", "explore")
    add_style_sheet("home.css")
    with row("grid-next"):
        for name, label in links.items():
            st.page_link(page(name), label=t(f"home.{label}"), width="stretch")
    if view.is_gm and view.heroes and not view.fight:
        command_button(client, t("travel.end_scene"), EndScene(), key="end-scene", icon=":material/movie:")
