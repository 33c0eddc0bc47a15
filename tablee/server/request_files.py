"""Sends admin requests to a running server as files, so only the data folder's owner can send one."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.core.model import Model, Polymorphic
from rules.core.refusal import Refusal
from tablee.campaign.gate import Gate
from tablee.records.ids import new_id
from tablee.server.admin_requests import AdminRequest, Report

POLL_INTERVAL = 0.25
"""Seconds between two checks for new requests."""
PICK_UP_TIMEOUT = 10.0
"""Seconds after which a request that no server has picked up is withdrawn."""
HEARTBEAT_TIMEOUT = 5.0
"""The server is presumed dead if it has not touched the request's file for this many seconds."""


class _Request(Model):
    request: Polymorphic[AdminRequest]


class _Response(Model):
    report: Report = {}
    refusal: str = ""


def request_folder(database: Path) -> Path:
    return database.with_name("mailbox")


@contextmanager
def shared_file(database: Path) -> Iterator[Path]:
    """A temporary path that a running server can reach too, even one that is confined to its data folder."""
    database.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="transfer-", dir=database.parent) as folder:
        yield Path(folder, "campaign.tablee").resolve()


def _write(path: Path, content: Model) -> None:
    """Writes atomically, so that a reader never sees a partial file."""
    draft = path.with_suffix(".draft")
    draft.write_text(content.model_dump_json(), encoding="utf-8")
    draft.replace(path)


def send(request: AdminRequest, database: Path) -> Report:
    """Runs the request in this process if the database is free, and otherwise through the server."""
    try:
        gate = Gate(database)
    except Refusal as refusal:
        if refusal.code != "database_in_use" or not request_folder(database).is_dir():
            raise
        try:
            response = _ask(request, request_folder(database) / f"{new_id()}.letter")
        except OSError as error:
            message = "The running server could not be asked: {cause}"
            raise Refusal("server_not_asked", message, cause=str(error)) from error
        if response is None:
            raise
        if response.refusal:
            raise Refusal("server_refused", "{cause}", cause=response.refusal) from None
        return response.report
    with closing(gate.store):
        return request.run(gate)


def _ask(request: AdminRequest, request_file: Path) -> _Response | None:
    """None if nothing picks the request up, which means that the database's holder is not a server."""
    _write(request_file, _Request(request=request))
    response, taken = request_file.with_suffix(".answer"), request_file.with_suffix(".taken")
    touched, since = 0, time.monotonic()
    try:
        while not response.exists():
            is_waiting = request_file.exists()
            with suppress(FileNotFoundError):
                if touched != (touched := taken.stat().st_mtime_ns):
                    since = time.monotonic()
            waited = time.monotonic() - since
            if waited > PICK_UP_TIMEOUT and is_waiting:
                return None
            if waited > HEARTBEAT_TIMEOUT and not is_waiting and not response.exists():
                message = "The server stopped before it answered. Check whether this was done, and try again."
                raise Refusal("server_stopped", message)
            time.sleep(POLL_INTERVAL / 5)
        return _Response.model_validate_json(response.read_bytes())
    finally:
        request_file.unlink(missing_ok=True)
        response.unlink(missing_ok=True)


def reset_request_folder(database: Path) -> None:
    """Creates the folder, private because responses contain links, and deletes stale requests."""
    folder = request_folder(database)
    folder.mkdir(mode=0o700, exist_ok=True)
    for file in folder.iterdir():
        file.unlink(missing_ok=True)


def send_heartbeats(database: Path) -> None:
    """Touches the requests in progress, to show their senders that the server is alive."""
    for taken in request_folder(database).glob("*.taken"):
        with suppress(FileNotFoundError):
            os.utime(taken)


def serve_requests(gate: Gate) -> None:
    for request_file in sorted(request_folder(gate.store.database.path).glob("*.letter")):
        # The sender may withdraw the request at any moment.
        with suppress(FileNotFoundError):
            taken = request_file.replace(request_file.with_suffix(".taken"))
            response = _Response(refusal="The server could not do this. Its log says why.")
            try:
                request = _Request.model_validate_json(taken.read_bytes()).request
                response = _Response(report=request.run(gate))
            except Refusal as refusal:
                response = _Response(refusal=str(refusal))
            finally:
                taken.unlink()
                _write(request_file.with_suffix(".answer"), response)
