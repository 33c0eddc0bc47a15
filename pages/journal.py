"""What happened, what the group knows, an evening's recap, and who has been lucky."""

import streamlit as st

from tablee.campaign.seated import Seated
from tablee.ui.controls import tabs
from tablee.ui.frame import table_page
from tablee.ui.journal.entries import entries, note_form, search_form
from tablee.ui.journal.evenings import recap
from tablee.ui.journal.luck import luck_chart
from tablee.ui.journal.notes import notes
from tablee.ui.journal.random_tables import random_tables
from tablee.ui.markup import asset


def journal(seat: Seated) -> None:
    tables = ["tables"] if seat.view.is_gm else []
    tab = tabs("entries", "notes", "recap", "luck", *tables, key="journal-tab", prefix="journal.tab")
    with st.container(key=f"journal-{tab}"):
        match tab:
            case "entries":
                note_form(seat)
                entries(seat, search_form(seat))
            case "notes":
                notes(seat)
            case "recap":
                recap(seat)
            case "luck":
                luck_chart(seat)
            case "tables":
                random_tables(seat)


st.html(f"<style>{asset('journal.css')}</style>")
table_page("journal", journal)
