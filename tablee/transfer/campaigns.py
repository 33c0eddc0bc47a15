"""A campaign as a file: gzipped lines of JSON, with a header first and a checksum last."""

import gzip
import hashlib
import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from itertools import chain, takewhile
from typing import Any, Final, Literal

from pydantic import ValidationError
from pydantic_core import to_json

from rules.model import Frozen
from rules.refusal import Refusal, file_newer, not_allowed
from tablee.campaign.gate import Gate
from tablee.campaign.upkeep.arrival import damaged, take_in
from tablee.records.ids import new_id
from tablee.records.journal import Entry
from tablee.records.state import Kind, State
from tablee.store.campaigns import SeatKey
from tablee.store.whole import JOURNAL, rows_of

FORMAT: Final = "tablee.campaign"
VERSION = 1

MEGABYTE = 10**6
SIZE_LIMIT = 20 * MEGABYTE
UNPACKED_LIMIT = 200 * MEGABYTE
LINE_LIMIT = 16 * MEGABYTE
MOST_RECORDS = 100_000
"""Journal aside. They stay in memory during play."""
MOST_ENTRIES = 500_000

_BLANKED: dict[str, dict[str, Any]] = {Kind.CAMPAIGNS: {"invitation": ""}, Kind.SEATS: {"link_hash": None}}
_ID = re.compile(r"\b[0-9a-f]{24}\b")


class _Header(Frozen):
    format: Literal["tablee.campaign"]
    version: int
    gm: str = ""
    """The seat that exported it, which goes to whoever imports it."""


class _Line(Frozen):
    table: str
    id: str
    record: dict[str, Any]


def _too_big() -> Refusal:
    message = (
        "This campaign is too big for a file, which holds {limit} MB ({unpacked} MB unpacked), {records} "
        "records and {entries} journal entries. To move it, use `tablee backup` and `tablee restore`."
    )
    sizes = {"limit": SIZE_LIMIT // MEGABYTE, "unpacked": UNPACKED_LIMIT // MEGABYTE}
    return Refusal("campaign_too_big", message, records=MOST_RECORDS, entries=MOST_ENTRIES, **sizes)


def _checksum_line(digest: str) -> bytes:
    return to_json({"sha256": digest}) + b"\n"


def export_campaign(gate: Gate, key: SeatKey) -> bytes:
    """It refuses to write a file that would be too big to import."""
    if not gate.snapshot(key.campaign).seat(key.seat).is_gm:
        raise not_allowed()
    file, digest = BytesIO(), hashlib.sha256()
    with gzip.open(file, "wb", compresslevel=6) as packed:
        for model in chain(
            [_Header(format=FORMAT, version=VERSION, gm=key.seat)], _exported(gate, key.campaign)
        ):
            line = model.model_dump_json().encode() + b"\n"
            digest.update(line)
            packed.write(line)
        packed.write(_checksum_line(digest.hexdigest()))
    _verify(file.getvalue())
    return file.getvalue()


def _exported(gate: Gate, campaign: str) -> Iterator[_Line]:
    for table, row in rows_of(gate.store.database, campaign):
        fields = (Entry if table == JOURNAL else Kind(table).model).model_fields
        record = {name: row[name] for name in fields} | _BLANKED.get(table, {})
        yield _Line(table=table, id=row["id"], record=record)


def import_campaign(gate: Gate, content: bytes) -> str:
    """Adds it as a new campaign. Returns the token of a link that gives its GM's seat once."""
    ids = _verify(content)
    # The server tells campaigns and seats apart by their ids, and the original may be here too.
    renamed = dict(zip(sorted(ids), sorted(new_id() for _ in ids), strict=True))
    texts = (_ID.sub(lambda id_: renamed.get(id_[0], id_[0]), line.decode()) for line in _body(content))
    try:
        gm = _Header.model_validate_json(next(texts)).gm
        state, journal = _read(map(_Line.model_validate_json, texts))
        if {*state.campaigns, *state.seats} != set(renamed.values()):
            raise damaged()
        return take_in(gate, state, journal, gm)
    except ValueError as error:
        if isinstance(error, Refusal) and error.code == "not_saved":
            raise
        raise damaged() from error


def _read(lines: Iterator[_Line]) -> tuple[State, Iterator[Entry]]:
    """The journal is read as it is stored, since years of it would not fit in memory."""
    records: dict[str, Any] = {kind: {} for kind in Kind}
    for line in lines:
        if line.table == JOURNAL:
            return State(**records), (Entry.model_validate(one.record) for one in chain([line], lines))
        kind = Kind(line.table)
        records[kind][line.id] = kind.model.model_validate(line.record)
    raise damaged()


def _verify(content: bytes) -> set[str]:
    """Checks the version, the sizes and the checksum. Returns the ids of the campaign and its seats."""
    lines = _body(content)
    ids = set()
    try:
        header = _Header.model_validate_json(next(lines, b""), extra="ignore")
        if header.version > VERSION:
            raise file_newer()
        records = takewhile(lambda line: line.table != JOURNAL, map(_Line.model_validate_json, lines))
        for count, line in enumerate(records, start=1):
            if count > MOST_RECORDS:
                raise _too_big()
            if line.table in (Kind.CAMPAIGNS, Kind.SEATS):
                ids.add(line.id)
    except ValidationError as error:
        raise damaged() from error
    if any(count > MOST_ENTRIES for count, _ in enumerate(lines, start=2)):
        raise _too_big()
    return ids


def _body(content: bytes) -> Iterator[bytes]:
    """All lines but the checksum, which is checked once they have been read."""
    if len(content) > SIZE_LIMIT:
        raise _too_big()
    digest = hashlib.sha256()
    try:
        with gzip.open(BytesIO(content)) as packed:
            line = packed.readline(LINE_LIMIT)
            while following := packed.readline(LINE_LIMIT):
                if not line.endswith(b"\n") or packed.tell() > UNPACKED_LIMIT:
                    raise _too_big()
                digest.update(line)
                yield line
                line = following
    except (OSError, EOFError, zlib.error) as error:
        raise damaged() from error
    if line != _checksum_line(digest.hexdigest()):
        raise damaged()
