"""The lines of a campaign file that hold pictures, one each."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator

from pydantic_core import to_json

from tablee.pictures.encoding import is_stored_form
from tablee.pictures.storing import check_campaign_limits
from tablee.store.journal_lines import Line
from tablee.store.pictures import Pictures, StoredPicture
from tablee.transfer.campaign.importer import damaged

PICTURES = "pictures"


def picture_lines(pictures: Pictures, listed: Iterable[StoredPicture]) -> Iterator[bytes]:
    for picture in listed:
        if content := pictures.content(picture.id):
            record = picture.model_dump(mode="json", exclude={"id"}) | {"base64": b64encode(content).decode()}
            yield to_json(Line(table=PICTURES, id=picture.id, record=record)) + b"\n"


def store_pictures(pictures: Pictures, lines: Iterable[Line], rename: Callable[[bytes], bytes]) -> None:
    """They keep their ids and their bytes. `rename` gives a seat its new id."""
    stored: dict[str, StoredPicture] = {}
    for line in lines:
        content = b64decode(str(line.record.pop("base64", "")), validate=True)
        picture = StoredPicture.model_validate({**line.record, "id": line.id})
        if (
            picture.id in stored
            or picture.size != len(content)
            or not is_stored_form(content, picture.width, picture.height)
        ):
            raise damaged()
        stored[picture.id] = picture = picture.but(player=rename(picture.player.encode()).decode())
        check_campaign_limits(stored.values())
        pictures.add(picture, content)
