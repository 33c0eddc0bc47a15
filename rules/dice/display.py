"""Odds and dice for people to read, in a notebook or a terminal. pandas and plotly load only when used."""

from collections.abc import Iterable
from fractions import Fraction
from html import escape
from itertools import accumulate, groupby
from math import nextafter
from typing import TYPE_CHECKING, NamedTuple, Protocol

from rules.core.phrase import Bilingual
from rules.dice.throws import FUDGE, Die, Mark, role_name

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

MOST_ROWS = 40
NEGLIGIBLE = 5e-5
"""What rounds to 0.00 %."""
LONGEST_FRACTION = 10**15
MARKED_COLOUR = "#2a7f62"
PLAIN_COLOUR = "#9aa3ad"
_TAGS = {Mark.PLAIN: "span", Mark.HIT: "b", Mark.DROPPED: "s"}


class Odds(Protocol):
    """The part of `rules.Odds` that is displayed."""

    @property
    def events(self) -> dict[str, Fraction]: ...
    @property
    def distribution(self) -> dict[int, Fraction]: ...
    @property
    def marked(self) -> dict[int, Fraction]: ...
    @property
    def tail(self) -> Fraction: ...
    @property
    def mean(self) -> float: ...


class Row(NamedTuple):
    values: str
    chance: float
    marked: float
    at_least: float


def percent(chance: Fraction | float) -> str:
    """Never 0 % or 100 % unless it is."""
    if chance in (0, 1):
        return f"{int(chance) * 100} %"
    if chance < NEGLIGIBLE:
        return "< 0.01 %"
    return "> 99.99 %" if chance > 1 - NEGLIGIBLE else f"{float(chance) * 100:.2f} %"


def chance_in_words(chance: Fraction) -> str:
    """The percentage, and the fraction when it is short enough to be read."""
    return f"{percent(chance)} ({chance})" if 1 < chance.denominator < LONGEST_FRACTION else percent(chance)


def rows(odds: Odds) -> list[Row]:
    """At most `MOST_ROWS` rows: a long distribution loses its negligible ends, then is grouped."""
    values = list(odds.distribution)
    if odds.distribution[values[0]] == 1:
        return [Row(str(values[0]), chance=1, marked=float(odds.marked.get(values[0], 0)), at_least=1)]
    at_most, at_least = _cumulated(odds)
    if len(values) > MOST_ROWS:
        values = [value for value in values if min(at_most[value], at_least[value]) >= NEGLIGIBLE]
    width = 1 if len(values) <= MOST_ROWS else (values[-1] - values[0]) // MOST_ROWS + 1
    groups = [list(group) for _, group in groupby(values, lambda value: (value - values[0]) // width)]
    return [
        Row(
            values=f"{group[0]} to {group[-1]}" if len(group) > 1 else str(group[0]),
            chance=_uncertain(sum(float(odds.distribution[value]) for value in group)),
            marked=sum(float(odds.marked.get(value, 0)) for value in group),
            at_least=at_least[group[0]],
        )
        for group in groups
    ]


def _uncertain(chance: float) -> float:
    """Clamp strictly between 0 and 1, so that rounding never shows an uncertain result as certain."""
    return min(max(chance, nextafter(0, 1)), nextafter(1, 0))


def _cumulated(odds: Odds) -> tuple[dict[int, float], dict[int, float]]:
    """The chance of at most, and of at least, each value."""
    values = list(odds.distribution)
    chances = [float(chance) for chance in odds.distribution.values()]
    rising = accumulate(chances)
    falling = list(accumulate(reversed(chances), initial=float(odds.tail)))[:0:-1]
    at_most = dict(zip(values, map(_uncertain, rising), strict=True))
    at_least = dict(zip(values, map(_uncertain, falling), strict=True))
    return at_most | ({} if odds.tail else {values[-1]: 1.0}), at_least | {values[0]: 1.0}


def die_in_words(die: Die) -> str:
    return "+".join(map(str, die.shown))


def dice_by_role(dice: Iterable[Die]) -> list[tuple[str, list[Die]]]:
    """Group consecutive dice of one kind under a name such as `d6` or `d6 location`."""

    def name(die: Die) -> str:
        if isinstance(name := role_name(die.role), Bilingual):
            return f"d{die.sides} {name}"
        if listing := die.role.partition(":")[2]:
            return f"d{{{listing}}}"
        return "dF" if die.role == FUDGE else f"d{die.sides} {die.role.rpartition('.')[2]}".strip()

    return [(heading, list(run)) for heading, run in groupby(dice, name)]


def result_html(value: int, events: Iterable[str], dice: Iterable[Die]) -> str:
    def drawn(die: Die) -> str:
        box = "border:1px solid;border-radius:.3em;padding:0 .4em"
        return f'<{_TAGS[die.mark]} style="{box}">{die_in_words(die)}</{_TAGS[die.mark]}>'

    runs = (f"<p>{escape(name)}: {' '.join(map(drawn, run))}</p>" for name, run in dice_by_role(dice))
    return f"<p><b style='font-size:1.5em'>{value}</b> {', '.join(sorted(events))}</p>{''.join(runs)}"


def odds_html(odds: Odds) -> str:
    table = rows(odds)
    tallest = max(row.chance for row in table)

    def bar(chance: float, colour: str) -> str:
        size = f"height:.9em;width:{14 * chance / tallest:.2f}em"
        return f'<span style="display:inline-block;{size};background:{colour}"></span>'

    summary = [f"{event}: <b>{escape(chance_in_words(chance))}</b>" for event, chance in odds.events.items()]
    body = "".join(
        f"<tr><td>{row.values}</td>"
        f"<td>{escape(percent(row.chance))}</td><td>{escape(percent(row.at_least))}</td>"
        f'<td style="text-align:left">'
        f"{bar(row.marked, MARKED_COLOUR)}{bar(max(row.chance - row.marked, 0), PLAIN_COLOUR)}</td></tr>"
        for row in table
    )
    return (
        f"<p>{'<br>'.join([*summary, f'mean: {odds.mean:.2f}'])}</p>"
        f"<table><tr><th>value</th><th>chance</th><th>at least</th><th></th></tr>{body}</table>"
    )


def frame(odds: Odds) -> "pd.DataFrame":
    import pandas as pd

    at_most, at_least = _cumulated(odds)
    columns = {
        "chance": {value: float(chance) for value, chance in odds.distribution.items()},
        "at_least": at_least,
        "at_most": at_most,
        "exact": odds.distribution,
    }
    return pd.DataFrame(columns).rename_axis("value")


def figure(odds: Odds) -> "go.Figure":
    import plotly.graph_objects as go

    def bars(name: str, chances: dict[int, Fraction], colour: str) -> go.Bar:
        heights = [float(chance) for chance in chances.values()]
        return go.Bar(name=name, x=list(chances), y=heights, marker_color=colour)

    rest = {value: chance - odds.marked.get(value, 0) for value, chance in odds.distribution.items()}
    traces = [bars("otherwise" if odds.marked else "chance", rest, PLAIN_COLOUR)]
    if odds.marked:
        traces.insert(0, bars(next(iter(odds.events)), odds.marked, MARKED_COLOUR))
    layout = go.Layout(barmode="stack", xaxis_title="value", yaxis_title="chance", yaxis_tickformat=".1%")
    return go.Figure(traces, layout)
