"""Detects whether a browser is on the server's own machine, with no proxy or tunnel in between."""

from collections.abc import Mapping

from tablee.paths import on_community_cloud
from tablee.server.settings import is_on_lan, public_url
from tablee.server.tunnel import TUNNEL, Phase

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

_PROXY_HEADER_WORDS = ("forwarded", "real-ip", "client-ip", "connecting-ip", "via")


def is_host_machine(headers: Mapping[str, str], client: str, listening_on: str, port: int) -> bool:
    """Whether this connection is the host's own, and so needs no host key.

    A proxy connects from this machine too, and may add no header. So where one is expected, nobody counts.
    Our own tunnel is the exception: it always adds X-Forwarded-For, which no visitor can remove.
    """
    if on_community_cloud() or not (is_on_lan() or (listening_on in LOOPBACK_NAMES and not public_url())):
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
