"""The ways in which a game's heroes can be built and can grow, for the balance report."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from random import Random
from typing import Generic, NamedTuple, TypeVar

from rules.core.phrase import Name, Text
from rules.engine.action import CharacterAction
from rules.engine.context import ActionContext
from rules.engine.game import Game
from rules.world.character import Character, Item, Template
from rules.world.world import Settings

H = TypeVar("H", bound=Settings)
Change = Callable[[Template], Template]

RANDOM_HEROES = 4


class Option(NamedTuple):
    label: Text
    add: Change
    """Gives it to a hero, who may then break a rule of creation."""
    price: int = 0
    """What creation charges for it, in any unit. A dearer option may be better without being at fault."""
    family: object = None
    """An option makes another pointless only within a family, such as the weapons of one skill."""
    is_for_fights: bool = True
    """Otherwise it is judged only if it proves to change a fight."""
    upkeep: float = 0
    """What it spends for what it does, such as mana for each point of damage. One fight does not show this,
    since a reserve has to last the day."""


class Choice(NamedTuple):
    """Something that creation lets one choose."""

    label: Text
    options: Mapping[str, Option]
    clear: Change
    """Takes away whatever a hero has chosen."""
    protects: bool = False
    """Whether it can make a hero harder to hurt."""


class Builds(ABC, Generic[H]):
    """Each game has a subclass, named `GameBuilds`, in its `builds.py`."""

    def __init__(self, game: Game[H], rules: H) -> None:
        self.game, self.rules = game, rules

    @abstractmethod
    def choices(self) -> list[Choice]: ...

    @abstractmethod
    def advance(self, ctx: ActionContext[H], hero: str) -> None:
        """One level more, spent on fighting. A refusal ends the level where it is."""

    @property
    def has_levels(self) -> bool:
        """Otherwise `advance` spends a typical award."""
        return True

    def highest_level(self) -> int:
        return 10

    def specialists(self) -> list[Template]:
        """New heroes whose strengths differ, so that each option meets someone whom it suits."""
        return [self.random_hero(n) for n in range(RANDOM_HEROES)]

    def hardships(self) -> list[tuple[Text, Change]]:
        """States short of death that should weigh on a fight."""
        return []

    def is_maimed(self, character: Character) -> bool:
        """Whether they have a harm that will never heal."""
        return False

    def rolls(self, hero: Character, foe: Character) -> list[CharacterAction]:
        """The rolls whose odds are compared, besides the usual attack."""
        return self.game.usual_rolls(hero, self.rules)

    def random_hero(self, seed: int) -> Template:
        return self.game.random_hero(Random(seed), self.rules, "?")


def with_sheet(**fields: object) -> Change:
    return lambda hero: hero.but(sheet=hero.sheet.but(**fields))


def with_item(key: str, name: Name, id_: str = "") -> Change:
    """Equipped, and first in the bag."""
    item = Item(name=name, key=key, equipped=True)
    return lambda hero: hero.but(items={id_ or key: item} | hero.items | {id_ or key: item})


def without_items(keys: Collection[str]) -> Change:
    return lambda hero: hero.but(items={id_: one for id_, one in hero.items.items() if one.key not in keys})


def with_best_score(hero: Template, best: str, among: Collection[str]) -> Template:
    """Swaps the sheet's field `best` with the highest of the fields `among`."""
    scores = {str(field): getattr(hero.sheet, field) for field in among}
    highest = max(scores, key=scores.__getitem__)
    return with_sheet(**{highest: scores[best], str(best): scores[highest]})(hero)
