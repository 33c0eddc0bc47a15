"""Panels for characters who are dying, in a coma or convalescing."""

from rules.core.phrase import msg
from rules.games.aossyale.convalescence import PlaceInCare
from rules.games.aossyale.dying import Awaken, CountDown
from rules.games.aossyale.sheet import OUTSIDE_HEALER, Body
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.aossyale.care import has_a_life_to_save, has_care_to_give, healers_for, treatments
from tablee.ui.games.aossyale.settings import house_rules
from tablee.ui.panels.map.tools import map_tool
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import chips, hint, show, tag
from tablee.ui.session.width import is_wide
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.controls import row
from tablee.ui.widgets.scoped import box


def _needs_a_healer(sheet: Body) -> bool:
    return bool(sheet.wounds) or sheet.coma is not None


def patient_list(client: SeatClient) -> None:
    """The heroes who need a healer, among the map's tools, since that is where days pass."""
    if _patients(client):
        with map_tool(t("map.patients"), key="patients", icon="healing", expanded=not is_wide()) as is_open:
            if is_open:
                _patient_cards(client)


def _patients(client: SeatClient) -> list[CharacterView]:
    sheets = ((hero, hero.full.sheet_as(Body)) for hero in client.view.heroes)
    return [hero for hero, sheet in sheets if sheet.agony or _needs_a_healer(sheet)]


def _patient_cards(client: SeatClient) -> None:
    for hero in _patients(client):
        wounds = (wound.label(zone) for zone, wound in hero.full.sheet_as(Body).wounds.items())
        with box(border=True, gap="xsmall"):
            show(tag("div.spread", tag("strong", hero.name), chips(wounds)))
            patient_panel(client, hero, "infirmary")


def aftermath(client: SeatClient) -> None:
    """Draws rescue and first aid, then convalescence. First aid is left out while a question is pending."""
    is_asked = any(question.is_mine for question in client.view.questions)
    is_needed = has_a_life_to_save if is_asked else has_care_to_give
    with box():
        for hero in client.view.heroes:
            if hero.is_mine and not hero.is_down and is_needed(client, hero):
                treatments(client, hero, f"aftermath-{hero.id}")
    _patient_cards(client)


def patient_panel(client: SeatClient, character: CharacterView, place: str) -> None:
    sheet, key = character.full.sheet_as(Body), f"{place}-{character.id}"
    with box():
        if sheet.agony or sheet.coma is not None:
            _dying_or_coma(client, character, key)
        if _needs_a_healer(sheet) and not (client.view.fight or sheet.agony):
            _convalescence(client, character, key)


def _dying_or_coma(client: SeatClient, character: CharacterView, key: str) -> None:
    sheet = character.full.sheet_as(Body)
    if sheet.agony:
        advice = msg("aossyale.dying.advice", count=sheet.agony.rounds_left)
    elif any(wound.is_permanent for wound in sheet.wounds.values()):
        advice = msg("aossyale.coma.lasting")
    else:
        advice = msg("aossyale.coma.advice", count=sheet.coma or 0)
    rank = house_rules(client).coma_healer_rank.label
    needs = tag("p.hint", msg("aossyale.coma.needs", rank=rank)) if sheet.coma else None
    show(tag("p.warning", advice), needs)
    if not client.view.is_gm:
        return
    with row():
        if sheet.agony:
            label = t("aossyale.dying.count_down")
            command_button(
                client, label, CountDown(actor=character.id), key=f"count-down-{key}", type="primary"
            )
        command_button(client, t("aossyale.coma.wake"), Awaken(actor=character.id), key=f"wake-{key}")


def _convalescence(client: SeatClient, character: CharacterView, key: str) -> None:
    sheet = character.full.sheet_as(Body)
    rules = house_rules(client)
    names = {
        one.id: one.name
        if not sheet.coma or one.sheet_as(Body).can_treat_a_coma(rules)
        else t("aossyale.coma.wounds_only", healer=one.name)
        for one in healers_for(client, character)
    }
    if client.view.is_gm or sheet.healer == OUTSIDE_HEALER:
        names[OUTSIDE_HEALER] = t("aossyale.convalescence.stranger")
    if not names:
        hint(t("aossyale.convalescence.nobody"))
    elif rules.convalescence_needs_rest:
        hint(t("aossyale.convalescence.needs_rest"))
    covered = all(wound.convalescent for wound in sheet.wounds.values())
    with row():
        for healer, name in names.items():
            in_charge = covered and healer == sheet.healer
            label = "aossyale.convalescence.leave" if in_charge else "aossyale.convalescence.enter"
            command_button(
                client,
                plain_label(msg(label, healer=name)),
                PlaceInCare(patient=character.id, healer=None if in_charge else healer),
                key=f"healer-{key}-{healer}",
                icon=":material/close:" if in_charge else ":material/bed:",
            )
