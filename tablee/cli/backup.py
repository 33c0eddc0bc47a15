"""`tablee backup`, `tablee restore` and `tablee recover`"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from rules.core.refusal import Refusal
from tablee.cli.refusals import printable, refusals
from tablee.cli.serve import DataOption
from tablee.paths import database


@contextmanager
def storage_refusals(data: Path | None) -> Iterator[None]:
    """Like `refusals`, but for a damaged database it also names the last good backup."""
    from tablee.store.damage import Damaged
    from tablee.store.restoring import damage_report, last_good_backup

    with refusals():
        try:
            yield
        except Damaged as damage:
            report = damage_report(damage, database(data), last_good_backup(database(data)))
            typer.echo("\n".join(map(printable, report)), err=True)
            raise typer.Exit(2) from None


def backup(data: DataOption = None) -> None:
    """Copy every campaign into a backup, and print its path. The server may be running."""
    from tablee.server.admin_requests import BackUp
    from tablee.server.request_files import send
    from tablee.store.backups import folder_of

    with storage_refusals(data):
        typer.echo(folder_of(database(data)) / send(BackUp(), existing_database(data))["file"])


def restore(
    file: Annotated[Path | None, typer.Argument(help="A backup. With none, they are listed.")] = None,
    last_good: Annotated[bool, typer.Option("--last-good", help="Take the newest that is whole.")] = False,
    data: DataOption = None,
) -> None:
    """Put every campaign back as a backup has it, keeping what this replaces. Stop the server first."""
    from tablee.store import restoring
    from tablee.store.backups import backups_of, folder_of

    path = database(data)
    if file is None and not last_good:
        listed = "\n".join(str(one.path) for one in backups_of(path))
        typer.echo(listed or f"There is no backup in {folder_of(path)}.")
        return
    with refusals():
        if file is None:
            if (found := restoring.last_good_backup(path)) is None:
                message = "There is no good backup in {path}."
                raise Refusal("no_good_backup", message, path=str(folder_of(path)))
            file = found.path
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
    from tablee.server.admin_requests import ListCampaigns, RecoverSeat
    from tablee.server.request_files import send

    with storage_refusals(data):
        if campaign is None:
            listed = send(ListCampaigns(), existing_database(data))
            lines = [f"{id_}  {about}" for id_, about in listed.items()] or ["There is no campaign yet."]
        else:
            report = send(
                RecoverSeat(campaign=printable(campaign), gm=gm and printable(gm)), existing_database(data)
            )
            lines = [
                "To sit as {gm} in {campaign}, open this after the app's address:".format_map(report),
                report["link"],
            ]
    typer.echo("\n".join(map(printable, lines)))


def existing_database(data: Path | None) -> Path:
    from tablee.store.damage import check_not_missing

    check_not_missing(path := database(data))
    if not path.exists():
        message = "There are no campaigns in {path}. Give their folder with --data."
        raise Refusal("no_database", message, path=str(path.parent))
    return path
