"""Spare bodies, vehicles and ships, and what the party has at hand."""

import streamlit as st
from markupsafe import Markup

from rules.phrase import Text, say
from rules.soulstack.body import Body
from rules.soulstack.care import Service
from rules.soulstack.failures import EndSession
from rules.soulstack.hangar import AddBody, Hangar, Restock, ScrapBody, Transfer
from rules.soulstack.settings import Cap, HouseRules
from rules.soulstack.sheet import Soul, Stack
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import Figure
from tablee.ui.commands import command_button, typed
from tablee.ui.controls import drawer, pick, row, switch, whole_number
from tablee.ui.fields import Fields
from tablee.ui.figures import bar
from tablee.ui.games.soulstack.creation import body_form, modifier_scales
from tablee.ui.language import literal, t
from tablee.ui.markup import chips, hint, show, tag

_FACILITIES = "infirmary", "workshop"


def stores_of(seat: Seated) -> Hangar:
    stores = seat.view.party.stores
    assert isinstance(stores, Hangar)
    return stores


def _at_hand(hangar: Hangar) -> list[Text]:
    return [say(f"soulstack.field.{facility}") for facility in _FACILITIES if getattr(hangar, facility)]


def summary(seat: Seated) -> Markup | None:
    hangar = stores_of(seat)
    rations = say("soulstack.rations.held", count=hangar.rations)
    return chips([rations, say("soulstack.hangar.held", count=len(hangar.bodies)), *_at_hand(hangar)])


def body_card(seat: Seated, body: Body, *, gauges: bool = True) -> Markup:
    rules = seat.view.rules(HouseRules)
    weapon = rules.weapons.get(body.weapon)
    levels = {"generator": body.generator_level, "fuel": body.fuel if body.generator_level else 0}
    levels |= {
        field: getattr(body, field) for field in ("life_upgrades", "energy_upgrades", "wound_upgrades")
    }
    scores = {cap.value: body.cap(cap) for cap in Cap} | levels
    traits = [
        *(say("score", label=say(f"soulstack.field.{key}"), value=n) for key, n in scores.items() if n),
        *(
            say("modifier", label=skill.name, amount=body.modifier(key))
            for key, skill in rules.skills.items()
            if body.modifier(key)
        ),
        *([say("soulstack.arm", name=weapon.name, dice=weapon.effect_dice)] if weapon else []),
    ]
    nature = say(f"soulstack.field.{body.nature}")
    kind = say("soulstack.body.kind", nature=nature, size=body.size.label, scale=body.size.scale)
    bars = [bar(gauge, is_health=n == 0) for n, gauge in enumerate(body.gauges(rules))]
    return tag(
        "div.card",
        tag("div.spread", tag("strong.name", body.label), tag("span.hint", kind)),
        tag("div.gauges", *bars) if gauges else None,
        chips(traits),
        chips(body.wound_tags() if gauges else [], "state"),
    )


def _pick_body(seat: Seated, key: str) -> str | None:
    bodies = stores_of(seat).bodies
    with st.container():
        if not bodies:
            hint(t("soulstack.hangar.empty"))
            return None
        chosen = pick(t("soulstack.hangar.title"), {id_: one.label for id_, one in bodies.items()}, key=key)
        show(body_card(seat, bodies[chosen]))
        return chosen


def transfer(seat: Seated, hero: Figure, *, key: str) -> None:
    if hero.full.sheet_as(Soul).stack is not Stack.INTACT:
        hint(t("soulstack.hangar.stuck"))
        return
    hint(t("soulstack.about.transfer"))
    if chosen := _pick_body(seat, f"{key}-body"):
        command_button(
            seat,
            literal(say("soulstack.hangar.move", who=hero.name)),
            Transfer(actor=hero.id, body=chosen),
            key=f"{key}-{hero.id}",
            type="primary",
            icon=":material/swap_horiz:",
            width="stretch",
        )


def facilities(seat: Seated) -> None:
    if seat.view.is_gm:
        flags = {f"stores.{facility}": say(f"soulstack.field.{facility}") for facility in _FACILITIES}
        Fields.of_party(seat).flags(say("soulstack.care.at_hand"), flags)
    else:
        show(chips(_at_hand(stores_of(seat))))


def on_the_road(seat: Seated) -> None:
    with drawer(t("soulstack.hangar.title"), key="hangar", icon="rocket_launch") as is_open:
        if is_open:
            _hangar(seat)
    with drawer(t("soulstack.rations.drawer"), key="supplies", icon="restaurant") as is_open:
        if is_open:
            _supplies(seat)
    if seat.view.is_gm:
        command_button(
            seat, t("soulstack.session.end"), EndSession(), key="end-session", icon=":material/flag:"
        )


def _hangar(seat: Seated) -> None:
    chosen, is_gm = _pick_body(seat, "spare-body"), seat.view.is_gm
    with st.container():
        if chosen:
            _spare(seat, chosen)
    if is_gm and (patterns := seat.view.rules(HouseRules).patterns):
        names = {key: one.name for key, one in patterns.items()}
        pattern = pick(t("soulstack.field.patterns"), names, key="pattern", titled=True)
        command_button(
            seat, t("soulstack.hangar.add"), AddBody(pattern=pattern), key="add-body", icon=":material/add:"
        )


def _spare(seat: Seated, key: str) -> None:
    body, is_gm = stores_of(seat).bodies[key], seat.view.is_gm
    with row():
        if body.is_machine:
            command_button(seat, t("soulstack.care.service"), Service(patient=key), key="service")
        if is_gm:
            command_button(
                seat, t("button.delete"), ScrapBody(body=key), key="scrap", icon=":material/close:"
            )
    if is_gm and switch(t("soulstack.body.every_value"), key="edit-spare"):
        fields = Fields.of_party(seat)
        body_form(fields, f"stores.bodies.{key}")
        modifier_scales(fields, f"stores.bodies.{key}", body)


def _supplies(seat: Seated) -> None:
    hint(t("soulstack.about.rations"))
    with row():
        whole_number(t("soulstack.rations.change"), key="rations", default=1)
        command_button(seat, t("button.confirm"), lambda: Restock(rations=typed("rations")), key="restock")
    facilities(seat)
