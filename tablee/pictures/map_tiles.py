"""Cuts a tile out of a map's picture. What is unseen is blanked first, before any resampling or encoding."""

from cmath import rect
from collections.abc import Collection
from functools import partial
from math import ceil, floor, pi

from PIL import Image, ImageDraw

from rules.world.hexes import HEX_HEIGHT, HexCoord, PictureFit
from tablee.campaign.views.map_tiles import OVERLAP, TILE_PIXELS, Tile
from tablee.campaign.views.maps import seat_maps
from tablee.pictures.derived import Derived
from tablee.pictures.encoding import reduced
from tablee.records.campaign import Seat
from tablee.records.state import State

MARGIN = 4.5
"""Pixels this near an unseen hex are blanked too: shrinking the upload mixed its colours into them."""
_FILTER_REACH = 3
_PREVIEW_SIDE = 2560
_CORNERS = [rect(1, n * pi / 3) for n in range(6)]


def map_tile(state: State, seat: Seat, name: str) -> Derived | None:
    """The GM also gets the players' tiles, to export their version of the map."""
    tile = seat_maps(state, is_gm=seat.is_gm).tile(name) or seat_maps(state, is_gm=False).tile(name)
    return Derived(tile.picture, partial(_cut, tile)) if tile else None


def map_preview(_state: State, seat: Seat, picture: str) -> Derived | None:
    """A light copy on which the GM fits the hexes: the stored one can weigh 20 MB."""
    return Derived(picture, partial(reduced, side=_PREVIEW_SIDE)) if seat.is_gm else None


def _cut(tile: Tile, picture: Image.Image) -> Image.Image:
    _, left, top, side = tile.view
    size = TILE_PIXELS + OVERLAP
    corners = [tile.fit.pixel(complex(x, y)) for x in (left, left + side) for y in (top, top + side)]
    across, down = [one.real for one in corners], [one.imag for one in corners]
    start = floor(min(across)) - _FILTER_REACH, floor(min(down)) - _FILTER_REACH
    span = ceil(max(across)) + _FILTER_REACH - start[0], ceil(max(down)) + _FILTER_REACH - start[1]
    part = Image.new("RGBA", span)
    x, y, right, bottom = (
        min(max(0, start[axis] + far * span[axis]), picture.size[axis]) for far in (0, 1) for axis in (0, 1)
    )
    # Cropping past the edge would give opaque black, and pasting the whole picture would convert all of it.
    part.paste(picture.crop((x, y, right, bottom)), (x - start[0], y - start[1]))
    fit = tile.fit._replace(origin=tile.fit.origin - complex(*start))
    if tile.seen is not None:
        part = Image.composite(part, Image.new("RGBA", part.size), _mask(part.size, fit, tile.seen))
    first, step = fit.pixel(complex(left, top)), fit.unit * side / size
    matrix = step.real, -step.imag, first.real, step.imag, step.real, first.imag
    return part.transform((size, size), Image.Transform.AFFINE, matrix, Image.Resampling.BICUBIC)


def _mask(size: tuple[int, int], fit: PictureFit, seen: Collection[HexCoord]) -> Image.Image:
    mask = Image.new("1", size)
    pen = ImageDraw.Draw(mask)
    bordering = {other for spot in seen for other in spot.neighbours}.difference(seen)
    widened = 1 + MARGIN / abs(fit.unit) * 2 / HEX_HEIGHT
    for spots, radius, colour in (seen, 1, 1), (bordering, widened, 0):
        for spot in spots:
            outline = (fit.pixel(spot.centre + radius * corner) for corner in _CORNERS)
            pen.polygon([(round(at.real - 0.5), round(at.imag - 0.5)) for at in outline], fill=colour)
    return mask
