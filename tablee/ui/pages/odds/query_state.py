"""Stores this tab's query and keeps it in sync with the URL."""

from collections.abc import Callable
from typing import cast

import streamlit as st

from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.lookup import NOTATION
from rules.world.world import Settings
from tablee.campaign.seat_client import SeatClient
from tablee.ui.pages.odds.address import address_of, query_at
from tablee.ui.panels.odds.query import Query, declared_rules, house_rules, rolls_in
from tablee.ui.session.language import translator
from tablee.ui.session.markup import show, tag
from tablee.ui.session.state import clear_keys, ui_state

CONTROLS = "odds-control"
"""The key prefix of the controls that edit the query."""

_QUERY = "odds-query"
_ADDRESS = "odds-address"
_NEW_ADDRESS = "odds-new-address"
_CAMPAIGN = "odds-campaign-settings"
_ADDRESS_ERROR = "odds-complaint"
_FIRST_VISIT = {"system": NOTATION, "roll": "4d6kh3", "target": "15"}


def follow_address() -> None:
    """Call it outside any panel: a quick tap can rerun a fragment with an outdated URL."""
    address = st.query_params.to_dict()
    if address and address != ui_state.get(_ADDRESS):
        ui_state[_ADDRESS] = ui_state[_NEW_ADDRESS] = address


def campaign_settings() -> Settings | None:
    """The settings of this tab's campaign, as `load_query` last found them."""
    settings: Settings | None = ui_state.get(_CAMPAIGN)
    return settings


def set_query(query: Query) -> None:
    """Replaces the query and resets the controls."""
    clear_keys(CONTROLS)
    ui_state.update({_QUERY: query, _ADDRESS_ERROR: None})


def change_query(change: Callable[[Query], Query]) -> None:
    """For button callbacks, which must change the latest query and not the one at drawing time."""
    set_query(change(ui_state[_QUERY]))


def load_query(client: SeatClient | None) -> Query:
    """The query from a new URL, or else the stored one, with the campaign's current house rules."""
    before, campaign = campaign_settings(), client.view.settings if client else None
    ui_state[_CAMPAIGN] = campaign
    has_rolls = client and rolls_in(client.view.game.id, campaign)
    first = {"system": client.view.game.id} if client and has_rolls else _FIRST_VISIT
    query: Query = ui_state.setdefault(_QUERY, query_at(first, campaign))
    if house_rules(query.kind, campaign) != house_rules(query.kind, before):
        set_query(query.under(campaign))
    if query.rule and declared_rules(before).get(query.roll) == query.rule != declared_rules(campaign).get(
        query.roll
    ):
        set_query(query_at(first, campaign))
    if address := ui_state.pop(_NEW_ADDRESS, None):
        try:
            set_query(query_at(address, campaign))
        except Refusal as refusal:
            ui_state[_ADDRESS_ERROR] = refusal, address.get("system", NOTATION)
    return cast(Query, ui_state[_QUERY])


def save_query(query: Query) -> None:
    """Stores the query and updates the URL. An invalid URL is left as it is until the query changes."""
    if query != ui_state[_QUERY]:
        ui_state.update({_QUERY: query, _ADDRESS_ERROR: None})
    if not ui_state.get(_ADDRESS_ERROR):
        ui_state[_ADDRESS] = address = address_of(query, campaign_settings())
        if address != st.query_params.to_dict():
            st.query_params.from_dict(address)


def show_address_error() -> None:
    match ui_state.get(_ADDRESS_ERROR):
        case (refusal, system):
            cause = translator().refusal(refusal, system)
            show(tag("p.warning", msg("odds.bad_address", cause=cause), role="alert"))
