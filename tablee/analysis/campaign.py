"""What `tablee.open` returns."""

from collections.abc import Iterable
from html import escape

import pandas as pd

from tablee.analysis import frames
from tablee.analysis.history import History
from tablee.records.journal import Entry
from tablee.records.state import State
from tablee.text.translator import translator_for

_FIGHTS_SHOWN = 10


class Campaign:
    """A campaign as it was when it was opened. It holds no file open."""

    def __init__(self, state: State, journal: Iterable[Entry]) -> None:
        history = History(state, journal)
        self.id = state.campaign.id
        self.name = state.campaign.name
        self.system = state.campaign.system
        self.rolls = frames.rolls(state, history)
        self.characters = frames.characters(state)
        self.fights = frames.fights(history)
        self.harm = frames.harm(history)
        self._game = translator_for("en").of(state.game.name(state.campaign.settings))

    def _sizes(self) -> str:
        names = "rolls", "characters", "fights", "harm"
        return ", ".join(f"{name}: {len(getattr(self, name))}" for name in names)

    def __repr__(self) -> str:
        return f"<Campaign {self.name!r} ({self.system}), {self._sizes()}>"

    def _repr_html_(self) -> str:
        heroes = self.characters[self.characters["role"] == "hero"]
        fights = self.fights.tail(_FIGHTS_SHOWN)
        parts = [
            f"<p><b>{escape(self.name)}</b> · {escape(self._game)}<br>{self._sizes()}</p>",
            _table(heroes[["name", "player", "status", "health", "max_health"]]),
            _table(fights[["fight", "day", "rounds", "foe_names", "damage_to_heroes", "damage_to_foes"]]),
        ]
        # These classes keep Jupyter from reading a name between dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _table(frame: pd.DataFrame) -> str:
    return "" if frame.empty else frame.astype("string").fillna("").to_html(index=False, escape=True)
