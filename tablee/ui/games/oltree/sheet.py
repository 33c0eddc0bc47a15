"""Making a patroller, and tracking their state."""

import streamlit as st

from rules.oltree.combat import MarkWound, TendWound
from rules.oltree.deeds import GainLevel
from rules.oltree.settings import HouseRules
from rules.oltree.sheet import ARMOURS, Calling, Patroller, Trade
from rules.phrase import say
from tablee.campaign.seated import Seated
from tablee.campaign.view import Figure
from tablee.ui.commands import command_button, resetting, typed
from tablee.ui.conditions import quick_health
from tablee.ui.controls import row, whole_number
from tablee.ui.fields import Fields
from tablee.ui.language import literal, t
from tablee.ui.markup import hint
from tablee.ui.roll_panel import roll_panel


def vocations(seat: Seated, hero: Figure) -> None:
    fields, scores = Fields.of(seat, hero), range(seat.view.rules(HouseRules).vocation_cap + 1)
    for calling in Calling:
        fields.scale(f"sheet.{calling}", calling.label, scores, caption=say(f"oltree.about.{calling}"))


def trades(seat: Seated, hero: Figure) -> None:
    fields = Fields.of(seat, hero)
    hint(t("oltree.about.trades"))
    with row():
        for key, trade in hero.full.sheet_as(Patroller).trades.items():
            fields.remove_button(
                f"sheet.trades.{key}", say("modifier", label=trade.name, amount=trade.bonus), named=True
            )
    with row("trade-form"):
        st.text_input(t("oltree.field.trade"), key="trade-name", placeholder=t("oltree.trade_example"))
        whole_number(t("oltree.field.bonus"), key="trade-bonus", default=1)
        command_button(
            seat,
            t("button.add"),
            lambda: fields.adding(
                "sheet.trades",
                Trade(name=typed("trade-name"), bonus=typed("trade-bonus")),
                typed("trade-name"),
            ),
            key="add-trade",
            then=resetting(**{"trade-name": ""}),
        )


def gear(seat: Seated, hero: Figure) -> None:
    fields = Fields.of(seat, hero)
    armours = {
        bonus: say("modifier", label=say(f"oltree.armour.bonus_{bonus}"), amount=bonus) for bonus in ARMOURS
    }
    fields.choice("sheet.armour", say("oltree.field.armour"), armours)
    fields.toggle("sheet.shield", say("oltree.field.shield"))
    hint(t("oltree.about.animal"))


def states(seat: Seated, figure: Figure) -> None:
    quick_health(seat, figure)
    fields = Fields.of(seat, figure)
    flags = {
        f"sheet.{state}": say(f"oltree.field.{state}") for state in ("constrained", "weakened", "endangered")
    }
    fields.flags(say("oltree.states"), flags)
    hint(t("oltree.about.states"))
    if not isinstance(sheet := figure.full.sheet, Patroller):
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
    with st.container():
        if sheet.levels_due:
            roll_panel(seat, GainLevel(actor=figure.id), key="level")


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
