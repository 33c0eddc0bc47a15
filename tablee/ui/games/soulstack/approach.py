"""The roll panel of a skill, with overdrive above it and support below."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import streamlit as st
from pydantic import ValidationError

from rules.character import Role, Status
from rules.phrase import Text, say
from rules.play.action import Deed
from rules.refusal import Refusal
from rules.soulstack.endeavour import Approach, Endeavour
from rules.soulstack.rolls import overdrive_risk
from rules.soulstack.settings import HouseRules
from rules.soulstack.sheet import Fighter
from tablee.campaign.seated import Seated
from tablee.campaign.view import Figure
from tablee.ui.commands import resetting
from tablee.ui.controls import pick, pick_many, switch
from tablee.ui.games.soulstack.keypad import keypad
from tablee.ui.language import reader, t, worded
from tablee.ui.markup import hint
from tablee.ui.roll_panel import extra_modifier, roll_panel

_ALONE = ""


def skill_panel(
    seat: Seated,
    figure: Figure,
    skill: str,
    deed: Callable[..., Deed],
    *,
    key: str,
    more: Callable[[], dict[str, Any]] = dict,
) -> None:
    """`deed` is given the approach, and whatever `more` asks for among the options."""
    key = f"{key}-{figure.id}"
    above, panel = st.container(), st.container()
    with st.expander(t("soulstack.options"), icon=":material/tune:"):
        approach = _support(seat, figure, skill, key)
        inputs = more()

    def pushed(dice: int) -> Deed:
        return deed(actor=figure.id, approach=approach.but(overdrive=dice), **inputs)

    held_back = Endeavour(figure.full, seat.view.rules(HouseRules), skill, approach).test.held_back
    dial = f"overdrive-{key}-{skill}"
    with above:
        keys = {dice: _gain_and_risk(seat, pushed, dice) for dice in range(held_back + 1) if held_back}
        overdrive = keypad(t("soulstack.overdrive.title"), keys, key=dial) if keys else 0
    with panel:
        spent = resetting(**{dial: 0, f"gear-{key}": False, f"helper-{key}": _ALONE})
        roll_panel(seat, lambda: pushed(overdrive), key=key, then=spent)


def _gain_and_risk(seat: Seated, pushed: Callable[[int], Deed], dice: int) -> list[Text]:
    figures = [t("soulstack.overdrive.risk_short", chance=overdrive_risk(dice))] if dice else []
    with suppress(Refusal, ValidationError):  # The panel says why.
        if (odds := seat.odds(pushed(dice))) and "success" in odds.events:
            figures.insert(0, f"✓ {reader().chance(odds.events['success'])}")
        elif odds and odds.remarks:
            figures.insert(0, worded(odds.remarks[0]))
    name = say("soulstack.overdrive.dice", count=dice) if dice else say("soulstack.variant.no_overdrive")
    return [name, " · ".join(figures)]


def _support(seat: Seated, figure: Figure, skill: str, key: str) -> Approach:
    sheet, rules = figure.full.sheet_as(Fighter), seat.view.rules(HouseRules)
    attributes = {id_: one.name for id_, one in rules.circumstances.items() if sheet.has_attribute(id_)}
    helpers: dict[str, Text] = {
        ally.id: say("soulstack.dice.more", what=ally.name, count=dice)
        for ally in _allies(seat, figure)
        if (dice := ally.full.sheet_as(Fighter).support(skill))
    }
    with st.container():
        label = t("soulstack.attribute_applies")
        met = pick_many(label, attributes, key=f"attributes-{key}") if attributes else []
    with st.container():
        helper = _ALONE
        if helpers:
            options = {_ALONE: t("soulstack.help.nobody"), **helpers}
            helper = pick(t("soulstack.help.title"), options, key=f"helper-{key}", titled=True)
        else:
            hint(t("soulstack.help.none"))
    gear = switch(
        t("soulstack.token.for_gear", count=sheet.tokens), key=f"gear-{key}", disabled=not sheet.tokens
    )
    return Approach(
        gear=gear and sheet.tokens > 0,
        helper=helper or None,
        circumstances=tuple(met),
        extra=extra_modifier(key),
    )


def _allies(seat: Seated, figure: Figure) -> list[Figure]:
    return [
        one
        for one in seat.view.figures.values()
        if one.character
        and one.id != figure.id
        and one.status is Status.ACTIVE
        and not (one.is_down or one.hidden)
        and (one.role is Role.FOE) == (figure.role is Role.FOE)
    ]
