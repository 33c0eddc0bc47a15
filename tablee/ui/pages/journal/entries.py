"""The list of journal entries, with notes, search and undo."""

from itertools import groupby
from operator import attrgetter
from typing import Literal

from rules.core.phrase import Text, msg
from rules.world.character import Role
from tablee.campaign.commands.editing import WriteNote
from tablee.campaign.commands.undo import Undo
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.journal import EntryView
from tablee.campaign.views.search import Search
from tablee.text.topics import JournalTopic
from tablee.transfer.journal import journal_file
from tablee.ui.pages.journal.evenings import pick_evening
from tablee.ui.panels.journal_lines import entry_markup
from tablee.ui.session.language import t, time_zone, translator
from tablee.ui.session.markup import hint, show, tag
from tablee.ui.widgets.buttons import command_button, state_setter, value_of
from tablee.ui.widgets.controls import dropdown, pick, row, switch, text_field, unique_labels
from tablee.ui.widgets.downloads import save_button
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.search_list import SearchList

_LIST = SearchList("journal", page=20)
_ABOUT: tuple[JournalTopic | Literal["rolls"], ...] = (
    "rolls",
    JournalTopic.FIGHTS,
    JournalTopic.TRAVEL,
    JournalTopic.TALK,
    JournalTopic.NOTES,
    JournalTopic.PARTY,
)


def note_form(client: SeatClient) -> None:
    text_field(t("journal.write"), key="note", area=True, height=68)
    with row():
        command_button(
            client,
            t("journal.add"),
            lambda: WriteNote(text=value_of("note"), secret=value_of("note-secret")),
            key="note",
            then=state_setter(note=""),
            type="primary",
        )
        switch(t("roll.secret") if client.view.is_gm else t("roll.secret_with_gm"), key="note-secret")


def search_form(client: SeatClient) -> Search:
    with row("journal-search"):
        text = _LIST.search_field()
        filtered = switch(t("journal.filters"), key="journal-filters")
    with box(key="journal-filter"):
        if not filtered:
            return Search(text, translator().language)
        topics: dict[JournalTopic | Literal["rolls", ""], Text] = {"": msg("journal.about.anything")}
        topics |= {topic: msg(f"journal.about.{topic}") for topic in _ABOUT}
        about = pick(t("journal.what"), topics, key="journal-about")
        with row("grid-journal"):
            who = dropdown(t("journal.who"), unique_labels(_people(client)), key="journal-who", default="")
            evening = pick_evening(client.journal_reader.evenings(), key="journal-evening")
        return Search(text, translator().language, who, about or None, evening)


def _people(client: SeatClient) -> dict[str, Text]:
    seats = {seat.id: seat.name for seat in client.view.seats}
    heroes = {one.id: one.name for one in client.view.characters.values() if one.role is Role.HERO}
    return {"": msg("journal.anyone"), **seats, **heroes}


def entries(client: SeatClient, search: Search) -> None:
    limit = _LIST.length
    shown = client.journal(limit + 1, search)
    with box(key="entries", gap=None):
        for (day, date), same_date in groupby(shown[:limit], _date):
            show(tag("h3.date", msg("journal.date", date=date, day=day)))
            for may_undo, run in groupby(same_date, attrgetter("may_undo")):
                if may_undo:
                    for entry in run:
                        _undoable_entry(client, entry)
                else:
                    show(*(entry_markup(entry, signed=True) for entry in run))
    if not shown:
        hint(t("journal.nothing_found"))
        return
    _LIST.more_button(t("journal.older"), len(shown))
    save_button(
        t("journal.export_found" if search.narrows else "journal.export"),
        "journal.csv",
        lambda: journal_file(client.journal_reader.entries(search), translator(), time_zone()),
        key="journal-export",
        type="tertiary",
    )


def _date(entry: EntryView) -> tuple[int, str]:
    return entry.day, translator().date(entry.at, time_zone())


def _undoable_entry(client: SeatClient, entry: EntryView) -> None:
    with box(horizontal=True, wrap=False, gap=None, key=f"undoable-{entry.id}"):
        show(entry_markup(entry, signed=True))
        label, icon = (t("journal.reject"), "block") if entry.is_proposal else (t("journal.undo"), "undo")
        command_button(
            client,
            label,
            Undo(entry=entry.id),
            key=f"undo-{entry.id}",
            type="tertiary",
            icon=f":material/{icon}:",
        )
