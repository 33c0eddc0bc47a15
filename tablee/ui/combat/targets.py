"""Whom a combatant may aim at."""

import streamlit as st

from rules.character import Role
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import Figure
from tablee.ui.controls import own, pick_figure
from tablee.ui.language import t
from tablee.ui.markup import hint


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
