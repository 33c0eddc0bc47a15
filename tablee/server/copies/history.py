"""The copies of one campaign at a place.

A copy is a small list in `copies/<campaign>/`, written last, of files in `parts/<campaign>/`. A part is named
after its SHA-256, so copies share the parts that have not changed, and no file is ever changed.
"""

import gzip
import hashlib
import re
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pydantic import Field

from rules.core.model import Model
from rules.core.refusal import file_newer
from tablee.records.ids import now
from tablee.server.copies.place import Place
from tablee.store.backups import STAMP, last_of_each_period
from tablee.store.campaign_parts import PICTURES, Position, join_parts
from tablee.store.damage import Damaged, database_damaged
from tablee.store.database import MIGRATIONS

LATEST_KEPT = 3
"""These are kept besides the last copy of each period."""
UPLOAD_TIME = timedelta(hours=1)
"""A part that no copy lists is left for this long, since another server may be about to list it."""

_NAME = re.compile(r"copies/([0-9a-f]{24})/(\d+)_([\d-]+)_(\d+)_([0-9a-f]+)\.json\.gz")


class Copy(NamedTuple):
    campaign: str
    serial: int
    """Orders the copies, whatever the clocks say."""
    at: datetime
    position: Position

    @property
    def name(self) -> str:
        number, digest = self.position
        return f"copies/{self.campaign}/{self.serial:08}_{self.at:{STAMP}}_{number}_{digest}.json.gz"


class Part(Model):
    fingerprint: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    size: int


class _Header(Model):
    version: int = Field(ge=1)
    """That of the database."""


class Contents(_Header):
    name: str
    """The campaign's."""
    parts: dict[str, Part]

    @property
    def fingerprints(self) -> dict[str, str]:
        return {name: part.fingerprint for name, part in self.parts.items()}


class Fetched(NamedTuple):
    database: Path
    lacks_pictures: bool


def copies_at(place: Place, campaign: str = "") -> list[Copy]:
    """Of one campaign or of all, the newest first. Other files are ignored."""
    found = []
    for parts in filter(None, map(_NAME.fullmatch, place.files(f"copies/{campaign}".rstrip("/")))):
        with suppress(ValueError):
            at = datetime.strptime(parts[3], STAMP)
            found.append(Copy(parts[1], int(parts[2]), at, Position(int(parts[4]), parts[5])))
    return sorted(found, reverse=True)


class History:
    def __init__(self, place: Place, campaign: str) -> None:
        self._place, self._campaign = place, campaign
        self._parts_folder = f"parts/{campaign}"
        self._listed: dict[Copy, set[str]] = {}

    def contents(self, copy: Copy) -> Contents:
        """Raises `Damaged`, or a refusal if a newer Tablée wrote it."""
        try:
            text = gzip.decompress(self._place.read(copy.name))
            if _Header.model_validate_json(text, extra="ignore").version <= len(MIGRATIONS):
                return Contents.model_validate_json(text)
        except (FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error, ValueError) as error:
            raise database_damaged() from error
        raise file_newer()

    def whole_parts(self, contents: Contents) -> dict[str, Part]:
        """Those that a new copy can share: they are still there, and have today's columns."""
        sizes = {name: file.size for name, file in self._place.files(self._parts_folder).items()}
        parts = contents.parts if contents.version == len(MIGRATIONS) else {}
        return {name: part for name, part in parts.items() if sizes.get(self._name_of(part)) == part.size}

    def add_part(self, fingerprint: str, content: bytes) -> Part:
        part = Part(fingerprint=fingerprint, sha256=hashlib.sha256(content).hexdigest(), size=len(content))
        self._place.write(self._name_of(part), content)
        return part

    def add(self, serial: int, position: Position, name: str, parts: Mapping[str, Part]) -> Copy:
        copy = Copy(self._campaign, serial, now().replace(microsecond=0), position)
        contents = Contents(version=len(MIGRATIONS), name=name, parts=dict(parts))
        self._place.write(copy.name, gzip.compress(contents.model_dump_json().encode()))
        self._listed[copy] = set(map(self._name_of, parts.values()))
        return copy

    @contextmanager
    def fetched(self, copy: Copy, scratch: Path) -> Iterator[Fetched]:
        """A temporary database that holds this copy alone. Raises like `contents`."""
        contents = self.contents(copy)
        with TemporaryDirectory(dir=scratch) as folder:
            database, files = Path(folder, "tablee.duckdb"), {}
            for name, part in contents.parts.items():
                if content := self._read(part):
                    files[name] = Path(folder, part.sha256)
                    files[name].write_bytes(content)
                # Every copy shares a picture, so to insist on it would lose the whole campaign.
                elif not name.startswith(f"{PICTURES}/"):
                    raise database_damaged()
            join_parts(self._campaign, contents.version, files, database)
            yield Fetched(database, lacks_pictures=len(files) < len(contents.parts))

    def prune(self, copies: Sequence[Copy], outdated: Collection[Copy]) -> None:
        """Only `outdated` copies can go: those that hold no play that the newest one lacks."""
        ours = [copy for copy in copies if copy in outdated]
        dropped = set(ours[LATEST_KEPT - 1 :]) - last_of_each_period(ours, lambda copy: copy.at)
        if dropped:
            self.remove(dropped, kept=set(copies) - dropped)

    def remove(self, dropped: Collection[Copy], kept: Collection[Copy]) -> None:
        freed, used = (set[str]().union(*map(self._parts_of, group)) for group in (dropped, kept))
        old = {
            name
            for name, one in self._place.files(self._parts_folder).items()
            if now() - one.at > UPLOAD_TIME
        }
        self._place.delete([copy.name for copy in dropped])
        self._place.delete((freed | old) - used)
        self._listed = {copy: self._listed[copy] for copy in kept}

    def _parts_of(self, copy: Copy) -> set[str]:
        if copy not in self._listed:
            try:
                self._listed[copy] = set(map(self._name_of, self.contents(copy).parts.values()))
            except Damaged:
                self._listed[copy] = set()
        return self._listed[copy]

    def _name_of(self, part: Part) -> str:
        return f"{self._parts_folder}/{part.sha256}.parquet"

    def _read(self, part: Part) -> bytes | None:
        """None if it is missing or damaged."""
        with suppress(FileNotFoundError):
            if hashlib.sha256(content := self._place.read(self._name_of(part))).hexdigest() == part.sha256:
                return content
        return None
