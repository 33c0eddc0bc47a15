"""A Discord webhook: its address, and one request to it."""

import json
import logging
import re
from contextlib import suppress
from enum import StrEnum
from importlib.metadata import version
from typing import Any, NamedTuple

import requests

from rules.core.refusal import Refusal

ORIGIN = "https://discord.com"
"""Every request goes here. Of a pasted address, only the id, the token and the thread are used."""
TIMEOUTS = 5.0, 20.0
"""Seconds to connect, and to wait for the answer."""

_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(\d{1,20})/([\w-]{1,200})/?(?:\?([\w=&]*))?",
    re.ASCII | re.IGNORECASE,
)
_THREAD = re.compile(r"(?:^|&)thread_id=(\d{1,20})(?:&|$)")
_USER_AGENT = f"DiscordBot (https://tablee.invalid, {version('tablee')})"
"""Discord requires this form. The project has no site, so the address is one that nobody can own."""
_NO_PREVIEWS = 4
_FORUM_NEEDS_THREAD = 220001

# Its messages name the address of each request, and so the token.
logging.getLogger("urllib3").setLevel(logging.ERROR)


class Webhook(NamedTuple):
    id: str
    token: str
    thread: str = ""

    @staticmethod
    def at(address: str) -> "Webhook":
        if not (parts := _ADDRESS.fullmatch(address.strip())):
            message = "This is not a Discord webhook, whose address begins https://discord.com/api/webhooks/"
            raise Refusal("not_a_webhook", message)
        thread = _THREAD.search(parts[3] or "")
        return Webhook(parts[1], parts[2], thread[1] if thread else "")

    @property
    def address(self) -> str:
        query = f"?thread_id={self.thread}" if self.thread else ""
        return f"https://discord.com/api/webhooks/{self.id}/{self.token}{query}"

    def __repr__(self) -> str:
        return f"Webhook({self.id})"


class Message(NamedTuple):
    text: str = ""
    picture: bytes = b""
    """In WebP."""


class Outcome(StrEnum):
    SENDING = "sending"
    POSTED = "posted"
    LIMITED = "limited"
    UNREACHABLE = "unreachable"
    UNANSWERED = "unanswered"
    """It may have been posted, so it is not sent again."""
    NEEDS_THREAD = "needs_thread"
    REJECTED = "rejected"
    FORBIDDEN = "forbidden"
    GONE = "gone"


class Reply(NamedTuple):
    outcome: Outcome
    wait: float = 0.0
    """The seconds that Discord asks for before the next request."""
    is_global: bool = False
    """Whether that holds for every webhook."""
    channel: str = ""
    """Where it was posted: in a forum, that is the thread."""


def post(webhook: Webhook, message: Message, new_thread: str = "") -> Reply:
    payload = {
        "username": "Tablée",
        "content": message.text,
        "allowed_mentions": {"parse": []},
        "flags": _NO_PREVIEWS,
    } | ({"thread_name": new_thread} if new_thread else {})
    files = {"files[0]": ("handout.webp", message.picture, "image/webp")}
    body: dict[str, Any] = (
        {"data": {"payload_json": json.dumps(payload)}, "files": files}
        if message.picture
        else {"json": payload}
    )
    try:
        response = requests.post(
            f"{ORIGIN}/api/webhooks/{webhook.id}/{webhook.token}",
            params={"wait": "true", "thread_id": webhook.thread or None},
            headers={"User-Agent": _USER_AGENT},
            timeout=TIMEOUTS,
            allow_redirects=False,
            **body,
        )
    except requests.ReadTimeout:
        return Reply(Outcome.UNANSWERED)
    except requests.RequestException:
        return Reply(Outcome.UNREACHABLE)
    return _reply(response)


def _reply(response: requests.Response) -> Reply:
    body: dict[str, Any] = {}
    # A proxy in front of Discord answers in HTML.
    with suppress(ValueError, TypeError):
        body = dict(response.json())
    headers, status = response.headers, response.status_code
    if status == requests.codes.too_many_requests:
        wait = _seconds(body.get("retry_after", headers.get("Retry-After")))
        return Reply(Outcome.LIMITED, wait, is_global=body.get("global", True) is True)
    is_spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if is_spent else 0.0
    return Reply(_outcome(status, body.get("code")), wait, channel=str(body.get("channel_id", "")))


def _outcome(status: int, code: object) -> Outcome:
    if status in range(200, 300):
        return Outcome.POSTED
    if status >= 500:
        return Outcome.UNREACHABLE
    if code == _FORUM_NEEDS_THREAD:
        return Outcome.NEEDS_THREAD
    return {401: Outcome.FORBIDDEN, 403: Outcome.FORBIDDEN, 404: Outcome.GONE}.get(status, Outcome.REJECTED)


def _seconds(value: object) -> float:
    return float(str(value)) if re.fullmatch(r"\d+(\.\d+)?", str(value)) else 5.0
