"""Serves a picture to the browser that holds the seat in its address."""

from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response

from rules.core.refusal import Refusal
from tablee.pictures.serving import picture_for
from tablee.server.startup import gate
from tablee.web.cookie import seat_in_path

NOT_FOUND = 404

_HEADERS = {
    # "private" keeps the picture out of proxies, which would give it to anyone with the address.
    "Cache-Control": "private, max-age=31536000, immutable",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def picture(request: Request) -> Response:
    """Every refusal looks the same, so that none tells that a picture exists."""
    with suppress(Refusal):
        key = seat_in_path(request)
        if key and (content := picture_for(gate(), key, request.path_params["name"])):
            return Response(content, headers=_HEADERS, media_type="image/webp")
    return Response(status_code=NOT_FOUND, headers={"Cache-Control": "no-store"})
