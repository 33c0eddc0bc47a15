"""The campaign file format: gzipped JSON lines, with a header first and a checksum last."""

import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import SEEK_END, BytesIO
from itertools import chain
from pathlib import Path
from typing import IO, Any, Final, Literal

from pydantic_core import to_json

from rules.core.model import Model
from rules.core.refusal import Refusal, file_newer, not_allowed
from tablee.campaign.gate import Gate
from tablee.records.ids import new_id
from tablee.records.journal import Entry
from tablee.records.state import RecordKind, State
from tablee.store.campaigns import SeatKey
from tablee.store.damage import Damaged
from tablee.store.journal_lines import JOURNAL, CampaignReader, Line, reading_campaign
from tablee.transfer.campaign.background import Progress
from tablee.transfer.campaign.importer import add_imported_campaign, damaged, is_consistent
from tablee.transfer.campaign.picture_lines import PICTURES, picture_lines, store_pictures

FORMAT: Final = "tablee.campaign"
VERSION = 3
"""It holds records, then pictures, then the journal. Versions 1 and 2 lack pictures and some fields."""

MEGABYTE = 10**6
SIZE_LIMIT = 1000 * MEGABYTE
UNPACKED_LIMIT = 5000 * MEGABYTE
LINE_LIMIT = 64 * MEGABYTE
RECORDS_LIMIT = 200 * MEGABYTE
"""The unpacked size of the records, which stay in memory during play."""
BATCH_BYTES = 8 * MEGABYTE

_BLANKED: dict[str, dict[str, Any]] = {
    RecordKind.CAMPAIGNS: {"invitation": ""},
    RecordKind.SEATS: {"link_hash": None, "return_link_hash": None},
}
_ID = re.compile(r"[0-9a-f]{24}")


class _Header(Model):
    format: Literal["tablee.campaign"]
    version: int
    gm: str = ""
    """The id of the seat that exported the file. Whoever imports it gets that seat."""


def too_big() -> Refusal:
    message = (
        "This campaign is too big for a file, which holds {limit} MB ({unpacked} MB unpacked, of which "
        "{records} MB outside the journal). To move it, use `tablee backup` and `tablee restore`."
    )
    sizes = {"limit": SIZE_LIMIT, "unpacked": UNPACKED_LIMIT, "records": RECORDS_LIMIT}
    return Refusal("campaign_too_big", message, **{name: size // MEGABYTE for name, size in sizes.items()})


@dataclass
class _Sizes:
    """Enforces the same limits on export and import, so that every exported file can be imported."""

    unpacked: int = 0
    records: int = 0

    def count(self, lines: Collection[bytes]) -> None:
        self.unpacked += sum(map(len, lines))
        if self.unpacked > UNPACKED_LIMIT or max(map(len, lines), default=0) >= LINE_LIMIT:
            raise too_big()

    def count_record(self, line: bytes) -> bytes:
        self.records += len(line)
        if self.records > RECORDS_LIMIT:
            raise too_big()
        return line


def _checksum_line(digest: str) -> bytes:
    return to_json({"sha256": digest}) + b"\n"


def export_campaign(gate: Gate, key: SeatKey) -> bytes:
    """`write_campaign`, in memory."""
    write_campaign(gate, key, file := BytesIO(), lambda _: None)
    return file.getvalue()


def import_campaign(gate: Gate, content: bytes) -> str:
    """`read_campaign`, from memory."""
    return read_campaign(gate, BytesIO(content), (), lambda _: None)


def write_campaign(gate: Gate, key: SeatKey, file: IO[bytes], progress: Progress) -> None:
    if not gate.snapshot(key.campaign).seat(key.seat).is_gm:
        raise not_allowed()
    digest, sizes = hashlib.sha256(), _Sizes()
    with (
        reading_campaign(gate.store.database, key.campaign) as stored,
        gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as packed,
        ThreadPoolExecutor(1) as pool,
    ):

        def write(lines: list[bytes]) -> None:
            sizes.count(lines)
            digest.update(text := b"".join(lines))
            packed.write(text)

        header = _Header(format=FORMAT, version=VERSION, gm=key.seat)
        writing = pool.submit(
            write, [to_json(header) + b"\n", *map(sizes.count_record, _record_lines(stored))]
        )
        pictures = gate.store.pictures(key.campaign)
        listed, written = pictures.all(), 0
        batches = chain(([line] for line in picture_lines(pictures, listed)), stored.journal_lines())
        # Compress one batch while reading the next.
        for lines in batches:
            writing.result()
            writing = pool.submit(write, lines)
            written += len(lines)
            progress(written / (len(listed) + stored.entry_count))
        writing.result()
        last = _checksum_line(digest.hexdigest())
        sizes.count([last])
        packed.write(last)
    if file.tell() > SIZE_LIMIT:
        raise too_big()


def _record_lines(stored: CampaignReader) -> Iterator[bytes]:
    for kind in RecordKind:
        for row in map(json.loads, stored.records(kind)):
            record = {name: row[name] for name in kind.model.model_fields} | _BLANKED.get(kind, {})
            yield to_json(Line(table=kind, id=row["id"], record=record)) + b"\n"


def read_campaign(gate: Gate, file: IO[bytes], names_taken: Collection[str], progress: Progress) -> str:
    """Imports the file as a new campaign. Returns the token of a single-use link to its GM's seat."""
    sizes = _Sizes()
    batches = _batches(file, sizes, progress)
    with _damage_refused():
        header, records, rest = _read_head(batches, sizes)
        ids = [id_ for table, id_, _ in records if table in (RecordKind.CAMPAIGNS, RecordKind.SEATS)]
        rename = _renaming(ids)
        state = _state(rename(text) for _, _, text in records)
        if {*state.campaigns, *state.seats} & set(ids):
            raise damaged()
        return add_imported_campaign(
            gate,
            state,
            lambda pictures: store_pictures(pictures, _pictures(rest, batches), rename),
            (list(map(rename, lines)) for lines in chain([rest], batches)),
            rename(header.gm.encode()).decode(),
            names_taken,
        )


def is_campaign_file(path: Path) -> bool:
    """Whether it is gzipped, which a database never is."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"


def campaign_contents(file: IO[bytes]) -> tuple[State, Iterator[Entry]]:
    """Reads the file without importing it. The checksum is verified after the last entry."""
    sizes = _Sizes()
    batches = _batches(file, sizes, lambda _: None)

    def entries(first: list[bytes]) -> Iterator[Entry]:
        with _damage_refused():
            for line in map(Line.model_validate_json, chain(first, chain.from_iterable(batches))):
                if line.table == JOURNAL:
                    yield Entry.model_validate(line.record)

    with _damage_refused():
        header, records, rest = _read_head(batches, sizes)
        if not is_consistent(state := _state(text for _, _, text in records), header.gm):
            raise damaged()
    return state, entries(rest)


def _state(lines: Iterable[bytes]) -> State:
    records: dict[str, Any] = {kind: {} for kind in RecordKind}
    for line in map(Line.model_validate_json, lines):
        records[RecordKind(line.table)][line.id] = RecordKind(line.table).model.model_validate(line.record)
    return State(**records)


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        kept = ("not_saved", "file_newer", "campaign_too_big")
        if isinstance(error, Damaged) or (isinstance(error, Refusal) and error.code in kept):
            raise
        raise damaged() from error


def _read_head(
    batches: Iterator[list[bytes]], sizes: _Sizes
) -> tuple[_Header, list[tuple[str, str, bytes]], list[bytes]]:
    """Returns the header, each record's (table, id, line), and the rest of the last batch read."""
    first = next(batches, [b""])
    header = _Header.model_validate_json(first[0], extra="ignore")
    if header.version > VERSION:
        raise file_newer()
    records: list[tuple[str, str, bytes]] = []
    for lines in chain([first[1:]], batches):
        for at, text in enumerate(lines):
            line = Line.model_validate_json(text)
            if line.table in (PICTURES, JOURNAL):
                return header, records, lines[at:]
            records.append((line.table, line.id, sizes.count_record(text)))
    raise damaged()


def _pictures(rest: list[bytes], batches: Iterator[list[bytes]]) -> Iterator[Line]:
    """Takes lines from `rest`, which it refills, and leaves in it the first lines of the journal."""
    while (line := Line.model_validate_json(rest[0] if rest else b"")).table == PICTURES:
        del rest[0]
        yield line
        rest += [] if rest else next(batches, [])


def _renaming(ids: Collection[str]) -> Callable[[bytes], bytes]:
    """Campaigns and seats get new ids, since the original campaign may be on this server too."""
    if not ids or not all(map(_ID.fullmatch, ids)):
        raise damaged()
    old = sorted({id_.encode() for id_ in ids})
    new = dict(zip(old, sorted(new_id().encode() for _ in old), strict=True))
    return partial(re.compile(b"|".join(old)).sub, lambda id_: new[id_[0]])


def _batches(file: IO[bytes], sizes: _Sizes, progress: Progress) -> Iterator[list[bytes]]:
    """Yields every line but the checksum, which is verified at the end."""
    if (size := file.seek(0, SEEK_END)) > SIZE_LIMIT:
        raise too_big()
    file.seek(0)
    digest, lines = hashlib.sha256(), list[bytes]()
    try:
        with gzip.GzipFile(mode="rb", fileobj=file) as packed:
            while text := packed.read(BATCH_BYTES) + packed.readline(LINE_LIMIT):
                more = BytesIO(text).readlines()
                sizes.count(more)
                # The last line is held back, since it may be the checksum.
                batch, lines = [*lines, *more[:-1]], more[-1:]
                if batch:
                    digest.update(b"".join(batch))
                    yield batch
                progress(file.tell() / size)
    except (OSError, EOFError, zlib.error) as error:
        raise damaged() from error
    if lines != [_checksum_line(digest.hexdigest())]:
        raise damaged()
