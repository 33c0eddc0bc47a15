"""`tablee export` and `tablee import`"""

import json
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from rules.core.refusal import Refusal
from tablee.cli.backup import existing_database, storage_refusals
from tablee.cli.refusals import printable
from tablee.cli.serve import DataOption
from tablee.paths import database

_TIME = "%Y-%m-%d %H:%M:%S"


def export(
    campaign: Annotated[str | None, typer.Argument(help="Its name or id. With none, all of them.")] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A folder, or a new file.", show_default="this folder")
    ] = Path(),
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="BACKUP", help="A backup, a data folder or a place of copies."),
    ] = None,
    until: Annotated[
        datetime | None,
        typer.Option(formats=[_TIME, "%Y-%m-%d %H:%M"], metavar="TIME", help="In UTC: for an earlier copy."),
    ] = None,
    only_list: Annotated[bool, typer.Option("--list", help="Show what there is, and write nothing.")] = False,
    data: DataOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Write a campaign to a .tablee file, and print its path. The server may be running."""
    from tablee.server.admin_requests import find_campaign
    from tablee.server.campaign_sources import campaigns_in

    with (
        storage_refusals(data),
        _file_refusals(),
        campaigns_in(source or existing_database(data), until) as held,
    ):
        names = held.names()
        if campaign is not None:
            chosen = [find_campaign(names, printable(campaign), listed_by="tablee export --list")]
        elif not (chosen := [id_ for id_ in names if id_ not in held.left_out()]):
            raise Refusal("nothing_to_export", "There is no campaign to export.")
        if chosen[1:] and not only_list and not output.is_dir():
            raise Refusal(
                "output_not_a_folder", "Name one campaign, or give a folder that exists as --output."
            )
        found: list[dict[str, object]] = []
        for id_ in chosen:
            if only_list:
                times = [f"{at:{_TIME}}" for at in held.times(id_)]
                found.append({"id": id_, "name": names[id_]} | ({"copies": times} if times else {}))
                lines = [f"{id_}  {names[id_]}", *(f"  {at}" for at in times)]
            else:
                held.export(id_, file := _new_file(output, names[id_]))
                found.append({"id": id_, "name": names[id_], "file": str(file)})
                lines = [str(file)]
            if not as_json:
                typer.echo("\n".join(map(printable, lines)))
    if as_json:
        typer.echo(json.dumps(found))


def _new_file(output: Path, campaign: str) -> Path:
    if not output.is_dir():
        if output.exists():
            message = "{path} already exists. Give another name, or its folder."
            raise Refusal("output_exists", message, path=str(output))
        return output.resolve()
    # At most 200 bytes, and nothing that a file system would refuse or hide.
    words = re.sub(r'[<>:"/\\|?*]', " ", printable(campaign)).encode()[:200].decode(errors="ignore").split()
    stem = " ".join([*words, str(date.today())]).lstrip(". -")
    files = (output.resolve() / f"{stem}{f' ({n})' * (n > 1)}.tablee" for n in count(1))
    return next(file for file in files if not file.exists())


def import_(
    file: Annotated[Path, typer.Argument(help="A .tablee file.")],
    data: DataOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the links as JSON.")] = False,
) -> None:
    """Add the campaign of a .tablee file, and print its links. The server may be running."""
    from tablee.server.admin_requests import PLAYER_PREFIX, ImportCampaign
    from tablee.server.request_files import send, shared_file

    with (
        storage_refusals(data),
        _file_refusals(),
        file.open("rb") as given,
        shared_file(database(data)) as shared,
    ):
        with shared.open("wb") as copy:
            shutil.copyfileobj(given, copy)
        report = send(ImportCampaign(file=shared), database(data))
    players = {
        key.removeprefix(PLAYER_PREFIX): link for key, link in report.items() if key.startswith(PLAYER_PREFIX)
    }
    _print_links(report["gm"], players, report["invite"], as_json=as_json)


def _print_links(gm: str, players: Mapping[str, str], invite: str, *, as_json: bool) -> None:
    if as_json:
        first = {"player": next(iter(players.values()))} if players else {}
        typer.echo(json.dumps({"gm": gm, **first, "invite": invite, "players": players}))
    else:
        lines = [f"player {link}  {printable(name)}" for name, link in players.items()]
        typer.echo("\n".join([f"gm     {gm}", *lines, f"invite {invite}"]))


@contextmanager
def _file_refusals() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            "file_unusable", "This could not be read or written: {cause}", cause=str(error)
        ) from error
