"""What Tablée ships for each game, read from `data/<game>/`."""

import tomllib
from functools import cache
from typing import Any

from rules.core.model import Model
from rules.core.phrase import Bilingual
from rules.core.shipped import SHIPPED
from rules.games.registry import GAMES
from rules.random_tables.table import RandomTable
from rules.world.character import Template
from rules.world.world import Settings


class DemoPlan(Model):
    name: Bilingual
    foes: dict[str, int]
    """How many of each entry of the bestiary are in the fight."""


class RuleUpdate(Model):
    """A change to a game's defaults, which the GM of an older campaign may take or leave."""

    text: Bilingual
    changes: tuple[str, ...]
    """Dotted paths of settings, list entries or their fields. The new values are the shipped ones."""


class GameContent(Model):
    settings: Settings
    """The default settings, including the game's lists."""
    rule_updates: dict[str, RuleUpdate]
    heroes: dict[str, Template]
    names: tuple[str, ...]
    """Names for random heroes."""
    foes: dict[str, Template]
    random_tables: dict[str, RandomTable]
    """The shared tables, then the game's own, which replace shared ones with the same key."""
    demo: DemoPlan


@cache
def game_content(system: str) -> GameContent:
    def read(name: str, folder: str = system) -> dict[str, Any]:
        return tomllib.loads((SHIPPED / folder / f"{name}.toml").read_text(encoding="utf-8"))

    lists = read("lists")
    updates = lists.pop("updates", {}) | read("updates", folder="")
    answered = {"answered_updates": dict.fromkeys(updates, True)}
    return GameContent(
        settings=GAMES[system].settings.model_validate(lists | answered),
        rule_updates=updates,
        random_tables=read("tables", folder="") | read("tables"),
        **read("heroes"),
        **read("foes"),
    )


def campaign_content(system: str, settings: Settings) -> GameContent:
    return game_content(system)
