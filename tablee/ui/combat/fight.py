"""A fight on screen: its set-up, the turn order, the active combatant's actions, and the GM's controls."""

import streamlit as st
from markupsafe import Markup

from rules.actions.fight import EndFight, JoinFight, LeaveFight, StartFight
from rules.actions.foes import RevealFoe
from rules.actions.turns import Delay, EndTurn, Reorder, SetInitiative
from rules.character import Role, Status
from rules.phrase import say
from tablee.campaign.commands.undo import Undo
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import FightView, Figure
from tablee.ui.characters.conditions import condition_form, conditions
from tablee.ui.combat.foes import (
    add_foes,
    foes_by_kind,
    keep_encounter,
    players_roll,
    saved_encounters,
    waiting_foes,
)
from tablee.ui.combat.forecast import forecast_panel, what_if_forecast
from tablee.ui.commands import command_button, typed
from tablee.ui.controls import drawer, own, pick_figure, row, switch, whole_number
from tablee.ui.fields import Fields
from tablee.ui.figures import health, states
from tablee.ui.games.panels import panels_of
from tablee.ui.language import literal, t
from tablee.ui.markup import heading, hint, show, tag

_CROWD = 9
"""More combatants than a phone can show above the roll panel."""


def fight_setup(seat: Seated) -> None:
    heading(t("nav.combat"), 1)
    if not seat.view.is_gm:
        hint(t("fight.none"))
        return
    saved_encounters(seat)
    with st.container(border=True):
        add_foes(seat)
    waiting_foes(seat)
    start = StartFight(players_roll=players_roll(seat))
    if not foes_by_kind(seat):
        hint(t("fight.add_first"))
        return
    command_button(
        seat,
        t("fight.start"),
        start,
        key="start",
        type="primary",
        icon=":material/swords:",
        width="stretch",
    )
    with st.container(border=True):
        forecast_panel(seat)
    keep_encounter(seat)


def _combatant(figure: Figure, initiative: int, *, is_active: bool, has_acted: bool) -> Markup:
    looks = [
        figure.role,
        *(["active"] if is_active else []),
        *(["acted"] if has_acted else []),
        *(["down"] if figure.is_down else []),
        *(["veiled"] if figure.hidden else []),
    ]
    name = tag("strong", "▶ " if is_active else None, figure.name)
    return tag(
        f"li.combatant.{'.'.join(looks)}",
        tag("div.spread", name, tag("span.hint", initiative, title=t("fight.initiative"))),
        health(figure, most=1),
        states(figure),
        aria_current=str(is_active).lower(),
    )


def turn_order(fight: FightView) -> None:
    now = next((n for n, (figure, _) in enumerate(fight.order) if figure is fight.active), 0)
    cards = [
        _combatant(figure, initiative, is_active=figure is fight.active, has_acted=n < now)
        for n, (figure, initiative) in enumerate(fight.order)
    ]
    look = "crowded" if len(cards) > _CROWD else ""
    show(tag(f"ol.order.{look}", *cards, aria_label=t("fight.order"), tabindex="0"))


def turn_buttons(seat: Seated, fight: FightView) -> None:
    active = fight.active
    with row("turn-buttons"):
        if fight.last_turn:
            command_button(
                seat,
                t("fight.previous"),
                Undo(entry=fight.last_turn),
                key="iconic-previous",
                icon=":material/undo:",
            )
        if active and active.may_play:
            label = t("fight.next") if seat.view.is_gm else t("fight.end_my_turn")
            command_button(
                seat,
                label,
                EndTurn(actor=active.id),
                key="end-turn",
                icon=":material/skip_next:",
                width="stretch",
            )
            command_button(seat, t("fight.delay"), Delay(actor=active.id), key="delay")
        elif seat.view.is_gm:
            command_button(
                seat,
                t("fight.next"),
                EndTurn(actor=""),
                key="end-turn",
                icon=":material/skip_next:",
                width="stretch",
            )
        fighting = {figure.id for figure, _ in fight.order}
        for hero in seat.view.playable:
            if hero.id not in fighting:
                command_button(
                    seat,
                    literal(say("fight.join", who=hero.name)),
                    JoinFight(actor=hero.id),
                    key=f"join-{hero.id}",
                )


def combatant_actions(seat: Seated, fight: FightView) -> None:
    """The panel stays in place off one's turn, so that the next move can be weighed while waiting."""
    mine = [figure for figure, _ in fight.order if figure.may_play and figure.can_act]
    with st.container(key="actions"):
        if not mine:
            fallen = (one for one, _ in fight.order if one.is_mine and one.status is Status.ACTIVE)
            if hero := next((one for one in fallen if one.role is Role.HERO), None):
                panels_of(seat).fallen(seat, hero)
            return
        actor = fight.active if fight.active in mine and fight.active else mine[0]
        whose = say("fight.acting" if actor is fight.active else "fight.not_their_turn", who=actor.name)
        show(tag("p.hint", whose) if len(mine) > 1 or actor is not fight.active else None)
        panels_of(seat).fight(seat, actor)


def _are_allies(one: Figure, other: Figure) -> bool:
    return (one.role is Role.FOE) == (other.role is Role.FOE)


def targets_of(seat: Seated, actor: Figure) -> list[Figure]:
    """Those still standing, opponents first."""
    others = (
        [figure for figure, _ in seat.view.fight.order if figure.id != actor.id] if seat.view.fight else []
    )
    standing = [figure for figure in others if not figure.is_down]
    return sorted(standing, key=lambda figure: _are_allies(figure, actor))


def pick_target(seat: Seated, actor: Figure) -> Figure | None:
    """Allies are offered only on request, which keeps the usual choice short."""
    standing = targets_of(seat, actor)
    opponents = [one for one in standing if not _are_allies(one, actor)]
    offered = standing if st.session_state.get("friendly-fire") else opponents
    if not offered:
        hint(t("fight.no_target"))
        return None
    return pick_figure(t("fight.target"), offered, key=own("target", actor.id))


def fight_tools(seat: Seated, fight: FightView) -> None:
    playable = [figure for figure, _ in fight.order if figure.may_play]
    with drawer(t("fight.adjust"), key="adjust", icon="healing") as is_open:
        if is_open and playable:
            _adjust(seat, pick_figure(t("fight.who"), playable, key="adjusted"))
    if not seat.view.is_gm:
        return
    with drawer(t("condition.add"), key="fight-conditions", icon="thunderstorm") as is_open:
        if is_open:
            condition_form(seat, playable)
    with drawer(t("fight.reinforcements"), key="reinforcements", icon="group_add") as is_open:
        if is_open:
            add_foes(seat)
    with drawer(t("forecast.title"), key="forecast", icon="insights") as is_open:
        if is_open:
            what_if_forecast(seat)
    won = not any(figure.role is Role.FOE and not figure.is_down for figure, _ in fight.order)
    command_button(
        seat,
        t("fight.end"),
        EndFight(),
        key="end-fight",
        type="primary" if won else "secondary",
        icon=":material/flag:",
        width="stretch",
    )


def _adjust(seat: Seated, figure: Figure) -> None:
    panels_of(seat).state(seat, figure)
    conditions(seat, figure)
    with row():
        command_button(seat, t("fight.flee"), LeaveFight(actor=figure.id), key=f"flee-{figure.id}")
        command_button(
            seat,
            t("fight.surrender"),
            LeaveFight(actor=figure.id, surrenders=True),
            key=f"surrender-{figure.id}",
        )
        if seat.view.is_gm:
            for earlier, label, icon in (
                (True, t("fight.earlier"), "arrow_upward"),
                (False, t("fight.later"), "arrow_downward"),
            ):
                command_button(
                    seat,
                    label,
                    Reorder(combatant=figure.id, earlier=earlier),
                    key=f"{icon}-{figure.id}",
                    icon=f":material/{icon}:",
                )
            if figure.hidden:
                command_button(
                    seat,
                    t("fight.reveal"),
                    RevealFoe(foe=figure.id),
                    key=f"reveal-{figure.id}",
                    type="primary",
                )
    with row():
        whole_number(t("field.initiative"), key="initiative", default=10)
        command_button(
            seat,
            t("fight.set_initiative"),
            lambda: SetInitiative(actor=figure.id, initiative=typed("initiative")),
            key=f"initiative-{figure.id}",
        )
    if figure.role is not Role.HERO:
        flags = {name: say(f"field.{name}") for name in ("health_shown", "defence_hidden")}
        Fields.of(seat, figure).flags(say("fight.players_see"), flags)
    switch(t("fight.friendly_fire"), key="friendly-fire")
