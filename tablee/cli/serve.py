"""`tablee serve`. The server's libraries are imported late, so that the other commands start at once."""

import os
from pathlib import Path
from typing import Annotated

import typer

from tablee.cli.refusals import refusals
from tablee.paths import APP, DATA_VARIABLE, database

DataOption = Annotated[
    Path | None,
    typer.Option(
        help=f"The folder of the campaigns. By default ${DATA_VARIABLE}, or your user's data folder."
    ),
]


def serve(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8501,
    address: Annotated[str, typer.Option(help="0.0.0.0 lets the phones of your network in.")] = "127.0.0.1",
    data: DataOption = None,
) -> None:
    """Start the app."""
    from streamlit.web.cli import main as streamlit

    from tablee.campaign.host import gate

    os.environ[DATA_VARIABLE] = str(database(data).parent.resolve())
    with refusals():
        gate()
    options = f"--server.port={port}", f"--server.address={address}", "--server.headless=true"
    streamlit(["run", str(APP / "streamlit_app.py"), *options], prog_name="streamlit")
