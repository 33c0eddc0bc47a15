"""What Tablée ships for each game, read from `data/<game>/`."""

import tomllib
from functools import cache, lru_cache
from typing import Any

from rules.core.model import Model
from rules.core.phrase import Bilingual, Name
from rules.core.shipped import SHIPPED
from rules.games.declared.game import Declared
from rules.games.declared.game_file import read_game
from rules.games.declared.ready_made import foes_of, heroes_of
from rules.games.declared.settings import DeclaredSettings
from rules.games.declared.templates import TEMPLATES, template_source
from rules.games.registry import GAMES
from rules.random_tables.table import RandomTable
from rules.world.character import Template
from rules.world.world import Settings


class DemoPlan(Model):
    name: Name
    foes: dict[str, int]
    """How many of each entry of the bestiary are in the fight."""


class RuleUpdate(Model):
    """A change to a game's defaults, which the GM of an older campaign may take or leave."""

    text: Bilingual
    changes: tuple[str, ...]
    """Dotted paths of settings, list entries or their fields. The new values are the shipped ones."""


class GameContent(Model):
    system: str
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


def _read(name: str, folder: str = "") -> dict[str, Any]:
    return tomllib.loads((SHIPPED / folder / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def game_content(system: str) -> GameContent:
    """`system` may also be a template. The declared game's own content is that of the first template."""
    if system in (Declared.id, *TEMPLATES):
        return declared_content(template_source(system if system in TEMPLATES else TEMPLATES[0]))
    lists = _read("lists", system)
    updates = lists.pop("updates", {}) | _read("updates")
    answered = {"answered_updates": dict.fromkeys(updates, True)}
    return GameContent(
        system=system,
        settings=GAMES[system].settings.model_validate(lists | answered),
        rule_updates=updates,
        random_tables=_read("tables") | _read("tables", system),
        **_read("heroes", system),
        **_read("foes", system),
    )


@lru_cache(maxsize=64)
def declared_content(source: str) -> GameContent:
    """The content of a game file. A mistake in it is refused."""
    game, updates = read_game(source), _read("updates")
    return GameContent(
        system=Declared.id,
        settings=DeclaredSettings(source=source, answered_updates=dict.fromkeys(updates, True)),
        rule_updates=updates,
        random_tables=_read("tables") | _read("tables", Declared.id),
        heroes=heroes_of(game),
        names=game.names or _read("heroes", Declared.id)["names"],
        foes=foes_of(game),
        demo=DemoPlan(name=game.name, foes={key: foe.demo for key, foe in game.foes.items() if foe.demo}),
    )


def campaign_content(system: str, settings: Settings) -> GameContent:
    """A declared game's content follows the file that the campaign now has."""
    return (
        declared_content(settings.source) if isinstance(settings, DeclaredSettings) else game_content(system)
    )
