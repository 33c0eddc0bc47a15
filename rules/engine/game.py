"""The interface that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules.core.phrase import Name, Phrase, Text, msg
from rules.engine.action import CharacterAction
from rules.engine.context import ActionContext
from rules.engine.tactics import Cost, Tactics
from rules.world.character import Character, Gauge, Sheet, Template
from rules.world.hexes import HexCoord
from rules.world.routes import at_least_once
from rules.world.turn_order import Initiative
from rules.world.world import Food, PartyResources, Settings, World

H = TypeVar("H", bound=Settings)


class NamedScore(NamedTuple):
    """A number that a typed roll can take from a sheet, as in `2d6+@STR`."""

    value: int
    names: tuple[Text, ...]
    """The full name first, then any abbreviation."""


class Game(ABC, Generic[H]):
    id: ClassVar[str]
    awards: ClassVar[tuple[str, ...]]
    """What the GM can hand out. Each has the texts `<id>.field.<key>` and, counted, `<id>.award.<key>`."""
    settings: type[H]
    stores: type[PartyResources] = PartyResources
    initiative_roll: ClassVar[type[CharacterAction] | None] = None
    """A subclass of `RollInitiative` with options, for players who roll their own initiative."""

    def house_rules(self, world: World) -> H:
        assert isinstance(world.settings, self.settings)
        return world.settings

    def name(self, rules: H) -> Text:
        return msg(f"{self.id}.name")

    def has_fights(self, rules: H) -> bool:
        return True

    def offered_awards(self, rules: H) -> tuple[str, ...]:
        """The `awards` that mean something under these rules."""
        return self.awards

    # Characters

    @abstractmethod
    def blank(self, rules: H) -> Sheet:
        """The sheet that guided creation starts from."""

    @abstractmethod
    def random_hero(self, generator: Random, rules: H, name: str) -> Template:
        """A hero who breaks no creation rule."""

    @abstractmethod
    def rule_violations(self, hero: Character, rules: H) -> list[Phrase]:
        """How a sheet exceeds what creation and advancement allow."""

    @abstractmethod
    def usual_rolls(self, character: Character, rules: H) -> list[CharacterAction]:
        """A few rolls at a typical difficulty. Creation shows their odds after each choice."""

    @abstractmethod
    def gauges(self, character: Character, rules: H) -> list[Gauge]:
        """Health first, then whatever else is drawn as a bar."""

    @abstractmethod
    def summary(self, character: Character, rules: H) -> list[Text]:
        """The key scores shown when choosing a ready-made hero or a foe."""

    def named_scores(self, character: Character, rules: H) -> list[NamedScore]:
        """What `@` can name in a typed roll, besides the gauges. Of two with one name, the first wins."""
        return []

    def sheet_for_export(self, sheet: Sheet, world: World) -> Sheet:
        """The sheet for a character file, with no reference to this campaign's clock or characters."""
        return sheet

    def sheet_after_import(self, sheet: Sheet, world: World) -> Sheet:
        """Adapts an imported sheet to this campaign. Version 1 files skipped `sheet_for_export`."""
        return sheet

    def gear(self, rules: H) -> dict[str, Name]:
        """The items that have rules, by their `Item.key`."""
        return {}

    def conditions(self, rules: H) -> dict[str, Name]:
        """The conditions that have rules, by their `Condition.key`."""
        return {}

    def tags(self, character: Character, world: World) -> list[Text]:
        """States and countdowns that show beside a name."""
        return []

    def is_down(self, character: Character, rules: H) -> bool:
        return self.gauges(character, rules)[0].left <= 0

    def takes_turns(self, character: Character, rules: H) -> bool:
        return not self.is_down(character, rules)

    def actions_per_turn(self, character: Character, rules: H) -> int:
        return 1

    @abstractmethod
    def hurt(self, ctx: ActionContext[H], target: str, amount: int) -> None:
        """Applies damage and its consequences."""

    @abstractmethod
    def heal(self, ctx: ActionContext[H], target: str, amount: int) -> None: ...

    @abstractmethod
    def award(self, ctx: ActionContext[H], hero: str, what: str, amount: int) -> None: ...

    @abstractmethod
    def initiative(self, ctx: ActionContext[H], combatant: str) -> Initiative:
        """The combatant's sort key. The tuple must have the same length for everyone."""

    @abstractmethod
    def tactic(
        self, ctx: ActionContext[H], actor: Character, opponents: list[Character]
    ) -> CharacterAction | None:
        """The usual attack on the first opponent. Groups of foes make it, and so does careless play."""

    # Forecasts

    def good_play(self, rules: H) -> Tactics:
        """What a sensible player does, on either side. The text `<id>.tactics` describes it."""
        return Tactics()

    def costs(self, before: Character, after: Character, rules: H) -> list[Cost]:
        """What a fight took from a character. Add to it what no gauge shows, such as lasting wounds."""
        pairs = zip(self.gauges(before, rules), self.gauges(after, rules), strict=False)
        return [Cost(one.label, one.left - other.left, rises=one.rises) for one, other in pairs]

    def meaning_of_a_fall(self, rules: H) -> Text:
        """A sentence on what becomes of a hero for whom `is_down` holds."""
        return msg("forecast.fall")

    # Event hooks

    def on_joining(self, ctx: ActionContext[H], hero: str) -> None:
        """A new hero enters play."""

    def on_removal(self, ctx: ActionContext[H], character: str) -> None:
        """The GM has deleted a character, who is already gone from `ctx.world`."""

    def dying(self, ctx: ActionContext[H]) -> list[str]:
        """The heroes who are rounds away from death. A night cannot pass while there are any."""
        return []

    def on_death(self, ctx: ActionContext[H], character: str) -> None:
        """The GM has confirmed or declared a death."""

    def on_round(self, ctx: ActionContext[H]) -> None:
        """A new round, other than the first, reaches its first turn that players can see."""

    def on_turn(self, ctx: ActionContext[H], combatant: str) -> None:
        """A combatant's turn begins."""

    def on_fight_end(self, ctx: ActionContext[H]) -> None:
        """A fight is ending. The fight and its foes are still in `ctx.world`."""

    def on_move(self, ctx: ActionContext[H], *, left: bool) -> None:
        """The party has moved. `left` is true if it entered another hex."""

    def on_night(self, ctx: ActionContext[H]) -> None:
        """The date has just changed."""

    def on_scene_end(self, ctx: ActionContext[H]) -> None:
        """The GM has closed a scene."""

    # Journeys

    def food(self, world: World) -> Food | None:
        """The party's food, if the game tracks it. Otherwise a campaign may count plain rations."""
        return None

    def hazards(self, world: World, steps: Sequence[HexCoord], cards: Mapping[HexCoord, int]) -> list[Phrase]:
        """The risks of a route. `cards` is the number of cards already resolved in each hex."""
        chance = at_least_once(Fraction(6 - world.party.peril, 6) ** len(steps))
        return [msg("travel.encounter_chance", chance=chance)] if chance else []

    def cards_to_secure(self, rules: H) -> int:
        """The cards needed to secure a hex, or 0 in a game that has no such rule."""
        return 0


AnyGame = Game[Any]
