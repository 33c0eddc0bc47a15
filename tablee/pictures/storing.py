"""Adds a picture to a campaign, within the campaign's limits. None of this holds the campaign's lock."""

from collections.abc import Collection
from io import BytesIO
from typing import IO

from rules.core.refusal import Refusal, not_allowed
from rules.world.picture import Picture
from tablee.campaign.gate import Gate
from tablee.pictures.encoding import HANDOUT, MILLION, Encoded, Quality, opened, reduced_size, reencoded
from tablee.records.ids import new_token, now
from tablee.store.campaigns import SeatKey
from tablee.store.pictures import StoredPicture

MOST_PICTURES = 2000
MOST_BYTES = 500 * MILLION
MOST_PIXELS = 4000 * MILLION
MOST_BYTES_OF_A_PLAYER = 50 * MILLION


def add_picture(gate: Gate, key: SeatKey, content: bytes, quality: Quality = HANDOUT) -> Picture:
    """Stores a file that someone sent. Other seats see it only once a command has put its id in a record."""
    return store(gate, key, prepare(gate, key, BytesIO(content), quality))


def prepare(gate: Gate, key: SeatKey, file: IO[bytes], quality: Quality) -> Encoded:
    """Checks every limit that the file's header allows, and only then decodes it."""
    image = opened(file)
    check_room(gate, key, *reduced_size(image, quality.side))
    return reencoded(image, quality)


def store(gate: Gate, key: SeatKey, picture: Encoded) -> Picture:
    stored = _details(gate, key, picture.width, picture.height, len(picture.content))
    pictures = gate.store.pictures(key.campaign)
    pictures.add(stored, picture.content, lambda: _check_room(pictures.all(), stored))
    return Picture(id=stored.id, width=stored.width, height=stored.height)


def check_room(gate: Gate, key: SeatKey, width: int = 1, height: int = 1) -> None:
    """For a picture whose size in bytes is not known yet."""
    _check_room(gate.store.pictures(key.campaign).all(), _details(gate, key, width, height, 1))


def _details(gate: Gate, key: SeatKey, width: int, height: int, size: int) -> StoredPicture:
    seat = gate.snapshot(key.campaign).seat(key.seat)
    if seat.is_display:
        raise not_allowed()
    id_, player = f"picture-{new_token()}", "" if seat.is_gm else seat.id
    return StoredPicture(id=id_, width=width, height=height, size=size, player=player, added_at=now())


def _check_room(stored: Collection[StoredPicture], new: StoredPicture) -> None:
    check_campaign_limits([*stored, new])
    own = (one.size for one in (*stored, new) if one.player == new.player)
    if new.player and sum(own) > MOST_BYTES_OF_A_PLAYER:
        message = "A player may add {limit} MB of pictures. The GM can make room on the Campaign page."
        raise Refusal("own_pictures_full", message, limit=MOST_BYTES_OF_A_PLAYER // MILLION)


def check_campaign_limits(pictures: Collection[StoredPicture]) -> None:
    if (
        len(pictures) > MOST_PICTURES
        or sum(one.size for one in pictures) > MOST_BYTES
        or sum(one.width * one.height for one in pictures) > MOST_PIXELS
    ):
        message = (
            "A campaign holds at most {count} pictures, {megabytes} MB and {pixels} million pixels. "
            "The GM can make room on the Campaign page."
        )
        limits = {"megabytes": MOST_BYTES // MILLION, "pixels": MOST_PIXELS // MILLION}
        raise Refusal("pictures_full", message, count=MOST_PICTURES, **limits)
