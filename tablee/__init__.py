"""The companion: campaigns, their storage and their screens. `open` is its only public interface."""

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tablee.analysis.campaign import Campaign

__all__ = ["open"]


def open(path: str | PathLike[str], campaign: str | None = None) -> "Campaign":
    """Read a campaign from a backup, a campaign file or a data folder, which is left as it is.

    `campaign` is a name or an id, and is needed only where there are several.
    """
    # Every module of the package runs this file, and few of them need pandas or DuckDB.
    from tablee.analysis.opening import open_campaign

    return open_campaign(path, campaign)
