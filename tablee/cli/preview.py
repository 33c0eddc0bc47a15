"""`tablee preview`: what an import would understand, without a campaign."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rules.refusal import Refusal
from tablee.cli.refusals import printable, refusals

app = typer.Typer(help="Show what an import would understand of a file.", no_args_is_help=True)


@app.command()
def bestiary(
    file: Annotated[Path, typer.Argument(help="A CSV, TSV or xlsx file, with a foe on each row.")],
    system: Annotated[str, typer.Option(help="The game, such as runeterra.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the foes as JSON.")] = False,
) -> None:
    """Read a list of foes. What is left out is told on the standard error."""
    from rules.games import GAMES
    from tablee.campaign.shelf import shelf
    from tablee.text.words import Words
    from tablee.transfer.bestiary import open_bestiary, read_bestiary
    from tablee.transfer.foe_columns import ARMOUR, HEALTH, foe_columns

    with refusals():
        if system not in GAMES:
            message = "Unknown game '{name}'. The games are: {games}."
            raise Refusal("unknown_game", message, name=system, games=", ".join(GAMES))
        table, meanings = open_bestiary(_content(file), system)
        found = read_bestiary(table, meanings, system, shelf(system).settings)
        if found.faults:
            raise found.faults[0]
    for notice in found.notices:
        typer.echo(printable(Words("en").of(notice)), err=True)
    columns = foe_columns(system)
    stats = {
        field for one in meanings.values() if one not in (HEALTH, ARMOUR) for field in columns.fields(one)
    }
    foes = [
        {
            "name": foe.name,
            "health": columns.score(foe.sheet, HEALTH),
            "armour": columns.score(foe.sheet, ARMOUR),
            "stats": foe.sheet.model_dump(mode="json", include=stats),
            "notes": foe.notes,
        }
        for foe in found.foes
    ]
    if as_json:
        typer.echo(json.dumps(foes))
    else:
        _print_foes(foes)


def _content(file: Path) -> bytes:
    from tablee.transfer.rows import SIZE_LIMIT

    try:
        with file.open("rb") as stream:
            return stream.read(SIZE_LIMIT + 1)
    except OSError as error:
        message = "Cannot read {path}: {cause}."
        raise Refusal("file_unreadable", message, path=str(file), cause=str(error.strerror)) from error


def _print_foes(foes: list[dict[str, Any]]) -> None:
    table = Table(*foes[0], box=None, pad_edge=False)
    for foe in foes:
        stats = ", ".join(f"{field} {value}" for field, value in foe["stats"].items())
        cells = ("" if value is None else str(value) for value in (foe | {"stats": stats}).values())
        table.add_row(*(Text("\n".join(map(printable, cell.splitlines()))) for cell in cells))
    Console().print(table)
