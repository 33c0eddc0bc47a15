"""Importing a bestiary: a file or pasted cells, what was understood of them, then one command."""

import streamlit as st
from markupsafe import Markup

from rules.character import Role, Template
from rules.parameters import quoted
from rules.phrase import say
from rules.refusal import Refusal
from tablee.campaign.bestiary import ImportFoes, replaced_by
from tablee.campaign.seated import Seated
from tablee.campaign.view import View
from tablee.transfer.bestiary import Bestiary, Meanings, open_bestiary, read_bestiary
from tablee.transfer.foe_columns import NAME, foe_columns
from tablee.transfer.rows import SIZE_LIMIT
from tablee.transfer.spreadsheet import Column, Spreadsheet
from tablee.ui.commands import command_button, resetting
from tablee.ui.controls import distinct, drawer, row, tabs, widget_key
from tablee.ui.language import literal, reader, t, worded
from tablee.ui.markup import chips, hint, show, tag

_ROUND = "foes-imported"
"""Counts the imports. It is in the widgets' keys, for nothing else empties an uploader."""
_FAULTS_SHOWN = 10
_FOES_SHOWN = 6

# A page is redrawn at every change at the table, and a large workbook takes seconds to open.
_opened = st.cache_data(max_entries=4, ttl=600, show_spinner=False)(open_bestiary)


def bestiary_import(seat: Seated) -> None:
    with drawer(t("imports.bestiary"), key="import-foes", icon="upload") as is_open:
        if is_open and (source := _source()) is not None:
            try:
                table, guessed = _opened(source, seat.view.game.id)
            except Refusal as refusal:
                show(_faults([refusal]))
                return
            meanings = _meanings(table, guessed, seat.view.game.id)
            _preview(seat, read_bestiary(table, meanings, seat.view.game.id, seat.view.settings))


def _source() -> bytes | str | None:
    done = st.session_state.get(_ROUND, 0)
    hint(t("imports.how"))
    if tabs("file", "paste", key="foes-from", prefix="imports.from") == "paste":
        text = st.text_area(t("imports.paste"), key=f"foes-text-{done}")
        st.button(t("imports.read"), key="read-foes")  # The text is sent on leaving it, which takes a tap.
        return text or None
    file = st.file_uploader(
        t("imports.file"),
        type=["csv", "tsv", "txt", "xlsx"],
        key=f"foes-file-{done}",
        max_upload_size=SIZE_LIMIT // 10**6,
    )
    return None if file is None else file.getvalue()


def _meanings(table: Spreadsheet, guessed: Meanings, system: str) -> Meanings:
    """The choices are drawn even when folded away, or Streamlit would forget them."""
    columns = foe_columns(system)
    labels = distinct({meaning: columns.label(meaning) for meaning in columns.meanings})
    key = widget_key("meaning", (column.header for column in table.columns))
    with st.expander(t("imports.columns"), NAME not in guessed.values()), row("grid-meanings"):
        return {
            column: st.selectbox(
                _caption(table, column),
                list(labels),
                list(labels).index(meaning),
                format_func=labels.__getitem__,
                key=f"{key}-{column.letter}",
            )
            for column, meaning in guessed.items()
        }


def _caption(table: Spreadsheet, column: Column) -> str:
    example = next(filter(None, (column.cell(one).text for one in table.rows)), "")
    title = f"**{literal(column.title)}**"
    return f"{title} · {literal(quoted(example))}" if example else title


def _faults(faults: list[Refusal]) -> Markup:
    shown = (tag("p", reader().refusal(fault)) for fault in faults[:_FAULTS_SHOWN])
    more = len(faults) - _FAULTS_SHOWN
    rest = tag("p.hint", say("imports.more_faults", count=more)) if more > 0 else None
    return tag("div.warning", *shown, rest, role="alert")


def _preview(seat: Seated, found: Bestiary) -> None:
    if found.faults:
        show(_faults(found.faults))
        return
    replaced = replaced_by(found.foes, seat.view.bestiary)
    cards = [_card(seat.view, foe, replaces=foe.name in replaced) for foe in found.foes]
    notices = [*found.notices, *([say("imports.replaced", count=len(replaced))] if replaced else [])]
    show(
        tag("div.cards", *cards[:_FOES_SHOWN]),
        _folded_away(cards[_FOES_SHOWN:]),
        tag("ul.ruled.hint", *(tag("li", notice) for notice in notices)),
    )
    command_button(
        seat,
        t("imports.do", count=len(found.foes)),
        ImportFoes(foes=tuple(found.foes)),
        key="import-foes",
        then=resetting(**{_ROUND: st.session_state.get(_ROUND, 0) + 1}),
        type="primary",
        width="stretch",
    )


def _folded_away(cards: list[Markup]) -> Markup | None:
    if not cards:
        return None
    return tag(
        "details", tag("summary", say("imports.more_foes", count=len(cards))), tag("div.cards", *cards)
    )


def _card(view: View, foe: Template, *, replaces: bool) -> Markup:
    name = worded(foe.name)
    return tag(
        "div.card",
        tag("strong.name", name),
        chips(view.game.summary(foe.embodied(name, name, Role.FOE), view.settings)),
        tag("p.hint.written", foe.notes) if foe.notes else None,
        chips([t("imports.replaces")], "state") if replaces else None,
    )
