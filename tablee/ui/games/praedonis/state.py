"""A character's state: health, tokens, and what conditions do to them."""

import streamlit as st
from markupsafe import Markup

from rules.phrase import say
from rules.praedonis.boosts import WorkMiracle
from rules.praedonis.lists import Stat
from rules.praedonis.scores import Scores
from rules.praedonis.sheet import Adventurer
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import Figure
from tablee.ui.characters.conditions import quick_health
from tablee.ui.commands import command_button
from tablee.ui.fields import Fields
from tablee.ui.games.praedonis.advancement import growth
from tablee.ui.games.praedonis.effort import scores_of
from tablee.ui.games.praedonis.fight import rescue
from tablee.ui.language import t
from tablee.ui.markup import heading, hint, show, tag


def states(seat: Seated, figure: Figure) -> None:
    scores = scores_of(seat, figure)
    quick_health(seat, figure)
    Fields.of(seat, figure).toggle("sheet.unconscious", say("praedonis.field.unconscious"))
    rescue(seat, figure, key="state")
    with st.container():
        if isinstance(scores.sheet, Adventurer):
            growth(seat, figure, scores.sheet, scores.rules)
            _tokens(seat, figure, scores.sheet)
    show(_conditions(scores))


def _conditions(scores: Scores) -> Markup | None:
    rows = []
    for key, condition in scores.conditions.items():
        shifts = tuple(
            say("modifier", label=stat.short, amount=condition.shift(stat))
            for stat in Stat
            if condition.shift(stat)
        )
        effect = say("praedonis.spared") if scores.is_spared(key) else say("praedonis.shifts", shifts=shifts)
        rows.append(tag("li.spread", tag("strong", condition.name), tag("span", effect)))
    return tag("ul.ruled", *rows) if rows else None


def _tokens(seat: Seated, hero: Figure, sheet: Adventurer) -> None:
    heading(say("praedonis.award.tokens", count=sheet.tokens), 3)
    hint(t("praedonis.about.tokens"))
    command_button(
        seat,
        t("praedonis.miracle.ask_for"),
        WorkMiracle(actor=hero.id),
        key=f"miracle-{hero.id}",
        icon=":material/auto_awesome:",
        disabled=not sheet.tokens,
    )
