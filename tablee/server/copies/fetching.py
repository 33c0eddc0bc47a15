"""Reads campaigns from a place, for the command line. It changes nothing there."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from rules.core.refusal import Refusal
from tablee.server.copies.history import History, copies_at
from tablee.server.copies.place import Place
from tablee.store.damage import Damaged


def names_at(place: Place) -> dict[str, str]:
    """The name of each campaign, by id."""
    names: dict[str, str] = {}
    for copy in copies_at(place):
        if copy.campaign not in names:
            with suppress(Damaged):
                names[copy.campaign] = History(place, copy.campaign).contents(copy).name
    return names


@contextmanager
def fetched_campaign(place: Place, campaign: str, until: datetime, scratch: Path) -> Iterator[Path]:
    """A temporary database with the campaign's last whole copy up to that time."""
    history = History(place, campaign)
    with ExitStack() as stack:
        for copy in copies_at(place, campaign):
            if copy.at <= until:
                try:
                    fetched = stack.enter_context(history.fetched(copy, scratch))
                except Damaged:
                    continue
                yield fetched.database
                return
    raise Refusal("no_whole_copy", "This campaign has no whole copy by that time. `--list` shows its copies.")
