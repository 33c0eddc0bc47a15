"""The rules page: a summary of each game, with our interpretations and assumed (†) defaults."""

from collections.abc import Sequence
from itertools import groupby

import streamlit as st

from rules.games.content import game_content
from tablee.campaign.seat_client import SeatClient
from tablee.ui.panels.campaign.house_rules import defaults_table, rules_summary
from tablee.ui.panels.game_ui import RulePassage, ui_of
from tablee.ui.session.language import t
from tablee.ui.session.markup import show, tag
from tablee.ui.session.navigation import page
from tablee.ui.widgets.game_picker import pick_game
from tablee.ui.widgets.scoped import box


def rules_page(client: SeatClient | None) -> None:
    view = client.view if client else None
    played = view.game.id if view else None
    system = pick_game(
        key="rules-of", default=played, default_name=view.game.name(view.settings) if view else ""
    )
    ui = ui_of(system)
    with box():
        if view and system == played:
            settings = view.settings
            if view.is_gm and ui.has_editor:
                st.page_link(page("campaign"), label=t("editor.edit_rules"), icon=":material/edit_note:")
        else:
            settings = game_content(ui.beginning(system, with_file=False).content).settings
    if passages := ui.written_rules(settings):
        _written(passages)
        defaults_table(system, settings)
        return
    with box(key="columns-rules"):
        with box(key="rules-summary"):
            rules_summary(system)
        with box():
            defaults_table(system, settings)


def _written(passages: Sequence[RulePassage]) -> None:
    opening, *others = passages
    parts = [tag("h1", opening.title), tag("div.opening", opening.body)]
    for part, members in groupby(others, key=lambda one: one.part):
        cards = (tag("section.card", tag("h3", one.title), one.body) for one in members)
        parts += [tag("h2", part), tag("div.passages", *cards)]
    show(tag("div.written-rules", *parts))
