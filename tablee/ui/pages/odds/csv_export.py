"""The CSV export of the odds page."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rules.core.phrase import msg
from rules.dice.roll import Roll
from rules.study import Grid
from tablee.text.translator import Translator
from tablee.transfer.spreadsheets.writer import Line, csv_file
from tablee.ui.pages.odds.bins import odds_of
from tablee.ui.pages.odds.studies import axis_labels
from tablee.ui.panels.odds.query import LETTERS, Query
from tablee.ui.panels.odds.wording import event_name, setting_text
from tablee.ui.session.language import t, translator
from tablee.ui.widgets import scoped


def distribution_lines(query: Query, rolls: Sequence[Roll], i18n: Translator) -> Iterator[Line]:
    """One line for each value, without binning."""
    displays = msg("odds.display.exactly"), msg("odds.display.at_least"), msg("odds.display.at_most")
    yield msg("odds.variant"), query.kind.value_name, *displays, msg("odds.fraction")
    for letter, roll in zip(LETTERS, rolls, strict=False):
        texts = (
            setting_text(query.kind, query.parameters[name], value) for name, value in roll.arguments.items()
        )
        variant = " · ".join([letter, *map(i18n.of, texts)])
        for value, chance, at_least, at_most, exact in odds_of(roll).to_frame().itertuples():
            # A spreadsheet would take 1/12 for a date.
            fraction = msg("odds.in", part=exact.numerator, whole=exact.denominator)
            yield variant, value, chance, at_least, at_most, fraction


def grid_lines(query: Query, found: Grid, i18n: Translator) -> Iterator[Line]:
    names = (query.kind.parameter_names[name] for name in (query.rows, query.columns))
    yield *names, event_name(i18n, query.kind, query.event)
    for row, chances in zip(axis_labels(query, found.rows), found.chances, strict=True):
        for column, chance in zip(axis_labels(query, found.columns), chances, strict=True):
            labels = (_number_or_text(i18n.of(label)) for label in (row, column))
            yield *labels, "" if chance is None else float(chance)


def _number_or_text(label: str) -> int | str:
    return int(label.replace("−", "-")) if label.lstrip("+−").isdecimal() else label


def csv_button(query: Query, lines: Callable[[Translator], Iterable[Line]]) -> None:
    """The file is built only on a click."""
    i18n = translator()
    scoped.download_button(
        t("odds.csv"),
        lambda: csv_file(lines(i18n), i18n),
        file_name=f"{query.system}-{query.roll}.csv",
        mime="text/csv",
        key="odds-csv",
        icon=":material/download:",
        type="tertiary",
        on_click="ignore",
    )
