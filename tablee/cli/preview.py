"""`tablee preview`: what an import would understand, without a campaign."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal
from tablee.cli.refusals import printable, refusals

app = typer.Typer(help="Show what an import would understand of a file.", no_args_is_help=True)


@app.command()
def bestiary(
    file: Annotated[Path, typer.Argument(help="A CSV, TSV, xlsx or JSON list of foes, or stat blocks.")],
    system: Annotated[str, typer.Option(help="The game, such as runeterra, or a game's .toml file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the foes as JSON.")] = False,
) -> None:
    """Read a list of foes. What is left out is told on the standard error."""
    from rules.games.content import declared_content, game_content
    from rules.games.declared.game_file import text_of
    from rules.games.registry import check_game
    from tablee.transfer.bestiary.columns import ARMOUR, HEALTH
    from tablee.transfer.bestiary.reader import foe_columns, open_bestiary, read_bestiary

    with refusals():
        if system.lower().endswith(".toml"):
            settings = declared_content(text_of(_content(Path(system)))).settings
        else:
            check_game(system)
            settings = game_content(system).settings
        table, meanings = open_bestiary(_content(file), system, settings)
        found = read_bestiary(table, meanings, system, settings)
        if found.errors:
            raise found.errors[0]
    _warn(found.notices)
    columns = foe_columns(system, settings)
    stats = {
        field for one in meanings.values() if one not in (HEALTH, ARMOUR) for field in columns.fields(one)
    }
    foes = [
        {
            "name": foe.name,
            "health": columns.score(foe.sheet, HEALTH),
            "armour": columns.score(foe.sheet, ARMOUR),
            **({"damage": columns.value(foe.sheet, columns.dice[0])} if columns.dice else {}),
            "stats": columns.stats(foe, stats),
            "notes": foe.notes,
        }
        for foe in found.foes
    ]
    _print(foes, as_json=as_json)


@app.command()
def notebook(
    file: Annotated[Path, typer.Argument(help="A CSV, TSV or xlsx file of hexes, or a Text Mapper map.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the hexes as JSON.")] = False,
) -> None:
    """Read a notebook or a map. What is left out is told on the standard error."""
    from tablee.transfer.maps.notebook import open_notebook, read_notebook
    from tablee.transfer.maps.text_mapper import map_text, read_map

    with refusals():
        content = _content(file)
        text = map_text(content)
        found = read_notebook(*open_notebook(content)) if text is None else read_map(text)
        if found.errors:
            raise found.errors[0]
    _warn([*found.notices, *([msg("imports.ways_read", count=len(found.ways))] if found.ways else [])])
    always = {"terrain": "", "name": "", "cards": 0, "notes": ""}
    hexes = [one.fields() | ({"sight": "unknown"} if one.gm_only else {}) for one in found.rows]
    blank = always | dict.fromkeys(sorted(found.columns.union(*hexes) - always.keys()), "")
    labels = (one.spot.label for one in found.rows)
    _print([{"hex": label} | blank | one for label, one in zip(labels, hexes, strict=True)], as_json=as_json)


def _warn(notices: Iterable[Phrase]) -> None:
    from tablee.text.translator import Translator

    for notice in notices:
        typer.echo(printable(Translator("en").of(notice)), err=True)


def _content(file: Path) -> bytes:
    from tablee.transfer.spreadsheets.rows import SIZE_LIMIT

    try:
        with file.open("rb") as stream:
            return stream.read(SIZE_LIMIT + 1)
    except OSError as error:
        message = "Cannot read {path}: {cause}."
        raise Refusal("file_unreadable", message, path=str(file), cause=str(error.strerror)) from error


def _print(records: list[dict[str, Any]], *, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps(records))
    elif records:
        table = Table(*records[0], box=None, pad_edge=False)
        for record in records:
            table.add_row(*map(_cell, record.values()))
        Console().print(table)


def _cell(value: object) -> Text:
    if isinstance(value, dict):
        value = ", ".join(f"{field} {score}" for field, score in value.items())
    return Text("" if value is None else "\n".join(map(printable, str(value).splitlines())))
