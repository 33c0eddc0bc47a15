"""Rejects requests with an unknown Host, or with another site's Origin."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from tablee.paths import on_community_cloud
from tablee.server.host_machine import LOOPBACK_NAMES
from tablee.server.settings import is_proxied, public_url
from tablee.server.tunnel import TUNNEL
from tablee.text.catalogue import LANGUAGES
from tablee.text.translator import translator_for

FORBIDDEN = 403

_PRIVATE_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal")
"""These suffixes cannot be registered on the internet, so they cannot be used for DNS rebinding."""


class HostCheck:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Community Cloud's own proxy is the only way in there, and it chooses the names.
        if scope["type"] == "lifespan" or on_community_cloud():
            return await self._app(scope, receive, send)
        if _is_allowed(request := HTTPConnection(scope)):
            is_local = _hostname(f"//{request.headers['host']}") in LOOPBACK_NAMES and not is_proxied()
            return await self._app(scope, receive, _forbidding_frames(send) if is_local else send)
        if scope["type"] == "websocket":
            return await WebSocketClose()(scope, receive, send)
        advice = "\n\n".join(translator_for(language)("hosting.unknown_address") for language in LANGUAGES)
        return await PlainTextResponse(advice, FORBIDDEN)(scope, receive, send)


def _forbidding_frames(send: Send) -> Send:
    """Another site could frame the host's own page, and trick them into tapping it."""

    async def send_with_header(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).append("content-security-policy", "frame-ancestors 'self'")
        await send(message)

    return send_with_header


def _is_allowed(request: HTTPConnection) -> bool:
    host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
    is_from_our_page = origin in (None, f"http://{host}", f"https://{host}", public_url())
    return is_from_our_page and _is_our_name(_hostname(f"//{host}"), arrived_on=request.scope["server"][0])


def _is_our_name(name: str, arrived_on: str) -> bool:
    """On loopback, any other name means an undeclared tunnel or DNS rebinding."""
    if not name:
        return False
    public = (_hostname(url) for url in (public_url(), TUNNEL.status.address) if url)
    if name in (*LOOPBACK_NAMES, "0.0.0.0", *public):
        return True
    is_private_name = "." not in name or name.endswith(_PRIVATE_SUFFIXES)
    return arrived_on.removeprefix("::ffff:") not in LOOPBACK_NAMES and (is_private_name or _is_ip(name))


def _hostname(url: str) -> str:
    """The URL's host name, IDNA-encoded as browsers send it. Empty if there is none."""
    try:
        return (urlsplit(url).hostname or "").encode("idna").decode()
    except ValueError:
        return ""


def _is_ip(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
