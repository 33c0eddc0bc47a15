"""The journal: writing in it, reading it, undoing from it."""

import streamlit as st

from rules.phrase import say
from tablee.campaign.editing import WriteNote
from tablee.campaign.journal_view import EntryView
from tablee.campaign.seated import Seated
from tablee.campaign.undo import Undo
from tablee.ui.commands import command_button, resetting, typed
from tablee.ui.controls import row
from tablee.ui.language import reader, reader_zone, t
from tablee.ui.lines import entry_markup
from tablee.ui.markup import show, tag

PAGE = 20


def note_form(seat: Seated) -> None:
    with st.form("note-form", border=False):
        st.text_area(t("journal.write"), key="note", height=80, persist_state="session")
        with row():
            command_button(
                seat,
                t("journal.add"),
                lambda: WriteNote(text=typed("note"), secret=typed("note-secret")),
                key="note",
                then=resetting(note=""),
                submits=True,
                type="primary",
            )
            st.toggle(t("roll.secret") if seat.view.is_gm else t("roll.secret_with_gm"), key="note-secret")


def entries(seat: Seated) -> None:
    limit = st.session_state.get("journal-length", PAGE)
    shown = seat.journal(limit + 1)
    dates = [
        say("journal.date", date=reader().date(entry.at, reader_zone()), day=entry.day) for entry in shown
    ]
    with st.container(key="entries", gap=None):
        for n, entry in enumerate(shown[:limit]):
            if n == 0 or dates[n] != dates[n - 1]:
                show(tag("h3.date", dates[n]))
            _entry(seat, entry)
    if len(shown) > limit:
        st.button(
            t("journal.older"), on_click=resetting(**{"journal-length": limit + 2 * PAGE}), width="stretch"
        )


def _entry(seat: Seated, entry: EntryView) -> None:
    if not entry.may_undo:
        show(entry_markup(entry, signed=True))
        return
    with st.container(horizontal=True, wrap=False, gap=None, key=f"undoable-{entry.id}"):
        show(entry_markup(entry, signed=True))
        label, icon = (t("journal.reject"), "block") if entry.is_proposal else (t("journal.undo"), "undo")
        command_button(
            seat,
            label,
            Undo(entry=entry.id),
            key=f"undo-{entry.id}",
            type="tertiary",
            icon=f":material/{icon}:",
        )
