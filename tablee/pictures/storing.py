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
    width, height = reduced_size(image, quality.side)
    check_room(gate, key, pixels=width * height)
    return reencoded(image, quality)


def store(gate: Gate, key: SeatKey, picture: Encoded) -> Picture:
    content, width, height = picture
    added = Picture(id=f"picture-{new_token()}", width=width, height=height)
    player, pictures = _player(gate, key), gate.store.pictures(key.campaign)
    stored = StoredPicture(**dict(added), size=len(content), player=player, added_at=now())
    pictures.add(stored, content, lambda: _check_room(pictures.all(), player, len(content), width * height))
    return added


def check_room(gate: Gate, key: SeatKey, pixels: int = 1) -> None:
    _check_room(gate.store.pictures(key.campaign).all(), _player(gate, key), 1, pixels)


def _player(gate: Gate, key: SeatKey) -> str:
    seat = gate.snapshot(key.campaign).seat(key.seat)
    if seat.is_display:
        raise not_allowed()
    return "" if seat.is_gm else seat.id


def _check_room(stored: Collection[StoredPicture], player: str, size: int, pixels: int) -> None:
    if (
        len(stored) >= MOST_PICTURES
        or sum(one.size for one in stored) + size > MOST_BYTES
        or sum(one.width * one.height for one in stored) + pixels > MOST_PIXELS
    ):
        message = (
            "A campaign holds at most {count} pictures, {megabytes} MB and {pixels} million pixels. "
            "The GM can make room on the Campaign page."
        )
        limits = {"megabytes": MOST_BYTES // MILLION, "pixels": MOST_PIXELS // MILLION}
        raise Refusal("pictures_full", message, count=MOST_PICTURES, **limits)
    if player and sum(one.size for one in stored if one.player == player) + size > MOST_BYTES_OF_A_PLAYER:
        message = "A player may add {limit} MB of pictures. The GM can make room on the Campaign page."
        raise Refusal("own_pictures_full", message, limit=MOST_BYTES_OF_A_PLAYER // MILLION)
