"""The bytes of a picture, for a seat that may see it now."""

import threading
from collections.abc import Callable, Mapping
from functools import partial

from cachetools import LRUCache, cached
from PIL.Image import Image

from tablee.campaign.gate import Gate
from tablee.campaign.views.pictures import may_see
from tablee.pictures.derived import Derived
from tablee.pictures.encoding import MILLION, decoded, encoded, one_at_a_time, reduced
from tablee.pictures.map_tiles import map_preview, map_tile
from tablee.records.campaign import Seat
from tablee.records.state import State
from tablee.store.campaigns import SeatKey
from tablee.store.pictures import Pictures


def _thumbnail(_state: State, seat: Seat, picture: str) -> Derived | None:
    return Derived(picture, partial(reduced, side=256)) if seat.is_gm else None


_DERIVED: Mapping[str, Callable[[State, Seat, str], Derived | None]] = {
    "thumbnail": _thumbnail,
    "map": map_tile,
    "preview": map_preview,
}
"""By the kind in a name `<kind>-<argument>`. Each returns None unless the seat may see that picture now.

Browsers and this module cache by name, so one name must always stand for the same pixels.
"""


def picture_for(gate: Gate, key: SeatKey, name: str) -> bytes | None:
    """`name` is a picture's id, or a derived picture's name. A missing and a forbidden one both give None."""
    snapshot, pictures = gate.snapshot(key.campaign), gate.store.pictures(key.campaign)
    seat = snapshot.seat(key.seat)
    kind, _, argument = name.partition("-")
    if kind not in _DERIVED:
        stored = pictures.find(name)
        return pictures.content(name) if stored and may_see(snapshot.state, seat, stored) else None
    derived = _DERIVED[kind](snapshot.state, seat, argument)
    if derived is None or pictures.find(derived.source) is None:
        return None
    return _drawn(pictures, name, derived)


# The whole table asks at once: the condition makes the others wait for the first.
@cached(
    LRUCache(64 * MILLION, getsizeof=len),
    key=lambda pictures, name, derived: (pictures.campaign, name, derived.source),
    condition=threading.Condition(),
)
def _drawn(pictures: Pictures, name: str, derived: Derived) -> bytes:
    with one_at_a_time:
        return encoded(derived.draw(_pixels(pictures, derived.source))).content


@cached(
    LRUCache(140 * MILLION, getsizeof=lambda image: 4 * image.width * image.height),
    key=lambda pictures, id_: (pictures.campaign, id_),
)
def _pixels(pictures: Pictures, id_: str) -> Image:
    return decoded(pictures.content(id_) or b"")
