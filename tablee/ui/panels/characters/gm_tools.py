"""The GM's tools: calling for rolls, awards, conditions and NPCs."""

from collections.abc import Callable
from contextlib import suppress

from pydantic import ValidationError

from rules.actions.characters import AddNpc, Award
from rules.actions.rolls import CallForRolls
from rules.core.phrase import msg
from rules.core.refusal import Refusal
from rules.engine.action import CharacterAction
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.panels.bestiary import foe_choice
from tablee.ui.panels.characters.conditions import condition_form
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.panels.roll_panel import clear_extra_modifier
from tablee.ui.session.language import t, translate
from tablee.ui.session.markup import hint, show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets.buttons import command_button, value_of
from tablee.ui.widgets.character_cards import chance_rows
from tablee.ui.widgets.controls import drawer, pick, pick_characters, row, switch, whole_number


def call_for_rolls(client: SeatClient, hero: CharacterView | None = None) -> None:
    """Without a `hero`, the GM picks who rolls."""
    if not client.view.heroes:
        hint(t("home.no_party"))
        return
    party = client.view.heroes
    heroes = [hero] if hero else pick_characters(t("field.heroes"), party, key="called", everyone=True)
    roll_of = game_ui(client).call(client)
    command_button(
        client,
        t("roll.call"),
        lambda: CallForRolls(rolls=tuple(roll_of(actor=hero.id) for hero in heroes)),
        key="call",
        then=_clear_call_bonuses,
        type="primary",
        icon=":material/campaign:",
    )
    _chances(client, heroes, roll_of)


def _clear_call_bonuses() -> None:
    """Resets the call's `extra_modifier`, and every widget whose key ends in "-for-one-call"."""
    clear_extra_modifier("call")
    for key in [key for key in ui_state if str(key).endswith("-for-one-call")]:
        del ui_state[key]


def _chances(
    client: SeatClient, heroes: list[CharacterView], roll_of: Callable[..., CharacterAction]
) -> None:
    """Shows each hero's chance of success, to help the GM set the difficulty."""
    rows = []
    for hero in heroes:
        with suppress(Refusal, ValidationError):  # The call button reports the error.
            if (odds := client.odds(roll_of(actor=hero.id))) and odds.events:
                rows.append((hero.name, float(next(iter(odds.events.values()))), 0))
    show(tag("h3", t("gm.chances")) if rows else None, chance_rows(rows))


def party_tools(client: SeatClient) -> None:
    if client.view.heroes:
        with drawer(t("gm.award"), key="award", icon="military_tech") as is_open:
            if is_open:
                award_form(client)
        with drawer(t("condition.add"), key="conditions", icon="thunderstorm") as is_open:
            if is_open:
                condition_form(client, client.view.heroes, everyone=True)
    with drawer(t("gm.npc"), key="npc", icon="theater_comedy") as is_open:
        if is_open:
            template = foe_choice(client, "npc")
            switch(t("field.hidden"), key="npc-hidden")
            command_button(
                client,
                t("button.add"),
                lambda: AddNpc(
                    name=translate(template().name), template=template(), hidden=value_of("npc-hidden")
                ),
                key="add-npc",
            )


def award_form(client: SeatClient) -> None:
    game = client.view.game
    heroes = pick_characters(t("field.heroes"), client.view.heroes, key="awarded", everyone=True)
    awards = {key: msg(f"{game.id}.field.{key}") for key in game.offered_awards(client.view.settings)}
    what = pick(t("gm.award"), awards, key="award-what")
    with row():
        whole_number(t("field.amount"), key="award-amount", default=1)
        command_button(
            client,
            t("gm.grant"),
            lambda: Award(
                heroes=tuple(hero.id for hero in heroes), what=what, amount=value_of("award-amount")
            ),
            key="grant",
            type="primary",
        )
