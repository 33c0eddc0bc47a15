"""A Cloudflare quick tunnel to this server, opened by the `cloudflared` on the PATH."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from tablee.server import tunnel_guard

PATIENCE = 45.0
"""Seconds to wait for the first connection. Where it is blocked, cloudflared tries for ever."""

_ADDRESS = re.compile(r"\|\s+(https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com)\s+\|")
_CONNECTED = "Registered tunnel connection"
_DISCONNECTED = re.compile(
    "Unregistered tunnel connection|Lost connection with the edge|Serve tunnel error"
    "|Connection terminated|Retrying connection"
)
_REFUSED = re.compile("Register tunnel error from server side.*Unauthorized")
_CONNECTION = re.compile(r"connIndex=(\d+)")
_LOG_PREFIX = re.compile(r"^\S+ (?:ERR|FTL) ")
_HARMLESS = re.compile(r"^\S+ (?:DBG|INF|WRN) |Configuration file .* was empty")


class Phase(StrEnum):
    OFF = "off"
    NOT_INSTALLED = "not_installed"
    OPENING = "opening"
    OPEN = "open"
    RECONNECTING = "reconnecting"
    FAILED = "failed"
    """It never opened."""
    DROPPED = "dropped"


class TunnelStatus(NamedTuple):
    phase: Phase = Phase.OFF
    address: str | None = None
    """Known from the first connection until the tunnel ends."""
    detail: str = ""
    """The last error that cloudflared printed."""

    @property
    def is_running(self) -> bool:
        return self.phase in (Phase.OPENING, Phase.OPEN, Phase.RECONNECTING)


class Tunnel:
    def __init__(self) -> None:
        self.status = TunnelStatus()
        self._process: subprocess.Popen[str] | None = None
        self._on_change: Callable[[TunnelStatus], None] = lambda _: None
        self._lock = threading.RLock()

    def open(self, target: str, on_change: Callable[[TunnelStatus], None]) -> None:
        """Returns at once, and does nothing if it is running. `target` is the server's local address."""
        with self._lock:
            if self._process:
                return
            self._on_change = on_change
            if (program := shutil.which("cloudflared")) is None:
                self._report(TunnelStatus(Phase.NOT_INSTALLED))
                return
            process = self._process = _start(program, target)
            self._report(TunnelStatus(Phase.OPENING))
        threading.Thread(target=self._follow, args=(process,), daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._end(TunnelStatus())

    def _end(self, status: TunnelStatus) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.close()
        self._process = None
        self._report(status)

    def _report(self, status: TunnelStatus) -> None:
        if status != self.status:
            self.status = status
            self._on_change(status)

    def _follow(self, process: subprocess.Popen[str]) -> None:
        """Reads to the end, even once closed: cloudflared would block on a full pipe."""
        log = _Log()

        def give_up() -> None:
            with self._lock:
                if self._process is process and not log.has_connected:
                    self._end(log.final_status())

        timer = threading.Timer(PATIENCE, give_up)
        timer.daemon = True
        timer.start()
        with process:
            for line in process.stdout or ():
                with self._lock:
                    log.read(line.strip())
                    if self._process is process and log.is_forgotten:
                        self._end(log.final_status())
                    elif self._process is process:
                        self._report(log.status())
            timer.cancel()
            with self._lock:
                if self._process is process:
                    self._end(log.final_status())


class _Log:
    """What cloudflared has said so far."""

    def __init__(self) -> None:
        self.has_connected = False
        self.is_forgotten = False
        """Cloudflare no longer accepts this tunnel, although cloudflared would try it for ever."""
        self._address: str | None = None
        self._connections: set[str] = set()
        self._error = ""

    def read(self, line: str) -> None:
        connection = found[1] if (found := _CONNECTION.search(line)) else "0"
        if self._address is None and (found := _ADDRESS.search(line)):
            self._address = found[1]
        elif _CONNECTED in line:
            self._connections.add(connection)
            self._error = ""
        elif _DISCONNECTED.search(line):
            self._connections.discard(connection)
        elif _REFUSED.search(line):
            # A new tunnel may be refused for a moment, until all of Cloudflare knows of it.
            self.is_forgotten = self.has_connected and not self._connections
        if line and not _HARMLESS.search(line):
            self._error = _LOG_PREFIX.sub("", line)[:300]
        self.has_connected |= bool(self._address and self._connections)

    def status(self) -> TunnelStatus:
        if not self.has_connected:
            return TunnelStatus(Phase.OPENING)
        return TunnelStatus(Phase.OPEN if self._connections else Phase.RECONNECTING, self._address)

    def final_status(self) -> TunnelStatus:
        return TunnelStatus(Phase.DROPPED if self.has_connected else Phase.FAILED, detail=self._error)


def _start(program: str, target: str) -> subprocess.Popen[str]:
    options = [
        # The ingress rules of a user's own configuration would override --url.
        *("--config", os.devnull),
        "--no-autoupdate",
        # QUIC, the default, has no fallback on networks that block UDP.
        *("--protocol", "http2"),
        # WebSockets never finish, so it would always wait for the default 30 seconds.
        *("--grace-period", "1s"),
        *("--url", target),
    ]
    return subprocess.Popen(
        [sys.executable, "-I", tunnel_guard.__file__, program, "tunnel", *options],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        # These variables could choose another tunnel, rewrite the Host header or silence the log.
        env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
        # Ctrl+C then reaches the server alone, which closes the tunnel without reporting a drop.
        start_new_session=True,
    )


TUNNEL = Tunnel()
