"""Travel: the route to the selected hex, its cost and the buttons to set out."""

import streamlit as st

from rules.actions.travel import LONGEST_JOURNEY, Journey, Move, PassDays, PlaceParty
from rules.core.phrase import msg
from rules.world.hexes import HexCoord
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.itinerary import Itinerary, itinerary
from tablee.campaign.views.maps import HexView, MapView
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.panels.map.hex_selection import DESTINATION, card_progress, hex_title
from tablee.ui.panels.map.proposals import must_propose
from tablee.ui.panels.map.route_costs import route_costs
from tablee.ui.session.language import t
from tablee.ui.session.markup import chips, hint, show, tag
from tablee.ui.session.navigation import page
from tablee.ui.session.state import ui_state
from tablee.ui.session.width import is_wide
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import command_button, state_setter
from tablee.ui.widgets.controls import row


def _stages_key(map_view: MapView) -> str:
    return f"route-stages-{map_view.id}"


def day_summary(client: SeatClient) -> None:
    view = client.view
    facts = [msg("travel.moves", made=view.party.moves, count=view.settings.moves_a_day)]
    if view.party.rations is not None:
        facts.append(msg("travel.rations", count=view.party.rations))
    show(tag("div.summary", chips(facts), game_ui(client).party_summary(client)))


def planned_route(client: SeatClient, map_view: MapView, goal: HexView | None) -> Itinerary | None:
    """The route through this tab's chosen stages. A stage is dropped once the party reaches it."""
    stages: list[HexCoord] = ui_state.get(_stages_key(map_view), [])
    stages = [spot for spot in stages if spot.label != map_view.position and spot.label in map_view.hexes]
    ui_state[_stages_key(map_view)] = stages
    return itinerary(client.view, map_view, [*stages, goal.spot]) if goal else None


def route_panel(client: SeatClient, map_view: MapView, hex_: HexView, plan: Itinerary | None) -> None:
    show(
        tag("div.spread", tag("h2", hex_title(hex_)), chips(card_progress(map_view, hex_))),
        route_costs(plan),
    )
    with row("way-there"):
        if client.select(lambda view: view.fight is not None):
            hint(t("travel.not_in_a_fight"))
            st.page_link(page("combat"), label=t("home.to_fight"))
        elif plan or hex_.spot.label == map_view.position:
            _set_out(client, map_view, hex_, plan)
        else:
            hint(t("travel.no_way") if map_view.position else t("travel.elsewhere"))
            if client.view.is_gm:
                place_party_button(client, map_view, hex_)
        if ui_state.get(_stages_key(map_view)):
            direct = state_setter(**{_stages_key(map_view): []})
            scoped.button(t("travel.no_stages"), icon=":material/close:", type="tertiary", on_click=direct)


def _set_out(client: SeatClient, map_view: MapView, goal: HexView, plan: Itinerary | None) -> None:
    party, steps = client.view.party, plan.steps if plan else (goal.spot,)
    tired, as_of = party.moves >= client.view.settings.moves_a_day, (party.day, party.moves)
    stages = ui_state[_stages_key(map_view)]
    leg = steps[: steps.index(stages[0]) + 1] if plan and stages else steps
    keys = tuple(spot.key(map_view.id) for spot in leg[:LONGEST_JOURNEY])
    is_far, labels = len(steps) > 1, "proposal.button" if must_propose(client) else "travel"
    command_button(
        client,
        t(f"{labels}.{'set_out' if is_far else 'go' if plan else 'explore'}"),
        Journey(steps=keys, as_of=as_of) if is_far else Move(to=keys[0], as_of=as_of),
        key="move",
        then=state_setter(**{DESTINATION: goal.spot.label if is_far else None}),
        type="primary",
        icon=":material/hiking:",
        disabled=tired and not is_far,
        width="stretch",
        help=t("travel.about_journeys") if is_far and is_wide() else None,
    )
    command_button(
        client,
        t(f"{labels}.camp"),
        PassDays(as_of=party.day),
        key="camp",
        type="primary" if tired and not is_far else "secondary",
        icon=":material/bedtime:",
    )
    if plan and goal.spot not in stages:
        by_here = state_setter(**{_stages_key(map_view): [*stages, goal.spot]})
        scoped.button(
            t("travel.add_stage"), icon=":material/add_location:", type="tertiary", on_click=by_here
        )
    if is_far and not is_wide():
        hint(t("travel.about_journeys"))


def place_party_button(client: SeatClient, map_view: MapView, hex_: HexView) -> None:
    command = PlaceParty(at=hex_.spot.key(map_view.id))
    command_button(client, t("travel.place_party"), command, key="place", icon=":material/flag:")
