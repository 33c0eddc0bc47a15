"""Where campaigns are exported or read from: a data folder, a backup, or a place of copies."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.core.refusal import Refusal
from tablee.paths import database as database_in
from tablee.server.admin_requests import CampaignNames, ExportCampaign
from tablee.server.copies.address import place_at
from tablee.server.copies.fetching import fetched_campaign, names_at
from tablee.server.copies.history import copies_at
from tablee.server.copies.place import Place
from tablee.server.request_files import send, shared_file
from tablee.store.restoring import restore
from tablee.store.snapshot import copy_files


class InDatabase:
    """`is_temporary` lets a deleted campaign be exported, which takes bringing it back."""

    def __init__(self, database: Path, *, is_temporary: bool) -> None:
        self._database, self._is_temporary = database, is_temporary

    def names(self) -> dict[str, str]:
        return send(CampaignNames(), self._database)

    def left_out(self) -> Collection[str]:
        """The campaigns that are exported only if they are named."""
        return send(CampaignNames(only_deleted=True), self._database)

    def times(self, campaign: str) -> list[datetime]:
        return []

    def export(self, campaign: str, file: Path) -> None:
        with shared_file(self._database) as shared:
            send(
                ExportCampaign(campaign=campaign, file=shared, brings_back=self._is_temporary), self._database
            )
            try:
                shutil.move(shared, file)
            except OSError:
                file.unlink(missing_ok=True)
                raise


class AtPlace:
    def __init__(self, place: Place, until: datetime, scratch: Path) -> None:
        self._place, self._until, self._scratch = place, until, scratch

    def names(self) -> dict[str, str]:
        return names_at(self._place)

    def left_out(self) -> Collection[str]:
        return ()

    def times(self, campaign: str) -> list[datetime]:
        return [copy.at for copy in copies_at(self._place, campaign)]

    def export(self, campaign: str, file: Path) -> None:
        with fetched_campaign(self._place, campaign, self._until, self._scratch) as database:
            InDatabase(database, is_temporary=True).export(campaign, file)


def _live_database(source: str) -> Path | None:
    path = Path(source).expanduser()
    database = database_in(path if path.is_dir() else path.parent)
    return database if database.is_file() and path in (database, database.parent) else None


def _without_touching(database: Path, scratch: Path) -> InDatabase:
    try:
        return InDatabase(copy_files(database, scratch), is_temporary=True)
    except PermissionError:
        # Windows lets nobody else read the file of a running server, which is asked instead.
        return InDatabase(database, is_temporary=False)


@contextmanager
def campaigns_in(source: Path | str, until: datetime | None) -> Iterator[InDatabase | AtPlace]:
    """A path is a server's database. A text is what `--from` or `tablee.open` was given."""
    with TemporaryDirectory(prefix="tablee-") as scratch:
        live = _live_database(source) if isinstance(source, str) else None
        if isinstance(source, str) and not live and ("://" in source or Path(source).expanduser().is_dir()):
            yield AtPlace(place_at(source), until or datetime.max, Path(scratch))
        elif until:
            raise Refusal("until_needs_place", "--until chooses among copies. Give their place with --from.")
        elif live:
            yield _without_touching(live, Path(scratch))
        elif isinstance(source, str):
            restore(Path(source).expanduser(), rebuilt := Path(scratch, "tablee.duckdb"))
            yield InDatabase(rebuilt, is_temporary=True)
        else:
            yield InDatabase(source, is_temporary=False)
