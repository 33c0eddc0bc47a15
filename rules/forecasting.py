"""The public entry point to forecasts: a fight by the names of its game and its foes."""

from collections.abc import Iterable, Mapping
from functools import partial
from os import PathLike, fspath
from random import SystemRandom
from typing import Any

from pydantic import ValidationError

from rules.core.refusal import Refusal, other_game
from rules.dice.parameters import nearest, quoted, whole_number
from rules.engine.tactics import Careless, Tactics
from rules.games.content import GameContent, declared_content, game_content
from rules.games.declared.game_file import read_file, refusal_of, tables_of, write_game
from rules.games.declared.mistakes import checked
from rules.games.declared.settings import DeclaredSettings
from rules.games.registry import GAMES, check_game
from rules.simulation import forecast as simulation
from rules.simulation.lineup import lineup
from rules.simulation.summary import Forecast
from rules.simulation.tally import Tally
from rules.world.character import Character, Role, Status, Template

__all__ = ["Forecast", "forecast"]

MOST_A_SIDE = 50
MOST_FIGHTS = 100_000

Hero = str | Template | Character


def forecast(
    system: str | PathLike[str],
    foes: Mapping[str, int],
    *,
    heroes: Iterable[Hero] | None = None,
    allies: Mapping[str, int] | None = None,
    house_rules: Mapping[str, object] | None = None,
    seed: int | None = None,
    fights: int | None = None,
    play: str = "good",
) -> Forecast:
    """Simulate a fight until the chance of a win is known to 3 points, or for a number of `fights`.

    `foes` and `allies` count entries of the bestiary. `heroes` names ready-made heroes, by default all of
    them. `house_rules` changes settings, or a game file's values, by their dotted paths.

    >>> forecast("oltree", foes={"goblin": 1}, seed=1).wins
    1.0
    """
    content = _with_rules(_content(system), _mapping("house_rules", house_rules or {}))
    game = GAMES[content.system]
    if not game.has_fights(content.settings):
        raise Refusal("forecast.no_fights", "This game has no fights.")
    if play not in ("good", "careless"):
        raise Refusal("forecast.unknown_play", "play is good or careless, not '{value}'.", value=quoted(play))
    opponents, party = _counted("foes", foes, content), _party(heroes, allies or {}, content)
    _within("foes", sum(count for _, count in opponents.values()), 1, MOST_A_SIDE)
    _within("heroes", len(party), 1, MOST_A_SIDE)
    count = None if fights is None else _within("fights", fights, 1, MOST_FIGHTS)
    dice = SystemRandom().getrandbits(64) if seed is None else whole_number("seed", seed)
    world = lineup(game, content.settings, party, opponents.values())

    def played(tactics: Tactics | None) -> Tally:
        if count:
            return simulation.forecast(game, world, count, dice, party=tactics)
        return simulation.settled_forecast(game, world, dice, tactics)

    names, careless = {id_: world.characters[id_].name for id_ in party}, partial(played, Careless())
    return Forecast(played(None), names, careless) if play == "good" else Forecast(careless(), names)


def _content(system: str | PathLike[str]) -> GameContent:
    if isinstance(system, PathLike) or (isinstance(system, str) and system.lower().endswith(".toml")):
        return declared_content(write_game(read_file(fspath(system))))
    check_game(quoted(system))
    return game_content(quoted(system))


def _with_rules(content: GameContent, changes: Mapping[str, object]) -> GameContent:
    """A declared game has its rules in its file, so the paths lead there."""
    settings = content.settings
    if not changes:
        return content
    if isinstance(settings, DeclaredSettings):
        game, mistakes = checked(_changed(tables_of(settings.source), changes, may_add=True))
        if game is None or mistakes:
            raise refusal_of(mistakes[0])
        return declared_content(write_game(game))
    try:
        return content.but(settings=settings.model_validate(_changed(settings.model_dump(), changes)))
    except ValidationError as error:
        raise Refusal.of(error) from None


def _changed(tables: dict[str, Any], changes: Mapping[str, object], may_add: bool = False) -> dict[str, Any]:
    """With `may_add`, a path may end in a new key, since a game file leaves its defaults out."""
    for path, value in changes.items():
        key, _, rest = str(path).partition(".")
        if rest or not may_add:
            _check_known("house_rules", key, tables)
        if rest:
            value = _changed(tables[key] if isinstance(tables[key], dict) else {}, {rest: value}, may_add)
        tables = tables | {key: value}
    return tables


def _party(
    heroes: Iterable[Hero] | None, allies: Mapping[str, int], content: GameContent
) -> dict[str, Template | Character]:
    if heroes is None and not content.heroes:
        raise Refusal("forecast.no_heroes", "This game has no ready-made hero.")
    chosen = content.heroes if heroes is None else heroes
    if isinstance(chosen, Hero) or not isinstance(chosen, Iterable):
        raise Refusal("forecast.not_a_list", "heroes must be a list, not '{value}'.", value=quoted(heroes))
    members: list[tuple[str, Template | Character]] = []
    for hero in chosen:
        if isinstance(hero, Template | Character):
            members.append((str(hero.name), _of_this_game(hero, content)))
        else:
            _check_known("heroes", hero, content.heroes)
            members.append((hero, content.heroes[hero]))
    for key, (ally, count) in _counted("allies", allies, content).items():
        members += [(key, ally.to_character(key, str(ally.name), Role.NPC))] * count
    party: dict[str, Template | Character] = {}
    for key, member in members:
        taken = sum(one.rpartition(" #")[0] == key or one == key for one in party)
        party[f"{key} #{taken + 1}" if taken else key] = member
    return party


def _of_this_game(hero: Template | Character, content: GameContent) -> Template | Character:
    if not hero.sheet.tag.startswith(f"{content.system}."):
        raise other_game()
    return hero.but(role=Role.HERO, status=Status.ACTIVE) if isinstance(hero, Character) else hero


def _counted(field: str, counts: Mapping[str, int], content: GameContent) -> dict[str, tuple[Template, int]]:
    for key in _mapping(field, counts):
        _check_known(field, key, content.foes)
    return {key: (content.foes[key], _within(key, count, 0, MOST_A_SIDE)) for key, count in counts.items()}


def _mapping(field: str, given: object) -> Mapping[str, Any]:
    if not isinstance(given, Mapping):
        message = "{field} must be a dictionary of names and values, not '{value}'."
        raise Refusal("forecast.not_a_dictionary", message, field=field, value=quoted(given))
    return given


def _check_known(field: str, key: object, known: Mapping[str, object]) -> None:
    if isinstance(key, str) and key in known:
        return
    if not known:
        raise Refusal("forecast.unknown", "{field} has no '{name}'.", field=field, name=quoted(key))
    message = "{field} has no '{name}'. Did you mean '{nearest}'?"
    raise Refusal("forecast.misspelt", message, field=field, name=quoted(key), nearest=nearest(key, known))


def _within(field: str, value: object, low: int, high: int) -> int:
    if not low <= (number := whole_number(field, value)) <= high:
        raise Refusal(
            "out_of_bounds", "{label} must be from {low} to {high}.", label=field, low=low, high=high
        )
    return number
