"""What is announced with a roll: its SS, techniques, limbs that it spares, and extra dice."""

from collections.abc import Callable, Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rules.aossyale.hands import Approach
from rules.aossyale.settings import HouseRules
from rules.aossyale.sheet import Body
from rules.phrase import Text, say
from rules.play.action import Action
from tablee.campaign.seated import Seated
from tablee.campaign.view import Figure
from tablee.ui.commands import resetting
from tablee.ui.controls import pick, pick_many
from tablee.ui.language import t
from tablee.ui.markup import show, tag
from tablee.ui.roll_panel import extra_modifier, roll_panel

THRESHOLDS = {4: "4+", 5: "5+", 6: "6"}


def pick_threshold(key: str, label: str = "aossyale.threshold") -> int:
    return pick(t(label), THRESHOLDS, key=f"threshold-{key}", titled=True)


def hand_panel(
    seat: Seated,
    figure: Figure,
    roll: str,
    action: Callable[[Approach, list[str]], Action],
    *,
    key: str,
    threshold: int | None = None,
    flags: Mapping[str, Text] = {},
    beside: DeltaGenerator | None = None,
) -> None:
    """`action` also gets the `flags` that are ticked. With no `threshold`, the SS is among the options."""
    rules, sheet = seat.view.rules(HouseRules), figure.full.sheet_as(Body)
    known = sheet.techniques_for(roll, rules)
    limbs = {
        zone: say(f"aossyale.without.{zone}") for zone in rules.skill(roll).limbs if zone in sheet.wounds
    }
    options: dict[str, Text] = {**flags, **{id_: technique.name for id_, technique in known.items()}}
    with beside or st.container():
        ticked = (
            pick_many(t("aossyale.announce"), options, key=f"announced-{key}", titled=False)
            if options
            else []
        )
    show(*(tag("p.hint", known[one].note) for one in ticked if one in known))
    panel = st.container()
    with st.expander(t("aossyale.options"), icon=":material/tune:"):
        approach = Approach(
            threshold=threshold or pick_threshold(key),
            techniques=tuple(one for one in ticked if one in known),
            spared=tuple(pick_many(t("aossyale.sparing"), limbs, key=f"spared-{key}")) if limbs else (),
            extra=extra_modifier(key, label=t("aossyale.extra")),
        )
    with panel:
        kept = resetting(**{f"announced-{key}": [one for one in ticked if one in flags], f"spared-{key}": []})
        roll_panel(seat, lambda: action(approach, ticked), key=key, then=kept)
