"""Tracking a body's state, and spending tokens and upgrades."""

from rules.core.phrase import Text, msg
from rules.games.soulstack.care import MarkWound
from rules.games.soulstack.resources import TOKEN_WORTH, Refill, RunGenerator, SpendToken
from rules.games.soulstack.sheet import Fighter, Foe, Soul
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.games.soulstack import hangar
from tablee.ui.games.soulstack.advancement import upgrade_buttons
from tablee.ui.games.soulstack.care import care_panel, first_aid_panel
from tablee.ui.games.soulstack.settings import house_rules
from tablee.ui.panels.characters.conditions import quick_health
from tablee.ui.panels.roll_panel import roll_panel
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import hint, show
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.controls import drawer, row
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.scoped import box


def state_panel(client: SeatClient, character: CharacterView) -> None:
    sheet = character.full.sheet_as(Fighter)
    with box():
        if isinstance(sheet, Soul) and sheet.upgrades_due:
            upgrade_buttons(client, character, sheet)
    show(hangar.body_card(client, sheet.host, gauges=False) if isinstance(sheet, Soul) else None)
    quick_health(client, character)
    with box():
        if isinstance(sheet, Soul):
            tokens(client, character, sheet, key="token")
    _afflictions(client, character, sheet)
    with box():
        if sheet.host.generator_level:
            with drawer(
                t("soulstack.generator.title", count=sheet.host.fuel), key="generator", icon="bolt"
            ) as is_open:
                if is_open:
                    _generator(client, character, sheet)
    if house_rules(client).first_aid_dice:
        with drawer(t("soulstack.care.first_aid"), key="flesh-aid", icon="medical_services") as is_open:
            if is_open:
                first_aid_panel(client, character, sheet)
    with drawer(t("soulstack.care.drawer"), key="care", icon="healing") as is_open:
        if is_open:
            care_panel(client, character, sheet)
    if isinstance(sheet, Soul):
        title = t("soulstack.hangar.change")
        with drawer(title, key="transfer", icon="swap_horiz", expanded=character.is_down) as is_open:
            if is_open:
                hangar.transfer(client, character, key="transfer")


def tokens(client: SeatClient, hero: CharacterView, soul: Soul, *, key: str) -> None:
    body, rules = soul.body, house_rules(client)
    refills = {
        Refill.HP: (msg("soulstack.hp_short"), body.hp(rules) < body.max_hp(rules)),
        Refill.ENERGY: (body.energy_label, body.energy(rules) < body.max_energy(rules)),
        Refill.FUEL: (msg("soulstack.field.fuel"), True),
    }
    hint(msg("soulstack.token.held", count=soul.tokens))
    with row():
        for refill, (label, is_useful) in refills.items():
            if refill is not Refill.FUEL or body.generator_level:
                command_button(
                    client,
                    plain_label(msg("modifier", label=label, amount=TOKEN_WORTH)),
                    SpendToken(actor=hero.id, on=refill),
                    key=f"{key}-{refill}-{hero.id}",
                    disabled=not (soul.tokens and is_useful),
                )


def _afflictions(client: SeatClient, character: CharacterView, sheet: Fighter) -> None:
    with row():
        for key, penalty in sheet.penalties.items():
            label = msg("modifier", label=penalty.label, amount=-penalty.amount)
            Fields.of(client, character).remove_button(f"sheet.penalties.{key}", label, named=True)
        if client.view.is_gm:
            command_button(
                client,
                t("soulstack.wound.mark"),
                MarkWound(actor=character.id),
                key=f"wound-{character.id}",
                icon=":material/personal_injury:",
            )


def _generator(client: SeatClient, character: CharacterView, sheet: Fighter) -> None:
    body, fields = sheet.host, Fields.of(client, character)
    path, level = "sheet" if isinstance(sheet, Foe) else "sheet.body", body.generator_level
    hint(t("soulstack.about.throttle"))
    options: dict[int, Text] = {dice: str(dice) for dice in range(level)}
    options[max(level, body.throttle)] = str(level)
    fields.choice(f"{path}.throttle", msg("soulstack.field.throttle"), options)
    fields.number(f"{path}.fuel", msg("soulstack.field.fuel"))
    dice = body.generator_dice
    if dice and not client.view.fight:
        roll_panel(client, RunGenerator(actor=character.id, dice=dice), key="run-generator")
