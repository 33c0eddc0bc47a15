"""`tablee serve`. Server libraries are imported lazily, so that other commands start quickly."""

import os
import sys
from io import StringIO
from pathlib import Path
from typing import Annotated

import typer

from rules.core.refusal import Refusal
from tablee.cli.refusals import refusals
from tablee.paths import APP, DATA_VARIABLE, database
from tablee.server import settings

EVERY_INTERFACE = "0.0.0.0"
LOCAL_PROXIES = "127.0.0.1,::1,::ffff:127.0.0.1"
"""The last is how a proxy on this machine appears to a server that listens on `::`."""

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
    backups: Annotated[
        str,
        typer.Option(
            envvar=settings.BACKUPS,
            metavar="PLACE",
            help="Keep a copy of each campaign in this folder or at s3://BUCKET/FOLDER, and restore from it.",
        ),
    ] = "",
    lan: Annotated[bool, typer.Option("--lan", help="Let the phones of your network in.")] = False,
    share: Annotated[
        bool,
        typer.Option("--share", envvar=settings.SHARE, help="Let players in from anywhere, by a tunnel."),
    ] = False,
    browser: Annotated[
        bool | None,
        typer.Option(envvar=settings.BROWSER, help="Open the app. By default, when started in a terminal."),
    ] = None,
    public_url: Annotated[
        str, typer.Option(envvar=settings.PUBLIC_URL, help="The address of your tunnel or proxy, for links.")
    ] = "",
    host_key: Annotated[
        str,
        typer.Option(
            envvar=settings.HOST_KEY, help="Needed to start a campaign. By default, one is made for you."
        ),
    ] = "",
    open_demos: Annotated[
        bool, typer.Option("--open-demos", envvar=settings.OPEN_DEMOS, help="Demos need no host key.")
    ] = False,
    open_to_all: Annotated[
        bool, typer.Option("--open-to-all", envvar=settings.OPEN_TO_ALL, help="Anyone may start a campaign.")
    ] = False,
) -> None:
    """Start the app."""
    from streamlit.web.cli import main as streamlit

    from tablee.server.sharing import tunnel_target
    from tablee.server.startup import damage

    with refusals():
        if share and address:
            tunnel_target(address, port)
        on_lan = _lan_urls(address, port) if lan else []
        if lan and not (on_lan or public_url):
            message = "No phone could reach this server. Join the table's Wi-Fi, and leave out --address."
            raise Refusal("no_network", message)
        os.environ |= {
            DATA_VARIABLE: str(database(data).parent.resolve()),
            settings.PUBLIC_URL: public_url or next(iter(on_lan), ""),
            settings.BACKUPS: backups,
            settings.HOST_KEY: host_key,
            settings.OPEN_DEMOS: str(int(open_demos)),
            settings.OPEN_TO_ALL: str(int(open_to_all)),
            settings.SHARE: str(int(share)),
            settings.BROWSER: str(int(sys.stdout.isatty() if browser is None else browser)),
        }
        public = settings.public_url()
        os.environ[settings.ON_LAN] = str(int(public in on_lan))
        os.environ.setdefault("FORWARDED_ALLOW_IPS", LOCAL_PROXIES)
        if share:
            os.environ["FORWARDED_ALLOW_IPS"] += f",{LOCAL_PROXIES}"
        damage()
    address = address or (EVERY_INTERFACE if lan else "127.0.0.1")
    options = [f"--server.port={port}", f"--server.address={address}", "--server.headless=true"]
    if public:
        if lan:
            _show_qr_code(public)
        typer.echo(f"For the players: {public}")
        for other in [] if public_url else on_lan[1:]:
            typer.echo(f"If their phones cannot open it, start again with: --lan --public-url {other}")
    streamlit(["run", str(APP / "streamlit_app.py"), *options], prog_name="streamlit")


def _lan_urls(address: str | None, port: int) -> list[str]:
    from tablee.cli.network import lan_addresses

    return [f"http://{one}:{port}" for one in lan_addresses() if address in (None, EVERY_INTERFACE, one)]


def _show_qr_code(address: str) -> None:
    import segno

    blocks = StringIO()
    segno.make_qr(address).terminal(blocks, compact=True)
    for line in blocks.getvalue().splitlines():
        # Force the colours: on some terminal themes the code is inverted, and many cameras fail on that.
        typer.secho(line, fg="bright_white", bg="black")
