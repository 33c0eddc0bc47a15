"""The query of this tab, kept in step with the browser's address."""

from collections.abc import Callable

import streamlit as st

from rules.lookup import NOTATION
from rules.phrase import say
from rules.refusal import Refusal
from tablee.campaign.seated import Seated
from tablee.ui.language import reader
from tablee.ui.markup import show, tag
from tablee.ui.odds.address import address_of, query_at
from tablee.ui.odds.query import Query

CONTROLS = "odds-control"
"""Starts the key of each control that shows a part of the query."""

_QUERY = "odds-query"
_ADDRESS = "odds-address"
_COMPLAINT = "odds-complaint"
_FIRST_VISIT = {"system": NOTATION, "roll": "4d6kh3", "target": "15"}


def follow_address() -> None:
    """Call it outside the page's fragment: a quick tap reruns that with an address that is already old."""
    address = st.query_params.to_dict()
    if address and address != st.session_state.get(_ADDRESS):
        st.session_state[_ADDRESS] = address
        try:
            ask(query_at(address))
        except Refusal as refusal:
            st.session_state[_COMPLAINT] = refusal, address.get("system", NOTATION)


def ask(query: Query) -> None:
    """Replaces the whole query, and with it whatever the controls held."""
    forget(CONTROLS)
    st.session_state.update({_QUERY: query, _COMPLAINT: None})


def amend(change: Callable[[Query], Query]) -> None:
    """For a button, which is drawn before the controls below it have had their say."""
    ask(change(st.session_state[_QUERY]))


def forget(prefix: str) -> None:
    for key in [key for key in st.session_state if str(key).startswith(prefix)]:
        del st.session_state[key]


def recall(seat: Seated | None) -> Query:
    first = {"system": seat.view.game.id} if seat else _FIRST_VISIT
    query: Query = st.session_state.setdefault(_QUERY, query_at(first))
    return query


def remember(query: Query) -> None:
    """A bad address stays, to be corrected, until something else is asked."""
    if query != st.session_state[_QUERY]:
        st.session_state.update({_QUERY: query, _COMPLAINT: None})
    if not st.session_state.get(_COMPLAINT):
        st.session_state[_ADDRESS] = address = address_of(query)
        if address != st.query_params.to_dict():
            st.query_params.from_dict(address)


def complaint() -> None:
    match st.session_state.get(_COMPLAINT):
        case (refusal, system):
            cause = reader().refusal(refusal, system)
            show(tag("p.warning", say("odds.bad_address", cause=cause), role="alert"))
