"""A forecast for a notebook or a terminal."""

from collections.abc import Callable, Mapping
from functools import cached_property
from html import escape

from rules.dice.display import MARKED_COLOUR, PLAIN_COLOUR
from rules.simulation.tally import Tally


def percent(share: float) -> str:
    """Never 0 % or 100 %, which no simulation can prove."""
    return "< 1 %" if share < 0.01 else "> 99 %" if share > 0.99 else f"{100 * share:.0f} %"


class Forecast:
    """How a fight goes when both sides play well. Shares run from 0 to 1, and the rest are means."""

    def __init__(
        self, tally: Tally, names: Mapping[str, str], careless: Callable[[], Tally] | None = None
    ) -> None:
        self._names, self._careless = names, careless
        self.wins = tally.chance
        self.margin = tally.margin
        """The 95 % margin of `wins`."""
        self.fights = tally.fights
        self.rounds = tally.rounds / tally.fights
        self.stalemates = tally.stalemates / tally.fights
        self.falls = {id_: tally.falls[id_] / tally.fights for id_ in names}
        self.deaths = {id_: tally.deaths[id_] / tally.fights for id_ in names}
        self.costs = {name: tally.mean_cost(name) for name in tally.costs}
        """What the whole party spends or suffers, by name."""

    @cached_property
    def careless(self) -> "Forecast":
        """The same fight with a careless party. It is played when it is first read."""
        return Forecast(self._careless(), self._names) if self._careless else self

    def __repr__(self) -> str:
        return f"Forecast(wins={self.wins:.3f}, margin={self.margin:.3f}, rounds={self.rounds:.1f})"

    def columns(self) -> dict[str, "Forecast"]:
        return {"careless play": self.careless} | ({"good play": self} if self._careless else {})

    def rows(self) -> list[tuple[str, ...]]:
        """A heading, then a cell for each of `columns`."""
        plays = list(self.columns().values())
        rows = [
            ("the party wins", *(f"{percent(one.wins)} ± {100 * one.margin:.0f}" for one in plays)),
            ("rounds", *(f"{one.rounds:.1f}" for one in plays)),
        ]
        if any(figures := [one.stalemates for one in plays]):
            rows.append(("no outcome", *map(percent, figures)))
        for verb, field in ("falls", "falls"), ("dies", "deaths"):
            for id_, name in self._names.items():
                if any(figures := [getattr(one, field)[id_] for one in plays]):
                    rows.append((f"{name} {verb}", *map(percent, figures)))
        for name in dict.fromkeys(name for one in plays for name in one.costs):
            if any(figures := [one.costs.get(name, 0) for one in plays]):
                rows.append((f"cost in {name.replace('_', ' ')}", *(f"{one:.1f}" for one in figures)))
        return [*rows, ("fights played", *(str(one.fights) for one in plays))]

    def _repr_html_(self) -> str:
        def bar(share: float) -> str:
            won = f'<div style="width:{share:.0%};height:.9em;background:{MARKED_COLOUR}"></div>'
            return f'<td><div style="min-width:8em;background:{PLAIN_COLOUR}">{won}</div></td>'

        columns = self.columns()
        rows = [
            "".join(f"<th>{title}</th>" for title in ("", *columns)),
            "<td></td>" + "".join(bar(one.wins) for one in columns.values()),
            *("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in self.rows()),
        ]
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
