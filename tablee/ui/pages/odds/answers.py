"""The results of the odds page: a summary above the controls, and details below."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

from rules.core.refusal import Refusal
from rules.dice.notation.rewrites import rewrites_of
from rules.dice.roll import Roll
from tablee.ui.pages.odds.bins import value_bins
from tablee.ui.pages.odds.csv_export import csv_button, distribution_lines, grid_lines
from tablee.ui.pages.odds.distribution import distribution_chart, distribution_table
from tablee.ui.pages.odds.query_state import change_query
from tablee.ui.pages.odds.studies import grid_around, grid_table, what_is_needed
from tablee.ui.pages.odds.summary import exact_fractions, summary
from tablee.ui.panels.odds.query import Display, Query
from tablee.ui.session.language import plain_label, t
from tablee.ui.session.markup import hint, show_refusal
from tablee.ui.widgets import scoped
from tablee.ui.widgets.controls import row


def answer(query: Query, *, headline: DeltaGenerator) -> None:
    """A refusal is shown in place of the results that could not be computed."""
    with headline:
        try:
            query = query.with_lists_compared()
            rolls = query.rolls()
            summary(query, rolls)
        except Refusal as refusal:
            show_refusal(refusal, query.system)
            _rewrite_buttons(refusal)
            return
    try:
        _details(query, rolls)
    except Refusal as refusal:
        show_refusal(refusal, query.system)
    exact_fractions(query, rolls)
    hint(t("odds.share"))


def _rewrite_buttons(refusal: Refusal) -> None:
    """Where typed dice have several meanings, a button for each."""
    with row("rewrites-odds"):
        for name, text in rewrites_of(refusal).items():
            change = partial(Query.with_rewrite, text=str(text))
            scoped.button(
                plain_label(str(text)), key=f"rewrite-{name}", on_click=change_query, args=(change,)
            )


def _details(query: Query, rolls: tuple[Roll, ...]) -> None:
    match query.display:
        case Display.GRID:
            found = grid_around(rolls[query.selected], query.event, query.rows, query.columns)
            grid_table(query, found)
            csv_button(query, partial(grid_lines, query, found))
        case Display.NEEDED:
            what_is_needed(query, rolls[query.selected])
        case _:
            shown = value_bins(rolls, query.display)
            distribution_chart(query, shown)
            csv_button(query, partial(distribution_lines, query, rolls))
            distribution_table(query, shown)
