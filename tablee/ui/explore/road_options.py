"""Rations and encounters, which a table may add where its game has nothing of its own."""

import streamlit as st

from rules.phrase import say
from tablee.campaign.seated import Seated
from tablee.ui.controls import drawer
from tablee.ui.fields import Fields
from tablee.ui.language import t
from tablee.ui.markup import hint


def road_options(seat: Seated) -> None:
    view, fields = seat.view, Fields.of_party(seat)
    has_cards, counted = view.game.cards_to_secure(view.settings) > 0, view.party.rations is not None
    if has_cards or not (view.is_gm or counted):
        return
    with drawer(
        t("travel.options" if view.is_gm else "field.rations"), key="road", icon="backpack"
    ) as is_open:
        if not is_open:
            return
        if view.is_gm and view.game.food(view.world) is None:
            label = say("field.rations")
            bound = fields.binding(
                "counted", counted, lambda on: [fields.change("rations", 0 if on else None, label)]
            )
            st.toggle(t("travel.count_rations"), counted, **bound)
        with st.container():
            if counted:
                fields.number("rations", say("field.rations"))
                hint(t("travel.about_rations"))
        if view.is_gm:
            chances = {n: say("travel.in_six", count=n) if n else say("travel.never") for n in range(7)}
            fields.choice("peril", say("field.peril"), chances)
            hint(t("travel.about_peril"))
