"""Choosing a weapon, and what to do with a turn."""

import streamlit as st

from rules.phrase import Text, say
from rules.runeterra.care import GiveFirstAid
from rules.runeterra.combat import Strike
from rules.runeterra.gear import BARE, arms_of
from rules.runeterra.health import is_dying
from rules.runeterra.settings import HouseRules
from rules.runeterra.sheet import Fighter
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import Figure
from tablee.ui.combat.targets import pick_target
from tablee.ui.controls import pick
from tablee.ui.games.runeterra.effort import effort_panel
from tablee.ui.games.runeterra.look import dress, snug
from tablee.ui.games.runeterra.spells import casting, usual_first
from tablee.ui.games.runeterra.state import death_saves
from tablee.ui.language import t
from tablee.ui.markup import hint, show


def weapon_rolls(seat: Seated, figure: Figure) -> None:
    arms = arms_of(figure.full, seat.view.rules(HouseRules))
    weapon = pick(
        t("runeterra.tab.weapons"), {id_: arm.label for id_, arm in arms.items()}, key=f"arm-{figure.id}"
    )
    _strike(seat, figure, weapon)


def _strike(seat: Seated, figure: Figure, weapon: str) -> None:
    if not seat.view.fight:
        effort_panel(seat, figure, Strike, key="attack", weapon=weapon)
        return
    with snug("target"):
        target = pick_target(seat, figure)
    if target:
        effort_panel(seat, figure, Strike, key="attack", weapon=weapon, target=target.id)


def _moves(seat: Seated, figure: Figure) -> dict[str, Text]:
    """By `kind:id`. A caster who still has the mana opens on a spell."""
    sheet, rules = figure.full.sheet_as(Fighter), seat.view.rules(HouseRules)
    arms, mana = arms_of(figure.full, rules), sheet.mana(rules)
    spells = {key: spell for key, spell in usual_first(sheet, rules).items() if spell.least_mana <= mana}
    dying = [one for one in seat.view.heroes if figure.full.is_hero and is_dying(one.full, rules)]
    return {
        **{f"spell:{key}": say("runeterra.spell_move", name=spell.name) for key, spell in spells.items()},
        **{f"arm:{id_}": arm.name for id_, arm in arms.items() if id_ != BARE or len(arms) == 1},
        **{f"aid:{one.id}": say("runeterra.first_aid.title", who=one.name) for one in dying},
        f"arm:{BARE}": arms[BARE].name,
    }


def turn(seat: Seated, figure: Figure) -> None:
    dress()
    if figure.is_down:
        show(*death_saves(seat, figure))
        hint(say("runeterra.down", who=figure.name))
        return
    moves = _moves(seat, figure)
    with snug("moves"):
        move = (
            pick(t("runeterra.move"), moves, key=f"move-{figure.id}") if len(moves) > 1 else next(iter(moves))
        )
    kind, _, which = move.partition(":")
    with st.container(key=f"move-{kind}"):
        match kind:
            case "spell":
                casting(seat, figure, which)
            case "arm":
                _strike(seat, figure, which)
            case "aid":
                effort_panel(seat, figure, GiveFirstAid, key="aid", patient=which)
