"""`tablee demo`"""

import json
from typing import Annotated, Literal

import typer

from tablee.cli.backup import storage_refusals
from tablee.cli.serve import DataOption
from tablee.paths import database


def demo(
    system: Annotated[str, typer.Argument(help="The game, such as oltree, or a template, such as d20.")],
    data: DataOption = None,
    language: Annotated[Literal["fr", "en"], typer.Option(help="That of the names in it.")] = "fr",
    as_json: Annotated[bool, typer.Option("--json", help="Print the links as JSON.")] = False,
) -> None:
    """Add a campaign in mid-play, and print its links."""
    from tablee.server.admin_requests import AddDemo
    from tablee.server.request_files import send

    with storage_refusals(data):
        links = send(AddDemo(system=system, language=language), database(data))
    typer.echo(json.dumps(links) if as_json else "\n".join(f"{name:7}{link}" for name, link in links.items()))
