"""Flat-topped hexes in columns, the odd ones half a hex higher, and a region made from a seed."""

from collections.abc import Callable
from enum import StrEnum
from random import Random
from statistics import fmean
from typing import NamedTuple

from pydantic import Field

from rules.model import Frozen
from rules.phrase import Phrase
from rules.typed import Line, Note

TERRAINS = ("plains", "forest", "hills", "mountains", "swamp", "desert", "water")
LANDMARKS = ("village", "town", "castle", "tower", "temple", "ruins", "cave", "mine", "camp", "bridge")
"""A hex may also have a terrain, or a landmark, of the table's own."""

FIRST_MAP = ""
FARTHEST = 999
MOST_HEXES = 20_000
"""In one map."""
MOST_MAPS = 20


class Spot(NamedTuple):
    col: int
    row: int

    @property
    def label(self) -> str:
        """`0101`, as on a paper map, with a dot once a coordinate needs three digits."""
        col, row = (f"{'-' * (n < 0)}{abs(n):02d}" for n in self)
        return f"{col}.{row}" if max(map(abs, self)) > 99 else col + row

    def key(self, map_id: str) -> str:
        """The id of a hex. Those of a campaign's first map are their labels."""
        return f"{map_id}/{self.label}" if map_id else self.label

    @property
    def neighbours(self) -> tuple["Spot", ...]:
        """Clockwise from the north."""
        col, row = self
        upper = row - col % 2
        around = (col, row - 1), (col + 1, upper), (col + 1, upper + 1), (col, row + 1)
        return tuple(Spot(*spot) for spot in (*around, (col - 1, upper + 1), (col - 1, upper)))


class Sight(StrEnum):
    UNKNOWN = "unknown"
    SEEN = "seen"
    VISITED = "visited"


class Hex(Frozen):
    map: str = FIRST_MAP
    col: int = Field(ge=-FARTHEST, le=FARTHEST)
    row: int = Field(ge=-FARTHEST, le=FARTHEST)
    terrain: Line
    landmark: Line = ""
    sight: Sight = Sight.UNKNOWN
    name: Line = ""
    notes: Note = ""
    secret: Note = ""
    """For the GM alone."""
    cards: int = Field(0, ge=0, le=99)
    """Progress toward securing the hex, in a game that has it."""
    history: dict[str, Phrase] = {}

    @property
    def spot(self) -> Spot:
        return Spot(self.col, self.row)

    @property
    def key(self) -> str:
        return self.spot.key(self.map)


class WayKind(StrEnum):
    RIVER = "river"
    ROAD = "road"
    TRAIL = "trail"


class Way(Frozen):
    """It runs straight from each waypoint to the next. They may lie off the map."""

    kind: WayKind
    name: Line = ""
    waypoints: tuple[Spot, ...] = Field(min_length=2, max_length=1000)


class Map(Frozen):
    """Its hexes are records of their own."""

    name: Line = ""
    ways: dict[str, Way] = Field({}, max_length=500)


def region(seed: int, columns: int, rows: int) -> dict[str, Hex]:
    """Land whose terrain follows from two smooth random fields, height and moisture."""
    generator = Random(seed)
    spots = [Spot(col, row) for col in range(1, columns + 1) for row in range(1, rows + 1)]
    height, moisture = _field(spots, generator.random), _field(spots, generator.random)
    return {
        spot.label: Hex(col=spot.col, row=spot.row, terrain=_terrain(height[spot], moisture[spot]))
        for spot in spots
    }


def _field(spots: list[Spot], noise: Callable[[], float]) -> dict[Spot, float]:
    """Smoothed noise as ranks from 0 to 1, so that every region has its share of each terrain."""
    values = {spot: noise() for spot in spots}
    for _ in range(2):
        values = {spot: fmean(values.get(near, 0.5) for near in (spot, *spot.neighbours)) for spot in spots}
    return {spot: rank / len(spots) for rank, spot in enumerate(sorted(spots, key=values.__getitem__))}


def _terrain(height: float, moisture: float) -> str:
    if height > 0.88:
        return "mountains"
    if height > 0.7:
        return "hills"
    if height < 0.08:
        return "water"
    if moisture > 0.55:
        return "swamp" if height < 0.26 else "forest"
    return "desert" if moisture < 0.07 else "plains"
