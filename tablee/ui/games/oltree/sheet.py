"""Making a patroller, and tracking their state."""

import streamlit as st

from rules.oltree.combat import MarkWound, TendWound
from rules.oltree.deeds import GainLevel
from rules.oltree.settings import HouseRules
from rules.oltree.sheet import ARMOURS, Calling, Patroller, Trade
from rules.phrase import say
from tablee.campaign.seated import Seated
from tablee.campaign.view import Figure
from tablee.ui.commands import command_button, noticing, typed
from tablee.ui.conditions import quick_health
from tablee.ui.controls import row
from tablee.ui.fields import Fields
from tablee.ui.language import literal, t
from tablee.ui.markup import hint
from tablee.ui.roll_panel import roll_panel

_TRADE_BONUSES = range(1, 5)


def vocations(seat: Seated, hero: Figure) -> None:
    fields, scores = Fields.of(seat, hero), range(seat.view.rules(HouseRules).vocation_cap + 1)
    for calling in Calling:
        fields.scale(f"sheet.{calling}", calling.label, scores, caption=say(f"oltree.about.{calling}"))


def trades(seat: Seated, hero: Figure) -> None:
    """A trade is added as soon as it is typed, so that going on to the next step loses nothing."""
    fields = Fields.of(seat, hero)

    def add() -> None:
        with noticing():
            if name := typed("trade-name").strip():
                seat.do(fields.adding("sheet.trades", Trade(name=name), name))
            st.session_state["trade-name"] = ""

    hint(t("oltree.about.trades"))
    st.text_input(
        t("oltree.add_trade"), key="trade-name", placeholder=t("oltree.trade_example"), on_change=add
    )
    with st.container():
        for key, trade in hero.full.sheet_as(Patroller).trades.items():
            with row():
                fields.scale(f"sheet.trades.{key}.bonus", trade.name, _TRADE_BONUSES)
                fields.remove_button(f"sheet.trades.{key}", trade.name)


def gear(seat: Seated, hero: Figure) -> None:
    fields = Fields.of(seat, hero)
    armours = {
        bonus: say("modifier", label=say(f"oltree.armour.bonus_{bonus}"), amount=bonus) for bonus in ARMOURS
    }
    fields.choice("sheet.armour", say("oltree.field.armour"), armours)
    fields.toggle("sheet.shield", say("oltree.field.shield"))
    hint(t("oltree.about.animal"))


def states(seat: Seated, figure: Figure) -> None:
    sheet = figure.full.sheet
    with st.container():
        if isinstance(sheet, Patroller) and sheet.levels_due:
            roll_panel(seat, GainLevel(actor=figure.id), key="level")
    quick_health(seat, figure)
    fields = Fields.of(seat, figure)
    flags = {
        f"sheet.{state}": say(f"oltree.field.{state}") for state in ("constrained", "weakened", "endangered")
    }
    fields.flags(say("oltree.states"), flags)
    hint(t("oltree.about.states"))
    if not isinstance(sheet, Patroller):
        return
    with row():
        unpaid_wounds(seat, figure)
        if seat.view.is_gm:
            command_button(
                seat,
                t("oltree.wound.mark"),
                MarkWound(actor=figure.id),
                key=f"wound-{figure.id}",
                icon=":material/personal_injury:",
            )
        for key, boon in sheet.boons.items():
            fields.remove_button(
                f"sheet.boons.{key}", say("modifier", label=boon.name, amount=boon.bonus), named=True
            )


def unpaid_wounds(seat: Seated, hero: Figure) -> None:
    for key, wound in hero.full.sheet_as(Patroller).wounds.items():
        if wound.fatal_at:
            label = literal(say("oltree.wound.tend", who=hero.name))
            command_button(
                seat,
                label,
                TendWound(hero=hero.id, wound=key),
                key=f"tend-{key}",
                type="primary",
                icon=":material/healing:",
            )
