"""Chooses a picture from a file or the camera, and crops it. The file comes by the page's own connection."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO

from pydantic import Field

from rules.core.model import Model
from rules.world.picture import Picture
from tablee.campaign.seat_client import SeatClient
from tablee.pictures.encoding import HANDOUT, Encoded, Quality, check_file_size, square
from tablee.pictures.storing import check_room, prepare, store
from tablee.server.startup import gate
from tablee.ui.session.assets import asset
from tablee.ui.session.language import t
from tablee.ui.session.screen import panel
from tablee.ui.session.state import tab_state, ui_state
from tablee.ui.widgets import scoped
from tablee.ui.widgets.buttons import showing_refusals

SLICE = 2**21
MOST_ZOOM = 6

_UPLOAD = "picture-upload"
"""A tab has one upload at a time, which bounds the memory that it holds."""
_TO_CROP = Quality(1600)
_TEXTS = "camera", "sending"
_CROP_TEXTS = "crop_hint", "zoom", "keep", "cancel"


class _Slice(Model):
    id: str = Field(min_length=1, max_length=40)
    size: int = Field(ge=0)
    offset: int
    base64: str = Field(pattern=r"^[A-Za-z0-9+/]*={0,2}$")


class _Crop(Model):
    x: float = Field(ge=0, le=1)
    y: float = Field(ge=0, le=1)
    zoom: float = Field(ge=1, le=MOST_ZOOM)


@dataclass(eq=False)
class _Upload:
    widget: str
    id: str
    file: BytesIO | None = field(default_factory=BytesIO)
    """None once it has been read or refused."""
    to_crop: Encoded | None = None


@panel
def picture_upload(
    client: SeatClient,
    label: str,
    *,
    key: str,
    on_picture: Callable[[Picture], object],
    quality: Quality = HANDOUT,
    crop: bool = False,
) -> None:
    """`on_picture` is a callback that gets the stored picture, and may refuse. `crop` makes a portrait."""
    name = f"upload-{key}"

    def current() -> _Upload | None:
        upload: _Upload | None = tab_state.get(_UPLOAD)
        return upload if upload and upload.widget == key else None

    def receive() -> None:
        if value := ui_state[name].get("slice"):
            with showing_refusals():
                sent, upload = _Slice.model_validate(value), current()
                if upload is None or upload.id != sent.id:
                    upload = tab_state[_UPLOAD] = _Upload(key, sent.id)
                if file := _whole_file(client, upload, sent):
                    picture = prepare(gate(), client.key, file, _TO_CROP if crop else quality)
                    if crop:
                        upload.to_crop = picture
                    else:
                        on_picture(store(gate(), client.key, picture))

    def finish_crop() -> None:
        chosen, upload = ui_state[name].get("crop"), current()
        if chosen and upload and (whole := upload.to_crop):
            with showing_refusals():
                if chosen != "cancel":
                    part = square(whole.content, **dict(_Crop.model_validate(chosen)))
                    on_picture(store(gate(), client.key, part))
                upload.to_crop = None

    upload = current()
    texts = _CROP_TEXTS if upload and upload.to_crop else _TEXTS
    data = {
        "texts": {"choose": label} | {text: t(f"picture.{text}") for text in texts},
        "slice": SLICE,
        "mostZoom": MOST_ZOOM,
        "id": upload and upload.id,
        "received": upload.file.tell() if upload and upload.file else None,
        "toCrop": b64encode(upload.to_crop.content).decode() if upload and upload.to_crop else None,
    }
    widget = scoped.component(
        "picture_upload", js=asset("picture_upload.js"), css=asset("picture_upload.css")
    )
    widget(key=name, data=data, on_slice_change=receive, on_crop_change=finish_crop)


def _whole_file(client: SeatClient, upload: _Upload, sent: _Slice) -> BytesIO | None:
    """Drops a slice that is out of order. The browser then sends the one that is expected."""
    if (file := upload.file) is None or sent.offset != file.tell():
        return None
    upload.file = None
    check_file_size(sent.size)
    if sent.offset == 0:
        gate().limits.pictures.spend(f"{client.key.campaign} {client.key.seat}")
        check_room(gate(), client.key)
    file.write(b64decode(sent.base64 + "=="))
    if file.tell() >= sent.size:
        return file
    upload.file = file
    return None
