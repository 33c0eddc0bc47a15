"""`tablee serve`. The server's libraries are imported late, so that the other commands start at once."""

import os
from io import StringIO
from pathlib import Path
from typing import Annotated

import typer

from rules.refusal import Refusal
from tablee.campaign import site
from tablee.cli.refusals import refusals
from tablee.paths import APP, DATA_VARIABLE, database

EVERY_INTERFACE = "0.0.0.0"

DataOption = Annotated[
    Path | None,
    typer.Option(
        help=f"The folder of the campaigns. By default ${DATA_VARIABLE}, or your user's data folder."
    ),
]


def serve(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8501,
    address: Annotated[
        str | None, typer.Option(help="The one to listen on. By default 127.0.0.1: this machine alone.")
    ] = None,
    data: DataOption = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let the phones of your network in.")] = False,
    public_url: Annotated[
        str, typer.Option(envvar=site.PUBLIC_URL, help="The address of your tunnel or proxy, for links.")
    ] = "",
    host_key: Annotated[
        str, typer.Option(envvar=site.HOST_KEY, help="Only those who know it can start a campaign.")
    ] = "",
    open_demos: Annotated[
        bool, typer.Option("--open-demos", envvar=site.OPEN_DEMOS, help="Demos need no host key.")
    ] = False,
) -> None:
    """Start the app."""
    from streamlit.web.cli import main as streamlit

    from tablee.campaign.host import gate

    with refusals():
        on_lan = _lan_urls(address, port) if lan and not public_url else []
        os.environ |= {
            DATA_VARIABLE: str(database(data).parent.resolve()),
            site.PUBLIC_URL: on_lan[0] if on_lan else public_url,
            site.HOST_KEY: host_key,
            site.OPEN_DEMOS: str(int(open_demos)),
        }
        public = site.public_url()
        gate()
    address = address or (EVERY_INTERFACE if lan else "127.0.0.1")
    options = [f"--server.port={port}", f"--server.address={address}", "--server.headless=true"]
    if public:
        if lan:
            _show_qr_code(public)
        typer.echo(f"For the players: {public}")
        for other in on_lan[1:]:
            typer.echo(f"If their phones cannot open it, start again with: --lan --public-url {other}")
        # Some tunnels do not pass the name on, and Streamlit would take their pages for another site's.
        options.append(f"--server.corsAllowedOrigins={public}")
    streamlit(["run", str(APP / "streamlit_app.py"), *options], prog_name="streamlit")


def _lan_urls(address: str | None, port: int) -> list[str]:
    from tablee.cli.network import lan_addresses

    found = [one for one in lan_addresses() if address in (None, EVERY_INTERFACE, one)]
    if not found:
        message = "No phone could reach this server. Join the table's Wi-Fi, and leave out --address."
        raise Refusal("no_network", message)
    return [f"http://{one}:{port}" for one in found]


def _show_qr_code(address: str) -> None:
    import segno

    blocks = StringIO()
    segno.make_qr(address).terminal(blocks, compact=True)
    for line in blocks.getvalue().splitlines():
        # In the terminal's own colours it might be a negative, which many cameras cannot read.
        typer.secho(line, fg="bright_white", bg="black")
