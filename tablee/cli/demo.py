"""`tablee demo`"""

import json
from typing import Annotated, Literal

import typer

from rules.refusal import Refusal
from tablee.cli.refusals import refusals
from tablee.cli.serve import DataOption
from tablee.paths import database


def demo(
    system: Annotated[str, typer.Argument(help="The game, such as oltree.")],
    data: DataOption = None,
    language: Annotated[Literal["fr", "en"], typer.Option(help="That of the names in it.")] = "fr",
    as_json: Annotated[bool, typer.Option("--json", help="Print the links as JSON.")] = False,
) -> None:
    """Add a campaign in mid-play, and print its links. Run it while the server is stopped."""
    from rules.games import GAMES
    from tablee.campaign.demo import create_demo
    from tablee.campaign.door import INVITATION, SEAT_LINK
    from tablee.campaign.gate import Gate
    from tablee.text.words import words

    with refusals():
        if system not in GAMES:
            message = "Unknown game '{name}'. The games are: {games}."
            raise Refusal("unknown_game", message, name=system, games=", ".join(GAMES))
        gate = Gate(database(data))
        tokens = create_demo(gate, system, words(language))
        gate.store.close()
    links = {
        "gm": f"/?{SEAT_LINK}={tokens.gm}",
        "player": f"/?{SEAT_LINK}={tokens.player}",
        "invite": f"/?{INVITATION}={tokens.invitation}",
    }
    typer.echo(json.dumps(links) if as_json else "\n".join(f"{name:7}{link}" for name, link in links.items()))
