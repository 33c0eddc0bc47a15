"""The answer as a CSV file that the reader's spreadsheet opens with a double click."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import StringIO

import streamlit as st

from rules.phrase import Text, say
from rules.rolls import Roll
from rules.study import Grid
from tablee.text.words import Words
from tablee.ui.language import reader, t
from tablee.ui.odds.curves import odds_of
from tablee.ui.odds.query import LETTERS, Query
from tablee.ui.odds.studies import axis_labels
from tablee.ui.odds.wording import parameter_name, setting_text, value_name

Line = Sequence[Text | int | float]


def distribution_lines(query: Query, rolls: Sequence[Roll], words: Words) -> Iterator[Line]:
    """Every value, ungrouped. No text starts with what was typed, which might be read as a formula."""
    displays = say("odds.display.exactly"), say("odds.display.at_least"), say("odds.display.at_most")
    yield say("odds.variant"), value_name(query), *displays, say("odds.fraction")
    for letter, roll in zip(LETTERS, rolls, strict=False):
        texts = (setting_text(query.system, query.parameters[name], value) for name, value in roll)
        variant = " · ".join([letter, *map(words.of, texts)])
        for value, chance, at_least, at_most, exact in odds_of(roll).to_frame().itertuples():
            # A spreadsheet would take 1/12 for a date.
            fraction = say("odds.in", part=exact.numerator, whole=exact.denominator)
            yield variant, value, chance, at_least, at_most, fraction


def grid_lines(query: Query, found: Grid, words: Words) -> Iterator[Line]:
    names = (parameter_name(query.system, name) for name in (query.rows, query.columns))
    yield *names, words.event(query.system, query.event)
    for row, chances in zip(axis_labels(query, found.rows), found.chances, strict=True):
        for column, chance in zip(axis_labels(query, found.columns), chances, strict=True):
            labels = (words.of(label).replace("−", "-") for label in (row, column))
            yield *labels, "" if chance is None else float(chance)


def csv_file(lines: Iterable[Line], words: Words) -> bytes:
    """Excel needs the byte order mark to read accents, and semicolons wherever decimals have a comma."""
    sign = words("odds.decimal_sign")

    def cell(value: Text | int | float) -> str:
        return str(value).replace(".", sign) if isinstance(value, int | float) else words.of(value)

    text = StringIO()
    csv.writer(text, delimiter=";" if sign == "," else ",").writerows(map(cell, line) for line in lines)
    return text.getvalue().encode("utf-8-sig")


def csv_button(query: Query, lines: Callable[[Words], Iterable[Line]]) -> None:
    """The file is only written once it is asked for."""
    words = reader()
    st.download_button(
        t("odds.csv"),
        lambda: csv_file(lines(words), words),
        file_name=f"{query.system}-{query.roll}.csv",
        mime="text/csv",
        key="odds-csv",
        icon=":material/download:",
        type="tertiary",
        on_click="ignore",
    )
