"""Bars and tables of figures, as plain HTML, which a downloaded report can show with no script."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from rules.core.phrase import Text, msg
from rules.simulation.balance.comparison import Figure
from rules.simulation.balance.estimates import Estimate
from tablee.ui.pages.workbench.workspace import LETTERS
from tablee.ui.session.language import t, translator
from tablee.ui.session.markup import Content, tag

ABSENT = "—"


def reading(figure: Figure, value: Estimate | None) -> str:
    """A share is never 0 % or 100 %, which no simulation can prove."""
    if value is None:
        return ABSENT
    if not figure.is_share:
        return translator().number(value.mean)
    if 0.01 <= value.mean <= 0.99:
        return t("chance.about", figure=round(100 * value.mean))
    return t("chance.under", figure=1) if value.mean < 0.01 else t("chance.over", figure=99)


def _margin(value: Estimate, *, is_share: bool) -> float:
    """Never rounded to nothing."""
    return max(1, round(100 * value.margin)) if is_share else max(0.1, value.margin)


def signed(value: Estimate, *, is_share: bool) -> str:
    margin = _margin(value, is_share=is_share)
    if is_share:
        return t("workbench.points_with_margin", value=round(100 * value.mean), margin=margin)
    return t("workbench.with_margin", value=translator().number(value.mean, signed=True), margin=margin)


def _difference(figure: Figure) -> Markup:
    if figure.difference is None or figure.is_same:
        return tag("span.hint", msg("workbench.same") if figure.is_same else ABSENT)
    return tag(
        "strong" if figure.has_changed else "span.hint", signed(figure.difference, is_share=figure.is_share)
    )


def _span(selector: str, start: float, end: float) -> Markup:
    """From `start` to `end`, as shares of the track."""
    low, high = (max(0, min(1, one)) for one in sorted((start, end)))
    return tag(selector, style=f"left:{low:.1%};width:{high - low:.1%}")


def bar(value: float, margin: float, text: Content, *, letter: str, origin: float = 0) -> Markup:
    """`value` and `margin` are shares of the track, which the bar crosses from `origin`."""
    end = origin + value
    whisker = _span("i.whisker", end - margin, end + margin) if margin else None
    track = tag("span.lane", _span(f"i.{letter.lower()}", origin, end), whisker)
    return tag("div.bar", track, tag("span.value", text))


def plot(title: Content, rows: Iterable[tuple[Content, Content, Sequence[Markup]]], *notes: Markup) -> Markup:
    """Each row has a label, a remark and its bars."""
    lines = (tag("li", tag("div.spread", tag("span", label), remark), *bars) for label, remark, bars in rows)
    return tag("figure.card.plot", tag("figcaption", title), tag("ul", *lines), *notes)


def figure_plot(title: Text, rows: Sequence[tuple[Text, Figure]]) -> Markup:
    ends = [one.mean + one.margin for _, figure in rows for one in figure.versions if one]
    scale = 1 if rows[0][1].is_share else max(ends, default=1)

    def bars(figure: Figure) -> list[Markup]:
        names = LETTERS if len(figure.versions) > 1 else ("",)
        return [
            bar(
                one.mean / scale,
                one.margin / scale,
                f"{name} {reading(figure, one)}",
                letter=name or LETTERS[0],
            )
            for name, one in zip(names, figure.versions, strict=True)
            if one
        ]

    return plot(
        title, ((label, _difference(one) if one.difference else None, bars(one)) for label, one in rows)
    )


def table(title: Content, versions: int, rows: Iterable[Sequence[Content]]) -> Markup:
    """Each row has a label, a cell for each version, and their difference if there are two."""
    columns = (*LETTERS, msg("workbench.difference")) if versions > 1 else ("",)
    head = tag("tr", tag("th", title), *(tag("th", one, scope="col") for one in columns))
    body = (
        tag("tr", tag("th", label, scope="row"), *(tag("td", cell) for cell in cells[: len(columns)]))
        for label, *cells in rows
    )
    return tag("div.card", tag("table.figures", tag("thead", head), tag("tbody", *body)))


def figure_table(title: Content, figures: Sequence[Figure]) -> Markup:
    def cell(figure: Figure, value: Estimate | None) -> Content:
        if value is None or len(figure.versions) > 1:
            return reading(figure, value)
        margin = _margin(value, is_share=figure.is_share)
        return t("workbench.with_margin", value=reading(figure, value), margin=margin)

    rows = ([one.label, *(cell(one, value) for value in one.versions), _difference(one)] for one in figures)
    return table(title, len(figures[0].versions), rows)
