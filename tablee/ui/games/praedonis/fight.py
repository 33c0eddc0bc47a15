"""A combatant's turn: an attack, or else cover, a flight, a hold or a rescue."""

import streamlit as st

from rules.character import Status
from rules.phrase import Text, say
from rules.praedonis.boosts import TakeInitiative
from rules.praedonis.combat import Strike, Swing
from rules.praedonis.contests import Oppose, Stake
from rules.praedonis.game import TYPICAL_ARMOUR
from rules.praedonis.health import Rescue
from tablee.campaign.seated import Seated
from tablee.campaign.view import Figure
from tablee.ui.commands import command_button
from tablee.ui.controls import drawer, pick, pick_figure, row, whole_number
from tablee.ui.fields import Fields
from tablee.ui.fight import pick_target, targets_of
from tablee.ui.games.praedonis.effort import effort_panel, others, scores_of, tokens_of
from tablee.ui.language import literal, t
from tablee.ui.markup import hint

_NOBODY = ""


def _weapon(seat: Seated, figure: Figure) -> str:
    scores = scores_of(seat, figure)
    names = {id_: arm.name for id_, arm in scores.arms.items()}
    with st.container():
        if len(names) == 1:
            return scores.wielded
        key = f"weapon-{figure.id}-{scores.wielded}"
        return pick(t("praedonis.tab.weapons"), names, key=key, default=scores.wielded)


def weapon_rolls(seat: Seated, figure: Figure) -> None:
    weapon = _weapon(seat, figure)
    marks: dict[str, Text] = {_NOBODY: t("praedonis.gm_number")}
    marks |= {one.id: one.name for one in others(seat, figure)}
    if target := pick(t("fight.target"), marks, key=f"aim-{figure.id}"):
        effort_panel(seat, figure, Strike, key="strike", weapon=weapon, target=target)
        return
    with row("inline-armour"):
        armour = whole_number(t("praedonis.armour"), key="swing-armour", default=TYPICAL_ARMOUR)
    effort_panel(seat, figure, Swing, key="swing", weapon=weapon, armour=armour)


def turn(seat: Seated, figure: Figure) -> None:
    if figure.is_down:
        hint(say("praedonis.out_of_it", who=figure.name))
        return
    with st.container():
        if target := pick_target(seat, figure):
            effort_panel(seat, figure, Strike, key="attack", weapon=_weapon(seat, figure), target=target.id)
    stances = {f"sheet.{stance}": say(f"praedonis.field.{stance}") for stance in ("covered", "steadied")}
    Fields.of(seat, figure).flags(say("praedonis.stances"), stances, label_visibility="collapsed")
    with st.container():
        if tokens := tokens_of(figure):
            command_button(
                seat,
                literal(say("praedonis.boost.initiative", count=tokens)),
                TakeInitiative(actor=figure.id),
                key=f"first-{figure.id}",
                icon=":material/bolt:",
            )
    rescue(seat, figure, key="fight")
    with drawer(t("praedonis.manoeuvres"), key="manoeuvres", icon="sprint") as is_open:
        if is_open and (around := targets_of(seat, figure)):
            stakes = {stake: say(f"praedonis.stake.{stake}") for stake in (Stake.FLIGHT, Stake.HOLD)}
            stake = pick(t("praedonis.manoeuvres"), stakes, key="manoeuvre")
            opponent = pick_figure(t("praedonis.opponent"), around, key=f"foil-{figure.id}", titled=True)
            effort_panel(seat, figure, Oppose, key="manoeuvre", stake=stake, opponent=opponent.id)


def rescue(seat: Seated, figure: Figure, *, key: str) -> None:
    """It is there only while someone on their side is down."""
    fallen = [one for one in others(seat, figure) if one.is_down and one.role is figure.role]
    with st.container():
        if fallen and not figure.is_down and figure.status is Status.ACTIVE:
            title = literal(say("praedonis.health.rescue_of", who=tuple(one.name for one in fallen)))
            with drawer(title, key=f"rescue-{key}", icon="medical_services") as is_open:
                if is_open:
                    patient = pick_figure(t("fight.who"), fallen, key=f"patient-{key}")
                    effort_panel(seat, figure, Rescue, key=f"rescue-{key}", patient=patient.id)
