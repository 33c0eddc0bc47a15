"""Taking a level, and the choices that it brings."""

import streamlit as st

from rules.phrase import say
from rules.runeterra.advancement import GainLevel, RaiseScore, can_level_up
from rules.runeterra.creation import raises_left, spells_left
from rules.runeterra.lists import Stat
from rules.runeterra.settings import HouseRules
from rules.runeterra.sheet import Hero
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import Figure
from tablee.ui.commands import command_button
from tablee.ui.controls import drawer, row
from tablee.ui.games.runeterra.spellbook import spell_choice
from tablee.ui.language import literal, t
from tablee.ui.markup import hint


def choices_due(seat: Seated, figure: Figure) -> None:
    hero, rules = figure.full.sheet, seat.view.rules(HouseRules)
    with st.container():
        if not isinstance(hero, Hero):
            return
        if can_level_up(hero):
            command_button(
                seat,
                literal(say("runeterra.level.take", who=figure.name, level=hero.level + 1)),
                GainLevel(actor=figure.id),
                key=f"level-{figure.id}",
                type="primary",
                icon=":material/military_tech:",
                width="stretch",
            )
        if (left := raises_left(hero, rules)) > 0:
            hint(say("runeterra.level.raises", count=left))
            _raises(seat, figure, hero, rules)
        if (left := spells_left(hero, rules)) > 0:
            title = t("runeterra.left.spells", count=left)
            with drawer(title, key=f"learn-{figure.id}", icon="auto_stories") as is_open:
                if is_open:
                    spell_choice(seat, figure)


def _raises(seat: Seated, figure: Figure, hero: Hero, rules: HouseRules) -> None:
    with row():
        for stat in Stat:
            if (score := hero.score(stat) + 1) <= rules.highest_score:
                command_button(
                    seat,
                    literal(say("runeterra.level.raise", stat=stat.short, score=score)),
                    RaiseScore(actor=figure.id, stat=stat),
                    key=f"raise-{figure.id}-{stat}",
                )
