"""`tablee odds` and `tablee roll`: the public interface of `rules`, in a terminal."""

import re
from typing import Annotated, Any

import typer

from rules.core.refusal import Refusal
from rules.dice.parameters import quoted
from rules.games.declared.templates import TEMPLATES
from rules.lookup import SYSTEMS, find, make, rolls_of
from tablee.cli import odds_json, odds_tables
from tablee.cli.refusals import refusals

# An expression may start with a minus sign, which must not be taken for an option.
SETTINGS: dict[str, Any] = {"context_settings": {"ignore_unknown_options": True}}

System = Annotated[
    str | None,
    typer.Argument(
        metavar="SYSTEM", help=f"A game's .toml file, or one of: {', '.join([*SYSTEMS, *TEMPLATES])}."
    ),
]
Name = Annotated[
    str | None,
    typer.Argument(metavar="ROLL", help="One of the system's rolls or, after dice, an expression."),
]
Pairs = Annotated[
    list[str] | None, typer.Argument(metavar="NAME=VALUE", help="Parameters. A switch is true or false.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON for a script, with exact fractions.")]
Faces = Annotated[
    str | None,
    typer.Option(metavar="N,N,...", help="The faces of real dice, in the order you call them out."),
]
Seed = Annotated[str | None, typer.Option(metavar="N", help="The same seed gives the same roll.")]


def odds(system: System = None, name: Name = None, pairs: Pairs = None, as_json: AsJson = False) -> None:
    """Show the exact odds of a roll.

    \b
    tablee odds                                  every system, roll and parameter
    tablee odds soulstack                        what one system's parameters mean
    tablee odds aossyale test dice=6 required=3  a game's roll, by its name
    tablee odds dice 4d6kh3 target=15            any dice, and a total to reach
    tablee odds dice '10d10!cs>=8'               quote what the shell would read

    The path of your own game's .toml file stands for a system.
    """
    with refusals():
        if system is None or name is None:
            _list_rolls(system, as_json=as_json)
            return
        chosen = find(system, name, named_values(pairs))
        if as_json:
            odds_json.print_odds(chosen, chosen.odds())
        else:
            odds_tables.print_odds(f"{system} {name}", chosen, chosen.odds())


def roll(
    system: System = None,
    name: Name = None,
    pairs: Pairs = None,
    faces: Faces = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Make a roll, or have your real dice read.

    \b
    tablee roll                                      every roll and parameter
    tablee roll runeterra check dc=15 modifier=4     thrown for you
    tablee roll dice '2d20kh1+5' --seed 7            the same every time
    tablee roll oltree save score=3 --faces 8,2,3,5  real dice: this 8 explodes
    """
    with refusals():
        if system is None or name is None:
            _list_rolls(system, as_json=as_json)
            return
        chosen = find(system, name, named_values(pairs))
        called = None if faces is None else re.findall(r"[^,\s]+", faces)
        result = make(chosen, faces=called, seed=seed)
        if as_json:
            odds_json.print_result(chosen, result)
        else:
            odds_tables.print_result(f"{system} {name}", chosen, result)


def _list_rolls(system: str | None, *, as_json: bool) -> None:
    systems = {name: rolls_of(name) for name in (SYSTEMS if system is None else [system])}
    if as_json:
        odds_json.print_rolls(systems)
    elif system is None:
        odds_tables.print_summary(systems)
    else:
        odds_tables.print_parameters(system, systems[system])


def named_values(pairs: list[str] | None) -> dict[str, str]:
    parameters: dict[str, str] = {}
    for word in pairs or ():
        name, equals, value = word.partition("=")
        if not equals:
            message = "'{word}' is not NAME=VALUE, as in dice=6. An expression with spaces needs quotes."
            raise Refusal("not_a_parameter", message, word=quoted(word))
        if name in parameters:
            raise Refusal("given_twice", "{field} is given twice.", field=quoted(name))
        parameters[name] = value
    return parameters
