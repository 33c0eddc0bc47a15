"""The widgets that imports share: the source, column meanings, errors, preview and import button."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import streamlit as st
from markupsafe import Markup

from rules.core.phrase import Phrase, Text, msg
from rules.core.refusal import Refusal
from rules.dice.parameters import quoted
from tablee.campaign.seat_client import SeatClient
from tablee.transfer.spreadsheets.column_matching import Meanings
from tablee.transfer.spreadsheets.reader import Column, Spreadsheet
from tablee.transfer.spreadsheets.rows import SIZE_LIMIT
from tablee.ui.session.language import plain_label, t, translator
from tablee.ui.session.markup import show, tag
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import AnyCommand, command_button
from tablee.ui.widgets.controls import row, text_field, unique_labels, widget_key

_ERRORS_SHOWN = 10
_CARDS_SHOWN = 6

cached_parser = st.cache_resource(max_entries=4, ttl=600, show_spinner=False)
"""Caches parsing, since pages are redrawn often and a large workbook takes seconds to open."""


def import_key(topic: str, name: str) -> str:
    """The key changes after each import, which is the only way to empty a file uploader."""
    return f"{topic}-{name}-{ui_state.get(f'{topic}-imported', 0)}"


def source_input(topic: str, *other_types: str) -> bytes | str | None:
    """The uploaded file, or else the pasted text. The labels are the texts under `imports.<topic>`."""
    file = scoped.file_uploader(
        t(f"imports.{topic}.file"),
        type=["csv", "tsv", "txt", "xlsx", *other_types],
        key=import_key(topic, "file"),
        max_upload_size=SIZE_LIMIT // 10**6,
    )
    with scoped.box():
        if file is not None:
            return file.getvalue()
        text = text_field(t(f"imports.{topic}.paste"), key=import_key(topic, "text"), area=True, height=180)
        # The text is sent when the field loses focus, so this button only needs to be tapped.
        scoped.button(t("imports.read"), key=f"read-{topic}")
        return text or None


def column_pickers(
    table: Spreadsheet, guessed: Meanings, options: Mapping[str, Text], *, needed: str
) -> Meanings:
    """Lets the user correct each column's meaning. Drawn even when collapsed, or Streamlit forgets them."""
    labels = unique_labels(options)
    # The guesses are in the key, so that a hidden column never inherits the last file's public meaning.
    key = widget_key("meaning", (f"{column}{meaning}" for column, meaning in guessed.items()))
    with scoped.expander(t("imports.columns"), needed not in guessed.values()), row("grid-meanings"):
        return {
            column: scoped.selectbox(
                _caption(table, column),
                list(labels),
                list(labels).index(meaning),
                format_func=labels.__getitem__,
                key=f"{key}-{column.letter}",
            )
            for column, meaning in guessed.items()
        }


def _caption(table: Spreadsheet, column: Column) -> str:
    example = next((row.cells[column.number] for row in table.rows if column.number in row.cells), "")
    title = f"**{plain_label(column.title)}**"
    return f"{title} · {plain_label(quoted(example))}" if example != "" else title


def show_errors(errors: Sequence[Refusal]) -> None:
    shown = (tag("p", translator().refusal(error)) for error in errors[:_ERRORS_SHOWN])
    more = len(errors) - _ERRORS_SHOWN
    rest = tag("p.hint", msg("imports.more_faults", count=more)) if more > 0 else None
    show(tag("div.warning", *shown, rest, role="alert"))


def show_preview(cards: Sequence[Markup], notices: Iterable[Phrase]) -> None:
    collapsed = cards[_CARDS_SHOWN:]
    more = tag("summary", msg("imports.more", count=len(collapsed)))
    show(
        tag("div.cards", *cards[:_CARDS_SHOWN]),
        tag("details", more, tag("div.cards", *collapsed)) if collapsed else None,
        tag("ul.ruled.hint", *(tag("li", notice) for notice in notices)),
    )


def import_button(
    client: SeatClient,
    topic: str,
    label: str,
    command: Callable[[], AnyCommand],
    then: Callable[[], None] = lambda: None,
) -> None:
    def reset() -> None:
        ui_state[f"{topic}-imported"] = ui_state.get(f"{topic}-imported", 0) + 1
        then()

    command_button(client, label, command, key=f"import-{topic}", then=reset, type="primary", width="stretch")
