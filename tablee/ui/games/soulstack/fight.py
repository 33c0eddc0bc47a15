"""An attack, and what is left to a soul whose body is out."""

from functools import partial

import streamlit as st

from rules.phrase import say
from rules.soulstack.combat import Strike, arms
from rules.soulstack.settings import HouseRules
from rules.soulstack.sheet import Soul
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import Figure
from tablee.ui.combat.targets import pick_target
from tablee.ui.controls import own, pick
from tablee.ui.games.soulstack import hangar
from tablee.ui.games.soulstack.approach import skill_panel
from tablee.ui.games.soulstack.keypad import load_styles
from tablee.ui.games.soulstack.state import tokens
from tablee.ui.language import t
from tablee.ui.markup import hint


def attack(seat: Seated, figure: Figure) -> None:
    load_styles()
    if target := pick_target(seat, figure):
        held = arms(figure.full, seat.view.rules(HouseRules))
        labels = {key: say("soulstack.arm", name=arm.name, dice=arm.effect_dice) for key, arm in held.items()}
        weapon = next(iter(held))
        with st.container():
            if len(held) > 1:
                weapon = pick(t("soulstack.field.weapons"), labels, key=own("weapon", figure.id))
        deed = partial(Strike, target=target.id, weapon=weapon)
        skill_panel(seat, figure, held[weapon].skill, deed, key="attack")


def fallen(seat: Seated, hero: Figure) -> None:
    """The body is out, but a token may mend it, or the soul may leave it."""
    load_styles()
    hint(say("soulstack.fallen", who=hero.name))
    tokens(seat, hero, hero.full.sheet_as(Soul), key="fallen")
    hangar.transfer(seat, hero, key="fallen")
