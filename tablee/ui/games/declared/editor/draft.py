"""The GM's draft as one redraw of the editor sees it, and the place that is open in it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.games.declared.declaration import Declaration
from rules.games.declared.editing.shapes import shape_at
from rules.games.declared.editing.tables import Tables, value_at
from rules.games.declared.game_file import tables_of
from rules.games.declared.history import TablePath
from rules.games.declared.mistakes import checked
from rules.games.declared.settings import DeclaredSettings
from tablee.campaign.commands.game_drafts import DraftCommand
from tablee.campaign.seat_client import SeatClient
from tablee.records.game_draft import GameDraft, working_draft
from tablee.ui.session.state import clear_keys, ui_state
from tablee.ui.widgets.buttons import showing_refusals

SECTIONS = {
    "game": ("name", "description", "rules", "names"),
    "sheet": ("scores", "groups", "gauges", "derived", "texts"),
    "rolls": ("rolls",),
    "fight": ("actions", "fight"),
    "lists": ("lists",),
    "advancement": ("advancement",),
    "characters": ("heroes", "foes"),
}
"""The keys of the file that each tab shows."""
TEXT, REVIEW = "text", "review"
SECTION = "editor-section"
LAYOUT = "editor-layout"
"""The prefix of what a form remembers until another place is opened."""

_OPEN = "editor-open"
_LAST_SOUND = "editor-last-sound"


class _Reading(NamedTuple):
    tables: Tables | None
    mistakes: dict[TablePath, Refusal]


@lru_cache(maxsize=16)
def _read(text: str) -> _Reading:
    try:
        tables = tables_of(text)
    except Refusal as refusal:
        return _Reading(None, {(): refusal.with_traceback(None)})
    _, found = checked(tables)
    mistakes = {tuple(key for key in one.path if isinstance(key, str)): one.refusal for one in found}
    return _Reading(tables, mistakes)


@dataclass(frozen=True)
class Draft:
    client: SeatClient
    settings: DeclaredSettings
    kept: GameDraft
    tables: Tables
    is_readable: bool
    """False if the text is not TOML. There are then no tables."""
    mistakes: dict[TablePath, Refusal]
    sound: DeclaredSettings
    """The draft when it last had no mistake, so that a half-typed formula does not empty the preview."""

    @staticmethod
    def of(client: SeatClient) -> "Draft":
        settings = client.view.rules(DeclaredSettings)
        kept = working_draft(client.view.game_draft, settings)
        tables, mistakes = _read(kept.text)
        if not mistakes:
            ui_state[_LAST_SOUND] = kept.text
        sound = settings.but(source=ui_state.get(_LAST_SOUND, settings.source))
        return Draft(client, settings, kept, tables or {}, tables is not None, mistakes, sound)

    @property
    def game(self) -> Declaration:
        return self.sound.game

    def send(self, command: DraftCommand) -> None:
        """For a widget's callback."""
        with showing_refusals():
            self.client.do(command)

    def opened(self, section: str) -> TablePath:
        """Empty for the section's own page, which is also shown if what was open has gone."""
        path = tuple(ui_state.get(f"{_OPEN}-{section}", ()))
        return path if value_at(self.tables, path) is not None else ()


def owner_of(path: TablePath) -> TablePath:
    """The thing whose form holds this place. Empty for a place on a section's own page."""
    outer = (path[:depth] for depth in range(len(path), 1, -1))
    return next((one for one in outer if (shape := shape_at(one)) and shape.is_model), ())


def open_thing(section: str, path: TablePath) -> None:
    clear_keys(LAYOUT)
    ui_state.update({SECTION: section, f"{_OPEN}-{section}": path})


def section_of(path: TablePath) -> str:
    """What the forms cannot show is mended in the text."""
    is_known = shape_at(path) is not None
    return next((name for name, keys in SECTIONS.items() if is_known and path[:1] and path[0] in keys), TEXT)


def go_to(path: TablePath) -> None:
    open_thing(section_of(path), owner_of(path))
