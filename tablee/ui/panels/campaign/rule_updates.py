"""Offers a game's rule updates to the GM of an older campaign, and the editor to one who has it."""

import streamlit as st

from rules.core.phrase import msg
from tablee.campaign.commands.rule_updates import AnswerRuleUpdate, offered_updates
from tablee.campaign.seat_client import SeatClient
from tablee.ui.panels.game_ui import game_ui
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import show, tag
from tablee.ui.session.navigation import page
from tablee.ui.session.state import tab_state
from tablee.ui.widgets.buttons import command_button
from tablee.ui.widgets.controls import PAGE, row
from tablee.ui.widgets.scoped import box


def rule_update_offer(client: SeatClient) -> None:
    """One update at a time, so that several do not push the page off a phone's screen."""
    view = client.view
    with box():
        _editor_offer(client)
        if not view.is_gm or not (offered := offered_updates(view.game.id, view.settings)):
            return
        key, update = next(iter(offered.items()))
        with box(border=True):
            show(
                tag("h2", t("rule_update.title", count=len(offered))),
                tag("p", update.text),
                tag("p.hint", t("rule_update.unchanged")),
            )
            with row():
                take, keep = AnswerRuleUpdate(key=key, take=True), AnswerRuleUpdate(key=key, take=False)
                command_button(client, t("rule_update.take"), take, key=f"take-update-{key}", type="primary")
                command_button(client, t("rule_update.keep"), keep, key=f"keep-update-{key}")


def _editor_offer(client: SeatClient) -> None:
    """A GM who writes the rules finds the way to them before play begins, and while a draft waits."""
    view = client.view
    if not (view.is_gm and game_ui(client).has_editor) or view.fight or tab_state.get(PAGE) == "campaign":
        return
    if view.demo or not view.heroes or (view.game_draft and not view.game_draft.is_applied):
        label = plain_label(msg("editor.open_editor", game=view.game.name(view.settings)))
        with box(key="editor-offer"):
            st.page_link(page("campaign"), label=label, icon=":material/edit_note:", width="stretch")
