"""Pictures on screen. Where cookies are filtered, they come by the page's own connection."""

from base64 import b64encode
from collections.abc import Sequence

from markupsafe import Markup

from tablee.campaign.seat_client import SeatClient
from tablee.pictures.serving import picture_for
from tablee.server.startup import gate
from tablee.store.campaigns import SeatKey
from tablee.ui.session.assets import asset
from tablee.ui.session.browser import cookies_are_filtered
from tablee.ui.session.markup import tag
from tablee.ui.session.screen import panel, seat_on_screen
from tablee.ui.session.state import ui_state
from tablee.ui.widgets import scoped

_BLANK = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAAAAACH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
_RELAY, _WANTED = "picture-relay", "pictures-wanted"
_MOST_NAMES = 50
_MOST_RELAYED = 2**21
"""A reply stops at the picture that takes it past this many bytes. The browser then asks for the rest."""


def picture_address(name: str) -> str:
    """The `src` of an `img`, from a picture's id or a derived picture's name. It holds no credential."""
    if cookies_are_filtered():
        return f"{_BLANK}#{name}"
    return f"api/seats/{seat_on_screen()}/pictures/{name}"


def picture_tag(name: str, classes: str = "", alt: str = "", **attributes: str) -> Markup:
    return tag(f"img.{classes}", src=picture_address(name), alt=alt, **attributes).removesuffix("</img>")


def picture_relay(client: SeatClient | None) -> None:
    if cookies_are_filtered():
        _relay(client)


@panel
def _relay(client: SeatClient | None) -> None:
    """It answers while it draws, since a callback runs before the tab's seat has been checked again."""

    def ask() -> None:
        ui_state[_WANTED] = ui_state[_RELAY].get("wanted")

    names = ui_state.pop(_WANTED, None)
    reply = _reply(client.key, names) if client and isinstance(names, list) else {}
    relay = scoped.component("picture_relay", js=asset("picture_url.js") + asset("picture_relay.js"))
    relay(key=_RELAY, data=reply, on_wanted_change=ask)


def _reply(key: SeatKey, names: Sequence[object]) -> dict[str, str]:
    """In base64. A refused picture is empty."""
    reply, size = {}, 0
    for name in map(str, names[:_MOST_NAMES]):
        content = picture_for(gate(), key, name) or b""
        reply[name] = b64encode(content).decode()
        if (size := size + len(content)) > _MOST_RELAYED:
            break
    return reply
