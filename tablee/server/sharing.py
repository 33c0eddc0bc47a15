"""Sharing the server through the tunnel, and telling the host how that goes."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from rules.core.phrase import Phrase, msg
from rules.core.refusal import Refusal
from tablee.server import settings
from tablee.server.startup import gate
from tablee.server.tunnel import TUNNEL, Phase, TunnelStatus
from tablee.text.translator import translator_for

_LOOPBACK_OF = {
    "127.0.0.1": "127.0.0.1",
    "localhost": "127.0.0.1",
    "0.0.0.0": "127.0.0.1",
    "::": "[::1]",
    "::1": "[::1]",
}


def tunnel_target(listening_on: str, port: int) -> str:
    """Always on loopback, from where the visitor's forwarded address is trusted."""
    if listening_on not in _LOOPBACK_OF:
        message = "A server that listens on {address} alone cannot be shared. Leave out --address."
        raise Refusal("cannot_share", message, address=listening_on)
    return f"http://{_LOOPBACK_OF[listening_on]}:{port}"


def share(listening_on: str, port: int) -> None:
    TUNNEL.open(tunnel_target(listening_on, port), _announce)


def describe(status: TunnelStatus) -> Phrase:
    if status.phase is Phase.NOT_INSTALLED:
        system = sys.platform if sys.platform in ("darwin", "win32") else "linux"
        return msg(f"sharing.install.{system}")
    return msg(f"sharing.phase.{status.phase}")


def _announce(status: TunnelStatus) -> None:
    if status.phase is not Phase.OFF:
        print(*_terminal_lines(status), sep="\n", flush=True)
    with suppress(Refusal):
        gate().notify_gms()


def _terminal_lines(status: TunnelStatus) -> Iterator[str]:
    yield translator_for("en").of(describe(status))
    if status.detail:
        yield f"cloudflared: {status.detail}"
    if status.phase is Phase.OPEN and status.address:
        yield f"For the players: {status.address}"
        if link := settings.host_link(status.address):
            yield f"For you alone, to start campaigns from elsewhere: {link}"
