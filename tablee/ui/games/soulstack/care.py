"""First aid, treating critical wounds and servicing machines."""

from functools import partial

from rules.games.soulstack.care import GiveFirstAid, Service, Treat, care_skill, needs_first_aid
from rules.games.soulstack.sheet import Fighter
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.soulstack import hangar
from tablee.ui.games.soulstack.roll_options import action_panel
from tablee.ui.games.soulstack.settings import house_rules
from tablee.ui.session.language import t
from tablee.ui.session.markup import hint
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.controls import pick, row


def first_aid_panel(client: SeatClient, character: CharacterView, sheet: Fighter) -> None:
    rules = house_rules(client)
    hint(t("soulstack.about.first_aid"))
    known = (character, *client.view.heroes, *client.view.playable)
    hurt = {one.id: one for one in known if needs_first_aid(one.full, rules)}
    if not hurt:
        hint(t("soulstack.care.nobody_hurt"))
        return
    names = {key: one.name for key, one in hurt.items()}
    patient = pick(t("soulstack.care.tend"), names, key="flesh-patient", titled=True)
    skill = care_skill(sheet, hurt[patient].full.sheet_as(Fighter).host, rules)
    action_panel(client, character, skill or "", partial(GiveFirstAid, patient=patient), key="flesh-aid")


def care_panel(client: SeatClient, character: CharacterView, sheet: Fighter) -> None:
    hint(t("soulstack.about.care"))
    hangar.facilities(client)
    with row():
        if sheet.host.is_machine:
            command_button(client, t("soulstack.care.service"), Service(patient=character.id), key="service")
    bodies = {
        **{one.id: (one.name, one.full.sheet_as(Fighter).host) for one in (character, *client.view.heroes)},
        **{one.id: (one.name, one.full.sheet_as(Fighter).host) for one in client.view.playable},
        **{key: (body.label, body) for key, body in hangar.stores_of(client).bodies.items()},
    }
    patients = {key: name for key, (name, body) in bodies.items() if body.critical_wounds}
    if not patients:
        hint(t("soulstack.care.nobody"))
        return
    patient = pick(t("soulstack.care.patient"), patients, key="patient", titled=True)
    skill = care_skill(sheet, bodies[patient][1], house_rules(client))
    action_panel(client, character, skill or "", partial(Treat, patient=patient), key="care")
