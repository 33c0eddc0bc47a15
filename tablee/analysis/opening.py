"""Finds the campaign that `tablee.open` was asked for."""

from collections.abc import Collection, Mapping
from os import PathLike, fspath
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.core.refusal import Refusal
from tablee.analysis.campaign import Campaign
from tablee.server.admin_requests import campaigns_called
from tablee.server.campaign_sources import campaigns_in
from tablee.transfer.campaign.file_format import campaign_contents, is_campaign_file


def open_campaign(source: str | PathLike[str], wanted: str | None) -> Campaign:
    path = Path(source).expanduser()
    if "://" not in fspath(source) and not path.exists():
        raise Refusal("no_such_path", "There is no file or folder at {path}.", path=str(path))
    if is_campaign_file(path):
        campaign = _read(path)
        _choose({campaign.id: campaign.name}, (), wanted)
        return campaign
    with campaigns_in(fspath(source), None) as held, TemporaryDirectory(prefix="tablee-") as scratch:
        held.export(_choose(held.names(), held.left_out(), wanted), file := Path(scratch, "campaign.tablee"))
        return _read(file)


def _read(path: Path) -> Campaign:
    with path.open("rb") as file:
        return Campaign(*campaign_contents(file))


def _choose(names: Mapping[str, str], deleted: Collection[str], wanted: str | None) -> str:
    """A deleted campaign is opened only if it is asked for, and no other has its name."""
    found = list(names) if wanted is None else campaigns_called(names, str(wanted))
    found = [id_ for id_ in found if id_ not in deleted] or ([] if wanted is None else found)
    if len(found) == 1:
        return found[0]
    if not names:
        raise Refusal("nothing_to_open", "There is no campaign here.")
    listed = "".join(f"\n  {id_}  {names[id_]}{' (deleted)' * (id_ in deleted)}" for id_ in found or names)
    if wanted is None or found:
        message = "Give the name or the id of one of these, as in tablee.open(path, campaign):{campaigns}"
        raise Refusal("campaign_to_choose", message, campaigns=listed)
    message = "No campaign is called '{name}'. There are:{campaigns}"
    raise Refusal("campaign_not_here", message, name=str(wanted), campaigns=listed)
