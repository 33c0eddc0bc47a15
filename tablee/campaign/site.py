"""What the host has decided. It is read from the environment, which every way of hosting can set."""

import os
import secrets
from urllib.parse import urlsplit

from rules.refusal import Refusal
from tablee.records.ids import hashed

PUBLIC_URL = "TABLEE_PUBLIC_URL"
HOST_KEY = "TABLEE_HOST_KEY"
OPEN_DEMOS = "TABLEE_OPEN_DEMOS"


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


def may_start(key: str, *, demo: bool = False) -> bool:
    """Whether whoever gives this host key, or none, may start or import a campaign."""
    wanted = os.environ.get(HOST_KEY, "").strip()
    if not wanted or (demo and os.environ.get(OPEN_DEMOS) == "1"):
        return True
    return secrets.compare_digest(hashed(key.strip()), hashed(wanted))
