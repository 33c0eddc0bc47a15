"""The search box of the top bar."""

from collections.abc import Mapping
from textwrap import shorten

from markupsafe import Markup

from rules.core.typed_text import LINE_LIMIT, plain
from tablee.campaign.seat_client import SeatClient
from tablee.ui.panels.destinations import leave_for_destination
from tablee.ui.session.language import t
from tablee.ui.session.markup import tag
from tablee.ui.session.screen import panel
from tablee.ui.session.state import ui_state
from tablee.ui.shell.search_results import Result, search
from tablee.ui.widgets import scoped
from tablee.ui.widgets.scoped import box
from tablee.ui.widgets.tappable import tap_target, tappable

_MOST_RESULTS = 12
_EXCERPT = 110
_SEARCHES = "searches-made"


@panel
def search_box(client: SeatClient) -> None:
    """An empty box reads nothing of the campaign, so play never redraws it."""
    leave_for_destination()
    searches = ui_state.get(_SEARCHES, 0)
    with box(key="search", gap=None):
        typed = scoped.text_input(
            t("search.label"),
            key=f"search-query-{searches}",
            placeholder=t("search.placeholder"),
            max_chars=LINE_LIMIT,
            icon=":material/search:",
            label_visibility="collapsed",
            autocomplete="off",
            live="200ms",
        )
        query = typed.strip()
        found = {f"{one.kind}:{one.id}": one for one in search(client, query)} if query else {}

        def go(value: str) -> None:
            found[value].destination.go()
            ui_state[_SEARCHES] = searches + 1

        # Drawn even when empty, so that it already listens when Enter opens a result that has just come.
        tappable(_results(found, query) if query else None, key="search", on_tap=go)


def _results(found: Mapping[str, Result], query: str) -> Markup:
    rows = [_row(value, found[value], query) for value in list(found)[:_MOST_RESULTS]]
    rest = len(found) - len(rows)
    remark = t("search.more", count=rest) if rest else None if rows else t("search.nothing")
    return tag("div.results", *rows, remark and tag("p.hint", remark, role="status"), data_query=query)


def _row(value: str, result: Result, query: str) -> Markup:
    return tap_target(
        "result",
        value,
        tag("span.chip", t(f"search.kind.{result.kind}")),
        tag("strong", result.title) if result.title else None,
        tag("span.hint", _excerpt(result.text, query)) if result.text.strip() else None,
        data_passage=result.destination.passage,
    )


def _excerpt(text: str, query: str) -> str:
    """It starts a few words before the first that was searched for."""
    words, wanted = text.split(), plain(query.split()[0])
    start = max(0, next((n for n, word in enumerate(words) if wanted in plain(word)), 0) - 5)
    return ("… " if start else "") + shorten(" ".join(words[start:]), _EXCERPT, placeholder=" …")
