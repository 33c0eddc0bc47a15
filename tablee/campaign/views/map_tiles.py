"""The square tiles in which a map's picture is sent.

They are laid on the hexes, not on the picture, and are all of one size, so they tell nothing of where the
picture ends. A tile's name changes with what it shows, so a step of the party replaces only those around it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from rules.world.hexes import HEX_HEIGHT, HexCoord, MapPicture, PictureFit

TILE_PIXELS = 512
OVERLAP = 2
"""Each tile runs this many pixels over the next, or a browser would show the seams."""
_REACH = 12
"""A hex has a bearing on the mask up to this many pixels outside it."""


class TileView(NamedTuple):
    name: str
    left: float
    top: float
    side: float


@dataclass(frozen=True)
class Tile:
    picture: str
    fit: PictureFit
    column: int
    row: int
    seen: tuple[HexCoord, ...] | None
    """The hexes in and around it that may be shown. None shows everything."""

    @cached_property
    def name(self) -> str:
        return sha256(repr(self).encode()).hexdigest()[:24]

    @property
    def view(self) -> TileView:
        side = _side(self.fit)
        return TileView(self.name, self.column * side, self.row * side, side * (1 + OVERLAP / TILE_PIXELS))


def _side(fit: PictureFit) -> float:
    """In the map's units, at about the picture's own resolution."""
    return TILE_PIXELS / ceil(abs(fit.unit))


def tiles_of(picture: MapPicture | None, seen: Iterable[HexCoord] | None) -> list[Tile]:
    """With `seen`, only the tiles that those hexes touch."""
    if picture is None or (fit := picture.fit) is None:
        return []
    side = _side(fit)
    if seen is None:
        return [Tile(picture.id, fit, *square, None) for square in _squares(*extent(picture), side)]
    reach = 1 + _REACH / abs(fit.unit)
    around: dict[tuple[int, int], list[HexCoord]] = defaultdict(list)
    for spot in sorted(seen):
        if _is_on(picture, fit, spot, within=1):
            x, y = spot.centre.real, spot.centre.imag
            for square in _squares(x - reach, y - reach, x + reach, y + reach, side):
                around[square].append(spot)
    return [Tile(picture.id, fit, *square, tuple(spots)) for square, spots in sorted(around.items())]


def _squares(left: float, top: float, right: float, bottom: float, side: float) -> Iterator[tuple[int, int]]:
    return product(
        range(floor(left / side), ceil(right / side)), range(floor(top / side), ceil(bottom / side))
    )


def extent(picture: MapPicture) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of a fitted picture, in the map's units."""
    fit = picture.fit
    assert fit
    corners = [fit.point(complex(x, y)) for x in (0, picture.width) for y in (0, picture.height)]
    across, down = [one.real for one in corners], [one.imag for one in corners]
    return min(across), min(down), max(across), max(down)


def _is_on(picture: MapPicture, fit: PictureFit, spot: HexCoord, *, within: float) -> bool:
    at, slack = fit.pixel(spot.centre), within * abs(fit.unit)
    return -slack <= at.real <= picture.width + slack and -slack <= at.imag <= picture.height + slack


def hexes_under(picture: MapPicture) -> list[HexCoord]:
    """Those that lie mostly on a fitted picture."""
    if (fit := picture.fit) is None:
        return []
    left, top, right, bottom = extent(picture)
    columns = range(floor(left / 1.5), ceil(right / 1.5) + 1)
    rows = range(floor(top / HEX_HEIGHT), ceil(bottom / HEX_HEIGHT) + 2)
    spots = (HexCoord(*spot) for spot in product(columns, rows))
    return [spot for spot in spots if _is_on(picture, fit, spot, within=-0.5)]
