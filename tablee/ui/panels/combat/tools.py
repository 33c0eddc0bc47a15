"""Fight tools: manual adjustments, conditions, reinforcements and ending the fight."""

from typing import Any

from rules.actions.fight import EndFight, LeaveFight
from rules.actions.foes import RevealFoe
from rules.actions.turns import Reorder, SetInitiative
from rules.core.phrase import msg
from rules.world.character import Role
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView, CharacterView, FightView
from tablee.ui.panels.characters.conditions import condition_form, conditions
from tablee.ui.panels.combat.foes import add_foes
from tablee.ui.panels.combat.forecast import what_if_forecast
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.panels.portraits import character_portrait
from tablee.ui.panels.roll_panel import FRIENDLY_FIRE
from tablee.ui.session.language import t
from tablee.ui.session.screen import panel
from tablee.ui.widgets.buttons import command_button, value_of
from tablee.ui.widgets.confirmation import confirmed_button
from tablee.ui.widgets.controls import drawer, per_character, pick_character, row, switch, whole_number
from tablee.ui.widgets.fields import Fields


@panel
def fight_tools(client: SeatClient) -> None:
    """A closed drawer reads nothing, so this is seldom redrawn."""
    with drawer(t("fight.adjust"), key="adjust", icon="healing") as is_open:
        if is_open and (playable := _playable(client)) and client.view.fight:
            character = pick_character(t("fight.who"), playable, key="adjusted")
            game_ui(client).state(client, character)
            conditions(client, character)
            place_in_fight(client, client.view.fight, character)
            if character.role is not Role.HERO:
                character_portrait(client, character)
            switch(t("fight.friendly_fire"), key=FRIENDLY_FIRE)
    if not client.view.is_gm:
        return
    with drawer(t("condition.add"), key="fight-conditions", icon="thunderstorm") as is_open:
        if is_open:
            condition_form(client, _playable(client))
    with drawer(t("fight.reinforcements"), key="reinforcements", icon="group_add") as is_open:
        if is_open:
            add_foes(client)
    with drawer(t("forecast.title"), key="forecast", icon="insights") as is_open:
        if is_open:
            what_if_forecast(client)
    end_fight_button(client)


def _playable(client: SeatClient) -> list[CharacterView]:
    fight = client.view.fight
    return [character for character, _ in fight.order if character.may_play] if fight else []


def _foes_standing(view: CampaignView) -> int:
    return sum(one.role is Role.FOE and not one.is_down for one in view.characters.values())


@panel
def end_fight_button(client: SeatClient) -> None:
    standing, label = client.select(_foes_standing), t("fight.end")
    style: dict[str, Any] = {"icon": ":material/flag:", "width": "stretch"}
    if standing or client.view.questions:
        warning = msg("fight.end_anyway", count=standing) if standing else msg("fight.end_waiting")
        confirmed_button(client, label, EndFight(), key="end-fight", warning=warning, confirm=label, **style)
    else:
        command_button(client, label, EndFight(), key="end-fight", type="primary", **style)


def place_in_fight(client: SeatClient, fight: FightView, character: CharacterView) -> None:
    """Leaving, moving in the order, and what players see of a foe."""
    with row():
        command_button(client, t("fight.flee"), LeaveFight(actor=character.id), key=f"flee-{character.id}")
        command_button(
            client,
            t("fight.surrender"),
            LeaveFight(actor=character.id, surrenders=True),
            key=f"surrender-{character.id}",
        )
        if client.view.is_gm:
            for earlier, label, icon in (
                (True, t("fight.earlier"), "arrow_upward"),
                (False, t("fight.later"), "arrow_downward"),
            ):
                command_button(
                    client,
                    label,
                    Reorder(combatant=character.id, earlier=earlier),
                    key=f"{icon}-{character.id}",
                    icon=f":material/{icon}:",
                )
            if character.hidden:
                command_button(
                    client,
                    t("fight.reveal"),
                    RevealFoe(foe=character.id),
                    key=f"reveal-{character.id}",
                    type="primary",
                )
    with row():
        rolled = next(initiative for one, initiative in fight.order if one.id == character.id)
        slot = per_character("initiative", f"{character.id}-{rolled}")
        whole_number(t("field.initiative"), key=slot, default=rolled)
        command_button(
            client,
            t("fight.set_initiative"),
            lambda: SetInitiative(actor=character.id, initiative=value_of(slot)),
            key=f"initiative-{character.id}",
        )
    if character.role is not Role.HERO:
        flags = {name: msg(f"field.{name}") for name in ("health_shown", "defence_hidden")}
        Fields.of(client, character).flags(msg("fight.players_see"), flags)
