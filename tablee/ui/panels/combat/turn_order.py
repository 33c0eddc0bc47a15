"""The turn order, the buttons that pass turns, and the acting combatant's panel."""

from markupsafe import Markup

from rules.actions.fight import JoinFight
from rules.actions.turns import Delay, EndTurn
from rules.core.phrase import msg
from rules.world.character import Role, Status
from tablee.campaign.commands.undo import Undo
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CampaignView, CharacterView, FightView
from tablee.ui.panels.combat.group import group_attack
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import hint, show, tag
from tablee.ui.session.screen import panel
from tablee.ui.session.selection import Section, follow_turns, selected_for
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.character_cards import health, states
from tablee.ui.widgets.controls import row
from tablee.ui.widgets.portraits import portrait
from tablee.ui.widgets.scoped import box

_CROWD = 9
"""Above this many combatants, the cards are made smaller to fit on a phone."""


def combatant_looks(fight: FightView, character: CharacterView) -> str:
    """The classes of a combatant's card."""
    order = [one.id for one, _ in fight.order]
    looks = {
        "active": character is fight.active,
        "acted": fight.active and order.index(character.id) < order.index(fight.active.id),
        "down": character.is_down,
        "veiled": character.hidden,
    }
    return ".".join(["combatant", character.role, *(look for look, has in looks.items() if has)])


def _combatant(fight: FightView, character: CharacterView, initiative: int) -> Markup:
    face = portrait(character.name, character.portrait, "small")
    return tag(
        f"li.{combatant_looks(fight, character)}",
        tag("div.with-portrait", face, tag("strong", character.name)),
        tag("span.corner-rank", initiative, title=t("fight.initiative")),
        health(character, most=1),
        states(character),
        aria_current=str(character is fight.active).lower(),
    )


def turn_order(fight: FightView) -> None:
    cards = [_combatant(fight, character, initiative) for character, initiative in fight.order]
    look = "crowded" if len(cards) > _CROWD else ""
    show(tag(f"ol.order.{look}", *cards, aria_label=t("fight.order"), tabindex="0"))


@panel
def turn_order_panel(client: SeatClient) -> None:
    if fight := client.view.fight:
        turn_order(fight)


@panel
def turn_buttons(client: SeatClient) -> None:
    if (fight := client.view.fight) is None:
        return
    active = fight.active
    with row("turn-buttons"):
        if fight.last_turn:
            command_button(
                client,
                t("fight.previous"),
                Undo(entry=fight.last_turn),
                key="iconic-previous",
                icon=":material/undo:",
            )
        mine = active if active and active.may_play else None
        if mine or client.view.is_gm:
            usual = "fight.next" if client.view.is_gm else "fight.end_my_turn"
            with box(key="next-turn"):
                command_button(
                    client,
                    t(usual if fight.has_begun else "fight.begin_now"),
                    EndTurn(actor=mine.id if mine else ""),
                    key="end-turn",
                    then=follow_turns,
                    icon=":material/skip_next:",
                    width="stretch",
                )
        if mine:
            command_button(client, t("fight.delay"), Delay(actor=mine.id), key="delay")
        fighting = {character.id for character, _ in fight.order}
        for hero in client.view.playable:
            if fight.has_begun and hero.id not in fighting:
                command_button(
                    client,
                    plain_label(msg("fight.join", who=hero.name)),
                    JoinFight(actor=hero.id),
                    key=f"join-{hero.id}",
                )


def acting_character(view: CampaignView) -> CharacterView | None:
    """Whose actions this seat is shown: one that the GM makes act, the active one, or else its first."""
    fight = view.fight
    if not (fight and fight.has_begun):
        return None
    mine = {one.id: one for one, _ in fight.order if one.may_play and one.can_act}
    wanted = selected_for(view, Section.ACT), fight.active and fight.active.id
    return next((mine[one] for one in (*wanted, *mine) if one and one in mine), None)


@panel
def combatant_actions(client: SeatClient) -> None:
    """Also drawn out of turn, so that a player can plan their next move."""
    if (fight := client.view.fight) is None:
        return
    mine = [character for character, _ in fight.order if character.may_play and character.can_act]
    with box(key="actions"):
        if not fight.has_begun:
            hint(t("fight.awaiting_initiatives"))
            return
        if (actor := acting_character(client.view)) is None:
            fallen = (one for one, _ in fight.order if one.is_mine and one.status is Status.ACTIVE)
            if hero := next((one for one in fallen if one.role is Role.HERO), None):
                game_ui(client).fallen(client, hero)
            return
        if fight.is_passing and actor is fight.active:
            show(tag("p.warning", t("group.passing"), role="status"))
            return
        whose = msg("fight.acting" if actor is fight.active else "fight.not_their_turn", who=actor.name)
        show(tag("p.hint.whose", whose) if len(mine) > 1 or actor is not fight.active else None)
        group_attack(client, actor)
        game_ui(client).fight(client, actor)
