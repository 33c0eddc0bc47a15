"""What happened, and notes."""

from tablee.campaign.seated import Seated
from tablee.ui.frame import table_page
from tablee.ui.journal import entries, note_form


def journal(seat: Seated) -> None:
    note_form(seat)
    entries(seat)


table_page("journal", journal)
