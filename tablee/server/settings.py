"""The host's settings, read from environment variables, which every kind of hosting can set."""

import os
import secrets
from urllib.parse import urlsplit

from rules.core.refusal import Refusal
from tablee.paths import database
from tablee.records.ids import hashed

PUBLIC_URL = "TABLEE_PUBLIC_URL"
HOST_KEY = "TABLEE_HOST_KEY"
OPEN_DEMOS = "TABLEE_OPEN_DEMOS"
OPEN_TO_ALL = "TABLEE_OPEN_TO_ALL"
BACKUPS = "TABLEE_BACKUPS"
SHARE = "TABLEE_SHARE"
BROWSER = "TABLEE_BROWSER"
ON_LAN = "_TABLEE_ON_LAN"
"""Set by `tablee serve --lan` when the public address is this machine's own, with no proxy in front."""

HOST_LINK = "host"
"""The query parameter that carries the host key in a link."""


def public_url() -> str | None:
    """The address that links carry, with no final slash."""
    given = os.environ.get(PUBLIC_URL, "").strip().rstrip("/")
    if given and not _is_origin(given):
        message = "'{address}' is not an address such as https://tablee.example.org, with nothing after it."
        raise Refusal("bad_public_url", message, address=given)
    return given.lower() or None


def _is_origin(address: str) -> bool:
    try:
        parts = urlsplit(address)
        is_bare = parts.port != 0 and not any((*parts[2:], parts.username, " " in address))
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and is_bare


def is_set(variable: str) -> bool:
    return os.environ.get(variable) == "1"


def is_on_lan() -> bool:
    return is_set(ON_LAN)


def is_proxied() -> bool:
    """Whether the host has put a proxy or a tunnel of their own in front."""
    return bool(public_url()) and not is_on_lan()


def chosen_host_key() -> str:
    return os.environ.get(HOST_KEY, "").strip()


def generated_host_key() -> str:
    """The default host key. It is generated once and stored beside the database."""
    path = database().with_name("host-key")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    if not (key := path.read_text(encoding="utf-8").strip()):
        key = "-".join(secrets.token_hex(2) for _ in range(5))
        path.write_text(f"{key}\n", encoding="utf-8")
    return key


def is_host_key(key: str) -> bool:
    return bool(key) and secrets.compare_digest(
        hashed(key.strip()), hashed(chosen_host_key() or generated_host_key())
    )


def host_link(address: str) -> str | None:
    """The link that carries the generated key, unless it is of no use."""
    if chosen_host_key() or is_set(OPEN_TO_ALL):
        return None
    return f"{address}/?{HOST_LINK}={generated_host_key()}"


def may_start(
    key: str, *, demo: bool = False, on_host_machine: bool = False, by_tunnel: bool = False
) -> bool:
    """Whether whoever gives this host key, or none, may start or import a campaign.

    A server that was opened to its own network is not opened to the internet by sharing it later.
    """
    is_open = is_set(OPEN_TO_ALL) or (demo and is_set(OPEN_DEMOS))
    if is_open and (is_set(SHARE) or not by_tunnel):
        return True
    return (on_host_machine and not chosen_host_key()) or is_host_key(key)
