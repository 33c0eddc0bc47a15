"""Ids, which sort by age, and tokens, which cannot be guessed."""

import hashlib
import secrets
import time
from datetime import UTC, datetime


def new_id() -> str:
    return f"{time.time_ns():x}{secrets.token_hex(4)}"


def new_token() -> str:
    return secrets.token_hex(16)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def now() -> datetime:
    """In UTC, as the database keeps it."""
    return datetime.now(UTC).replace(tzinfo=None)
