"""Detects whether a browser is on the server's own machine, with no proxy or tunnel in between."""

from collections.abc import Mapping

from tablee.paths import on_community_cloud
from tablee.server.settings import is_on_lan, public_url
from tablee.server.tunnel import TUNNEL, Phase

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

_PROXY_HEADER_WORDS = ("forwarded", "real-ip", "client-ip", "connecting-ip", "via")


def may_have_proxy(listening_on: str) -> bool:
    """A proxy connects from this machine too, and may add no header. So nobody then counts as the host."""
    return on_community_cloud() or not (is_on_lan() or (listening_on in LOOPBACK_NAMES and not public_url()))


def is_host_machine(headers: Mapping[str, str], client: str, listening_on: str, port: int) -> bool:
    """Whether this connection looks like the host's own.

    Our own tunnel always adds X-Forwarded-For, which no visitor can remove.
    """
    if may_have_proxy(listening_on):
        return False
    sent = {name.lower(): value.lower() for name, value in headers.items()}
    host = sent.get("host", "")
    name, _, host_port = (host if host.rpartition(":")[2].isdigit() else f"{host}:80").rpartition(":")
    return (
        client in LOOPBACK_NAMES
        and name.strip("[]") in LOOPBACK_NAMES
        and host_port == str(port)
        and sent.get("origin") in (None, f"http://{host}", f"https://{host}")
        and not _is_forwarded(sent)
    )


def may_be_from_tunnel(headers: Mapping[str, str]) -> bool:
    return TUNNEL.status.phase is not Phase.OFF and _is_forwarded(headers)


def _is_forwarded(headers: Mapping[str, str]) -> bool:
    return any(word in header.lower() for header in headers for word in _PROXY_HEADER_WORDS)
