"""`tablee forecast`: `rules.forecast` in a terminal."""

import json
from contextlib import suppress
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

import rules
from rules.games.registry import PLAYABLE
from tablee.cli.odds import named_values
from tablee.cli.refusals import printable, refusals

System = Annotated[
    str, typer.Argument(metavar="SYSTEM", help=f"A game's .toml file, or one of: {', '.join(PLAYABLE)}.")
]
Foes = Annotated[list[str], typer.Argument(metavar="FOE=COUNT...", help="Entries of the game's bestiary.")]
Heroes = Annotated[
    list[str] | None,
    typer.Option("--hero", metavar="KEY", help="A ready-made hero. By default, all of them."),
]
Allies = Annotated[
    list[str] | None, typer.Option("--ally", metavar="FOE=COUNT", help="Fights on the party's side.")
]
Rules = Annotated[list[str] | None, typer.Option("--rule", metavar="PATH=VALUE", help="A house rule.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same forecast.")]
Fights = Annotated[int | None, typer.Option(metavar="N", help="By default, enough for a margin of 3 points.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for a script.")]

_FIELDS = "wins", "margin", "rounds", "fights", "stalemates", "falls", "deaths", "costs"


def forecast(
    system: System,
    foes: Foes,
    heroes: Heroes = None,
    allies: Allies = None,
    house_rules: Rules = None,
    seed: Seed = None,
    fights: Fights = None,
    as_json: AsJson = False,
) -> None:
    """Simulate a fight, with careless play and with good play.

    \b
    tablee forecast oltree goblin=4                        the ready-made party
    tablee forecast oltree goblin=4 --hero ysolde          one hero alone
    tablee forecast oltree goblin=9 --rule least_damage=2  with a house rule
    """
    with refusals():
        fight = rules.forecast(
            system,
            _counts(foes),
            heroes=heroes or None,
            allies=_counts(allies),
            house_rules=_values(house_rules),
            seed=seed,
            fights=fights,
        )
        if as_json:
            typer.echo(json.dumps(_figures(fight) | {"careless": _figures(fight.careless)}, indent=2))
            return
        table = Table("", *fight.columns(), box=None)
        for row in fight.rows():
            table.add_row(*(Text(printable(cell)) for cell in row))
        Console().print(table)


def _counts(words: list[str] | None) -> dict[str, Any]:
    """A name alone stands for one."""
    return _values([word if "=" in word else f"{word}=1" for word in words or ()])


def _values(pairs: list[str] | None) -> dict[str, Any]:
    """Numbers, true and false are read as such, and anything else as text."""
    values: dict[str, Any] = dict(named_values(pairs))
    for name, text in values.items():
        with suppress(ValueError):
            values[name] = json.loads(text)
    return values


def _figures(fight: rules.Forecast) -> dict[str, object]:
    return {field: getattr(fight, field) for field in _FIELDS}
