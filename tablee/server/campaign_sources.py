"""Where the command line exports campaigns from: a database, one of its backups, or a place of copies."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.core.refusal import Refusal
from tablee.server.admin_requests import CampaignNames, ExportCampaign
from tablee.server.copies.address import place_at
from tablee.server.copies.fetching import fetched_campaign, names_at
from tablee.server.copies.history import copies_at
from tablee.server.copies.place import Place
from tablee.server.request_files import send, shared_file
from tablee.store.restoring import restore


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


@contextmanager
def campaigns_in(source: Path | str, until: datetime | None) -> Iterator[InDatabase | AtPlace]:
    """A path is a server's database. A text is what `--from` was given."""
    with TemporaryDirectory(prefix="tablee-") as scratch:
        if isinstance(source, str) and ("://" in source or Path(source).expanduser().is_dir()):
            yield AtPlace(place_at(source), until or datetime.max, Path(scratch))
        elif until:
            raise Refusal("until_needs_place", "--until chooses among copies. Give their place with --from.")
        elif isinstance(source, str):
            restore(Path(source).expanduser(), rebuilt := Path(scratch, "tablee.duckdb"))
            yield InDatabase(rebuilt, is_temporary=True)
        else:
            yield InDatabase(source, is_temporary=False)
