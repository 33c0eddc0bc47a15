"""The distribution (exactly, at least or at most) as a chart and as a table."""

from collections.abc import Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go
from markupsafe import Markup

from rules.core.phrase import msg
from tablee.ui.pages.odds.bins import ValueBin
from tablee.ui.pages.odds.summary import badge
from tablee.ui.panels.odds.query import LETTERS, Display, Query
from tablee.ui.panels.odds.wording import percent
from tablee.ui.session.language import t, translate, translator
from tablee.ui.session.markup import show, tag
from tablee.ui.widgets import scoped
from tablee.ui.widgets.charts import BARE_LAYOUT, HOLLOW, INK, MARKED, RESULT

# The colour, line style and symbol of each variant. Its badge has the same colour.
_LINE_STYLES = (
    (MARKED, "solid", "circle"),
    (RESULT, "dash", "square"),
    ("#4a82c0", "dot", "diamond"),
    ("#a068b8", "dashdot", "triangle-up"),
)
_MAX_SYMBOLS = 30
_MAX_TICKS = 16
_MAX_HEIGHT_RATIO = 200
_SIGNS = {Display.AT_LEAST: "≥ ", Display.AT_MOST: "≤ "}


def _label(bin_: ValueBin, display: Display) -> str:
    first, last = bin_.values[0], bin_.values[-1]
    if first < last:
        return t("odds.between", first=first, last=last)
    return _SIGNS.get(display, "") + translator().number(first)


def _visible(bins: Sequence[ValueBin]) -> Sequence[ValueBin]:
    """Trims the long flat tail of exploding dice. The table still shows it."""
    least = max(max(bin_.chances) for bin_ in bins) / _MAX_HEIGHT_RATIO
    last = max(n for n, bin_ in enumerate(bins) if max(bin_.chances) >= least)
    return bins[: max(last + 1, _MAX_SYMBOLS)]


def distribution_chart(query: Query, bins: Sequence[ValueBin]) -> None:
    bins = _visible(bins)
    traces = _lines(query, bins) if query.changes else _bars(query, bins)
    layout = BARE_LAYOUT | {
        "showlegend": len(traces) > 1,
        "legend": {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"},
        "hovermode": "x",
        "margin": {"l": 0, "r": 4, "t": 8, "b": 0},
        "xaxis": {
            "title": {"text": escape(translate(query.kind.value_name)), "standoff": 4, "font": {"size": 12}},
            "dtick": 1 if bins[-1].values[0] - bins[0].values[0] < _MAX_TICKS else None,
            "tickformat": "d",
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
            "automargin": True,
        },
        "yaxis": {
            "ticksuffix": t("chance.about", figure=""),
            "rangemode": "tozero",
            "gridcolor": "rgba(133,122,108,.2)",
            "zerolinecolor": INK,
            "fixedrange": True,
            "automargin": True,
        },
        "separators": t("odds.decimal_sign"),
    }
    scoped.plotly_chart(
        go.Figure(traces, layout),
        key="odds-chart",
        height=240,
        theme=None,
        config={"displayModeBar": False},
        alt=t("roll.chart"),
    )


def _points(query: Query, bins: Sequence[ValueBin], variant: int) -> dict[str, Any]:
    i18n = translator()
    return {
        "x": [bin_.values[0] for bin_ in bins],
        "hovertext": [
            f"{_label(bin_, query.display)} · {percent(i18n, bin_.chances[variant])}" for bin_ in bins
        ],
        "hoverinfo": "text",
    }


def _bars(query: Query, bins: Sequence[ValueBin]) -> list[go.Bar]:
    """As in the roll panel, successes are solid and the rest hollow."""
    points, solid = _points(query, bins, 0), {"color": MARKED, "line": {"width": 0}}
    if not any(bin_.marked for bin_ in bins):
        plain = solid | {"color": INK}
        return [go.Bar(y=[100 * float(bin_.chances[0]) for bin_ in bins], marker=plain, **points)]
    won = [100 * float(bin_.marked) or None for bin_ in bins]
    lost = [100 * float(bin_.chances[0] - bin_.marked) or None for bin_ in bins]
    return [
        go.Bar(name=t("event.success"), y=won, marker=solid, **points),
        go.Bar(name=t("event.failure"), y=lost, marker=HOLLOW, **points),
    ]


def _lines(query: Query, bins: Sequence[ValueBin]) -> list[go.Scatter]:
    return [
        go.Scatter(
            name=LETTERS[variant],
            y=[100 * float(bin_.chances[variant]) for bin_ in bins],
            mode="lines+markers" if len(bins) <= _MAX_SYMBOLS else "lines",
            line={"color": colour, "dash": dash, "width": 2},
            marker={"symbol": symbol, "size": 7},
            **_points(query, bins, variant),
        )
        for variant, (colour, dash, symbol) in enumerate(_LINE_STYLES[: len(query.variants)])
    ]


def distribution_table(query: Query, bins: Sequence[ValueBin]) -> None:
    i18n, tallest = translator(), max(chance for bin_ in bins for chance in bin_.chances)

    def line(bin_: ValueBin) -> Markup:
        cells = (
            tag("td", percent(i18n, chance), style=f"--share:{float(chance / tallest):.1%}")
            for chance in bin_.chances
        )
        return tag("tr", tag("th", _label(bin_, query.display), scope="row"), *cells)

    heads = map(badge, range(len(query.variants))) if query.changes else [msg("odds.probability")]
    head = tag("tr", *(tag("th", text, scope="col") for text in (query.kind.value_name, *heads)))
    show(tag("table.distribution", tag("thead", head), tag("tbody", *map(line, bins))))
