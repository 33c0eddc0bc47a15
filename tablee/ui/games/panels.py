"""What a game draws. `tablee.ui.games.<id>` holds its `PANELS`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup

from rules.character import Derived, Sheet
from rules.phrase import Text, say
from rules.play.action import Deed
from tablee.campaign.seated import Seated
from tablee.campaign.views.view import Figure
from tablee.ui.markup import hint


class Step(NamedTuple):
    """A step of guided creation, which is also how a sheet is edited later."""

    title: str
    """A text key."""
    draw: Callable[[Seated, Figure], None]


class Panels(ABC):
    steps: ClassVar[Sequence[Step]]
    foe_sheet: ClassVar[type[Sheet]]
    foe_fields: ClassVar[tuple[str, ...]]
    """The few numbers that make a foe or an NPC. Its sheet has defaults for the rest."""
    has_coins: ClassVar[bool] = True
    """A game that counts wealth in its own way shows a purse only while something is in it."""

    @abstractmethod
    def budget(self, seat: Seated, hero: Figure) -> list[Text]:
        """What is left to spend."""

    @abstractmethod
    def derived(self, seat: Seated, figure: Figure) -> list[Derived]: ...

    @abstractmethod
    def rolls(self, seat: Seated, figure: Figure) -> None:
        """The choice of a roll, opened on the usual one, and its panel: for the roll page and the sheet."""

    @abstractmethod
    def state(self, seat: Seated, figure: Figure) -> None:
        """Damage and healing by hand, wounds, care and advancement: on the sheet, and in a fight."""

    @abstractmethod
    def fight(self, seat: Seated, figure: Figure) -> None:
        """What a combatant can do on their turn."""

    def fallen(self, seat: Seated, hero: Figure) -> None:
        """What is left to a player whose hero takes no turns."""
        hint(say("fight.fallen", who=hero.name))

    @abstractmethod
    def call(self, seat: Seated) -> Callable[[Figure], Deed]:
        """The GM's choice of a roll to ask for. The function returned makes it for one character."""

    def roll_options(self, seat: Seated, called: Deed, key: str) -> dict[str, Any]:
        """What a player may add to a roll that the GM has called for, by the names in `Action.options`."""
        return {}

    def aftermath(self, seat: Seated) -> None:  # noqa: B027
        """What the game adds to the screen that ends a fight."""

    def party_summary(self, seat: Seated) -> Markup | None:
        """The party's supplies in a line, on the home page and above the map."""
        return None

    def travel(self, seat: Seated) -> None:  # noqa: B027
        """What the game adds under the map."""


def panels_of(seat: Seated) -> Panels:
    panels: Panels = import_module(f"tablee.ui.games.{seat.view.game.id}").PANELS
    return panels
