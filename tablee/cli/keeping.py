"""`tablee backup`, `tablee restore` and `tablee recover`"""

from pathlib import Path
from typing import Annotated

import typer

from rules.refusal import Refusal
from tablee.cli.refusals import printable, refusals
from tablee.cli.serve import DataOption
from tablee.paths import database


def backup(data: DataOption = None) -> None:
    """Copy every campaign into a backup, and print its path. The server may be running."""
    from tablee.campaign.upkeep.errands import BackUp
    from tablee.campaign.upkeep.mailbox import send
    from tablee.store.backups import folder_of

    with refusals():
        typer.echo(folder_of(database(data)) / send(BackUp(), _existing(data))["file"])


def restore(
    file: Annotated[Path | None, typer.Argument(help="A backup. With none, they are listed.")] = None,
    data: DataOption = None,
) -> None:
    """Put every campaign back as a backup has it, keeping what this replaces. Stop the server first."""
    from tablee.store import restoring
    from tablee.store.backups import backups_of, folder_of

    path = database(data)
    if file is None:
        listed = "\n".join(str(one.path) for one in backups_of(path))
        typer.echo(listed or f"There is no backup in {folder_of(path)}.")
        return
    with refusals():
        replaced = restoring.restore(file, path)
    typer.echo(f"Restored {file}." + (f"\nWhat it replaced is in {replaced}." if replaced else ""))


def recover(
    campaign: Annotated[
        str | None, typer.Argument(help="Its name or id. With none, they are listed.")
    ] = None,
    gm: Annotated[str | None, typer.Option(help="The GM's name, where there are several.")] = None,
    data: DataOption = None,
) -> None:
    """Print a link that gives a GM their seat back, even in a deleted campaign. The server may be running."""
    from tablee.campaign.upkeep.errands import ListCampaigns, RecoverSeat
    from tablee.campaign.upkeep.mailbox import send

    with refusals():
        if campaign is None:
            listed = send(ListCampaigns(), _existing(data))
            lines = [f"{id_}  {about}" for id_, about in listed.items()] or ["There is no campaign yet."]
        else:
            report = send(RecoverSeat(campaign=printable(campaign), gm=gm and printable(gm)), _existing(data))
            lines = [
                "To sit as {gm} in {campaign}, open this after the app's address:".format_map(report),
                report["link"],
            ]
    typer.echo("\n".join(map(printable, lines)))


def _existing(data: Path | None) -> Path:
    if not (path := database(data)).exists():
        message = "There are no campaigns in {path}. Give their folder with --data."
        raise Refusal("no_database", message, path=str(path.parent))
    return path
