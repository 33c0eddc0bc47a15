"""Views that compute many rolls: a grid over two parameters, and the value needed to reach a chance."""

from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup

from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from rules.dice.parameters import ParameterValue
from rules.dice.roll import Roll
from rules.study import Axis, Grid, axis_around, grid, what_it_takes
from tablee.ui.pages.odds.summary import badge
from tablee.ui.panels.odds.query import Query
from tablee.ui.panels.odds.wording import event_name, percent, setting_text, setting_value
from tablee.ui.session.language import translator
from tablee.ui.session.markup import show, tag

_ROWS = 10
_COLUMNS = 6
"""As many as a phone has room for."""

# Cached, since a study can take a second and the page is often redrawn.
_what_it_takes = lru_cache(maxsize=32)(what_it_takes)


@lru_cache(maxsize=16)
def grid_around(roll: Roll, event: str, rows: str, columns: str) -> Grid:
    return grid(roll, event, axis_around(roll, rows, _ROWS), axis_around(roll, columns, _COLUMNS))


def axis_labels(query: Query, axis: Axis) -> list[Text]:
    return [setting_value(query.kind, query.parameters[axis.parameter], value) for value in axis.values]


def grid_table(query: Query, found: Grid) -> None:
    settings = query.variants[query.selected]

    def cell(row: ParameterValue, column: ParameterValue, chance: Fraction | None) -> Markup:
        if chance is None:
            return tag("td", "—")
        is_own = (row, column) == (settings[query.rows], settings[query.columns])
        shade = f"--share:{float(chance):.0%}"
        return tag("td.own" if is_own else "td", translator().chance(chance), style=shade)

    lines = []
    for row, label, chances in zip(
        found.rows.values, axis_labels(query, found.rows), found.chances, strict=True
    ):
        cells = (cell(row, *pair) for pair in zip(found.columns.values, chances, strict=True))
        lines.append(tag("tr", tag("th", label, scope="row"), *cells))
    rows, columns = (query.kind.parameter_names[name] for name in (query.rows, query.columns))
    head = tag(
        "thead",
        tag(
            "tr", tag("th.corner", rows, rowspan="2"), tag("th", columns, colspan=str(len(found.chances[0])))
        ),
        tag("tr", *(tag("th", label, scope="col") for label in axis_labels(query, found.columns))),
    )
    show(_subject(query), tag("div.scrolling", tag("table.crossed", head, tag("tbody", *lines))))


def what_is_needed(query: Query, roll: Roll) -> None:
    if not 0 <= query.chance <= 100:
        message = "{label} must be from {low} to {high}."
        raise Refusal("out_of_bounds", message, label=msg("odds.chance"), low=0, high=100)
    found = _what_it_takes(roll, query.event, query.vary, Fraction(query.chance, 100))
    if found is None:
        name = query.kind.parameter_names[query.vary]
        show(_subject(query), tag("p.warning", msg("odds.out_of_reach", name=name, chance=query.chance)))
        return
    is_enough = found.value == roll.arguments[query.vary]
    setting = setting_text(query.kind, query.parameters[query.vary], found.value)
    verdict = msg("odds.enough" if is_enough else "odds.gives", chance=percent(translator(), found.chance))
    show(_subject(query), tag("div.card.needed", tag("strong.name", setting), tag("span", verdict)))


def _subject(query: Query) -> Markup:
    event = event_name(translator(), query.kind, query.event)
    return tag("p.hint", badge(query.selected) if query.changes else None, msg("odds.subject", event=event))
