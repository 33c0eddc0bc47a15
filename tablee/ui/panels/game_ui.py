"""The interface of a game's screens. `tablee.ui.games.<id>.GAME_UI` implements it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup

from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal
from rules.engine.action import CharacterAction
from rules.world.character import Character, Derived, Sheet, Template
from rules.world.world import Settings
from tablee.campaign.seat_client import SeatClient
from tablee.campaign.views.campaign import CharacterView
from tablee.ui.session.markup import hint
from tablee.ui.widgets.fields import Fields
from tablee.ui.widgets.forms import bound_form, draft_form
from tablee.ui.widgets.sheet_blocks import Block


class CreationStep(NamedTuple):
    """A step of guided creation, which is also how a sheet is edited later."""

    title: str
    """A text key."""
    draw: Callable[[SeatClient, CharacterView], None]
    name: Text = ""
    """For a step that the game's author has named. `title` then only tells it from the others."""

    @property
    def label(self) -> Text:
        return self.name or msg(self.title)


class MainScores(NamedTuple):
    """Short labels and their values. A game's heroes all have the same, which head the party's table."""

    defence: tuple[Text, int | str] | None
    others: Sequence[tuple[Text, int | str]]


class RulePassage(NamedTuple):
    part: str
    """The heading that it goes under. The opening passage has none."""
    title: str
    body: Markup

    @property
    def text(self) -> str:
        return Markup(str(self.body).replace("</", " </")).striptags()


class Beginning(NamedTuple):
    """What a campaign starts from."""

    content: str
    """The id of a game or of a template."""
    source: str = ""
    """The text of a game's file."""
    has_demo: bool = True
    obstacle: Refusal | None = None
    """Why no campaign can start yet."""


class GameUI(ABC):
    steps: ClassVar[Sequence[CreationStep]]
    foe_sheet: ClassVar[type[Sheet]]
    foe_fields: ClassVar[tuple[str, ...]]
    """The fields of the form for a foe or an NPC. The rest of the sheet keeps its defaults."""
    has_coins: ClassVar[bool] = True
    """False for a game that tracks wealth in its own way. Money is then shown only when there is some."""
    has_editor: ClassVar[bool] = False
    """True for a game whose GM writes its rules."""

    def editor(self, client: SeatClient) -> None:  # noqa: B027
        """Draws the forms in which they do so."""

    def beginning(self, system: str, *, with_file: bool) -> Beginning:
        """Draws what there is to say, or to choose, about a game that someone has picked."""
        hint(msg(f"{system}.pitch"))
        return Beginning(system)

    def written_rules(self, settings: Settings) -> list[RulePassage]:
        """For a game that has no shipped summary."""
        return []

    def creation_steps(self, client: SeatClient) -> Sequence[CreationStep]:
        return self.steps

    def every_value(self, client: SeatClient, character: CharacterView) -> None:
        """Draws a field for each value of a sheet, whatever creation allows."""
        bound_form(Fields.of(client, character), "sheet", type(character.full.sheet))

    def foe_form(self, client: SeatClient, key: str, start: Template | None) -> Callable[[], dict[str, Any]]:
        """Draws the game's part of the form for a foe. The result reads it, as fields of a `Template`."""
        view, sheet = client.view, start.sheet if start else None
        read = draft_form(
            self.foe_sheet, view.game.id, key=key, start=sheet, only=self.foe_fields, settings=view.settings
        )
        return lambda: {"sheet": self.foe_sheet.model_validate(read())}

    @abstractmethod
    def budget(self, client: SeatClient, hero: CharacterView) -> list[Text]:
        """What is left to spend."""

    @abstractmethod
    def derived(self, client: SeatClient, character: CharacterView) -> list[Derived]: ...

    @abstractmethod
    def main_scores(self, client: SeatClient, character: CharacterView) -> MainScores: ...

    @abstractmethod
    def rolls(self, client: SeatClient, character: CharacterView) -> None:
        """Draws the choice of a roll and its panel, on the roll page and on the sheet."""

    @abstractmethod
    def state(self, client: SeatClient, character: CharacterView) -> None:
        """Damage and healing by hand, wounds, care and advancement: on the sheet, and in a fight."""

    @abstractmethod
    def fight(self, client: SeatClient, character: CharacterView) -> None:
        """What a combatant can do on their turn."""

    def fallen(self, client: SeatClient, hero: CharacterView) -> None:
        """Drawn instead of `fight` for a hero who cannot take turns."""
        hint(msg("fight.fallen", who=hero.name))

    @abstractmethod
    def call(self, client: SeatClient) -> Callable[..., CharacterAction]:
        """Draws the GM's form to call for a roll. The result builds the action, given the keyword `actor`."""

    def roll_options(self, client: SeatClient, called: CharacterAction, key: str) -> dict[str, Any]:
        """Draws the player's options on a called roll. Returns values for the fields in `Action.options`."""
        return {}

    def aftermath(self, client: SeatClient) -> None:  # noqa: B027
        """What the game adds to the screen that ends a fight."""

    def party_summary(self, client: SeatClient) -> Markup | None:
        """The party's supplies in a line, on the home page and above the map."""
        return None

    @abstractmethod
    def paper(self, client: SeatClient, character: Character) -> list[Block]:
        """The game's own part of a printed sheet, for a hero or a foe.

        Every sheet also gets the name, portrait, gauges, conditions, bag and notes.
        """

    def travel(self, client: SeatClient) -> None:  # noqa: B027
        """What the game adds under the map."""


def game_ui(client: SeatClient) -> GameUI:
    return ui_of(client.view.game.id)


def ui_of(system: str) -> GameUI:
    ui: GameUI = import_module(f"tablee.ui.games.{system}").GAME_UI
    return ui
