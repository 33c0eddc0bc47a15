"""Any roll's odds."""

import streamlit as st

from tablee.campaign.seated import Seated
from tablee.ui.frame import open_page
from tablee.ui.markup import asset
from tablee.ui.odds.answers import answer
from tablee.ui.odds.asking import adjust_settings, choose_display, choose_roll, choose_variant
from tablee.ui.odds.examples import example_buttons
from tablee.ui.odds.memory import complaint, follow_address, recall, remember


def odds(seat: Seated | None) -> None:
    notice = st.container()
    query = choose_roll(recall(seat))
    example_buttons(query.system)
    headline = st.container(key="odds-headline")
    query = choose_variant(query)
    query = adjust_settings(query)
    query = choose_display(query)
    remember(query)
    with notice:
        complaint()
    answer(query, headline=headline)


st.html(f"<style>{asset('odds.css')}</style>")
follow_address()
open_page("odds", odds)
