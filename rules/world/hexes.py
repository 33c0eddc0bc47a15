"""Maps: flat-topped hexes in columns, the odd ones half a hex higher."""

from enum import StrEnum
from functools import lru_cache, partial
from itertools import pairwise
from math import dist, sqrt
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from rules.core.model import Model
from rules.core.phrase import Phrase, Text, msg
from rules.core.refusal import Refusal
from rules.core.typed_text import Line, Note
from rules.world.picture import Picture

TERRAINS = ("plains", "forest", "hills", "mountains", "swamp", "desert", "water")
LANDMARKS = ("village", "town", "castle", "tower", "temple", "ruins", "cave", "mine", "camp", "bridge")
"""A hex may also have a custom terrain or landmark."""

FIRST_MAP = ""
FARTHEST = 999
MOST_HEXES = 20_000
"""In one map."""
MOST_MAPS = 20
MOST_PATHS = 5000
MOST_WAYPOINTS = 1000
MOST_PATH_HEXES = 50_000
"""The total length of a map's paths, in hexes."""
HEX_HEIGHT = sqrt(3)
"""A map's unit of length is the distance from a hex's centre to its corners."""
SMALLEST_HEX = 20
"""The width of a hex on a map's picture, in pixels."""


def map_too_large() -> Refusal:
    return Refusal("map_too_large", "A map has at most {limit} hexes.", limit=MOST_HEXES)


def terrain_name(terrain: str) -> Text:
    return msg(f"terrain.{terrain}") if terrain in TERRAINS else terrain or msg("terrain.unknown")


def landmark_name(landmark: str) -> Text:
    return msg(f"landmark.{landmark}") if landmark in LANDMARKS else landmark


class HexCoord(NamedTuple):
    col: int
    row: int

    @property
    def label(self) -> str:
        """`0101`, as on a paper map, with a dot once a coordinate needs three digits."""
        col, row = (f"{'-' * (n < 0)}{abs(n):02d}" for n in self)
        return f"{col}.{row}" if max(map(abs, self)) > 99 else col + row

    def key(self, map_id: str) -> str:
        """The hex's id. On a campaign's first map, it is just the label."""
        return f"{map_id}/{self.label}" if map_id else self.label

    @property
    def centre(self) -> complex:
        """Eastwards and southwards, as a complex number, so that one product both scales and turns it."""
        return complex(1.5 * self.col, HEX_HEIGHT * (self.row - self.col % 2 / 2))

    @property
    def neighbours(self) -> tuple["HexCoord", ...]:
        """Clockwise from the north."""
        col, row = self
        upper = row - col % 2
        around = (col, row - 1), (col + 1, upper), (col + 1, upper + 1), (col, row + 1)
        return tuple(HexCoord(*spot) for spot in (*around, (col - 1, upper + 1), (col - 1, upper)))

    def distance(self, other: "HexCoord") -> int:
        across = other.col - self.col
        down = other.row - self.row - ((other.col + 1) // 2 - (self.col + 1) // 2)
        return max(abs(across), abs(down), abs(across + down))

    def squared_distance(self, other: "HexCoord") -> int:
        """The squared straight-line distance, used to prefer the straightest of equally short routes."""
        down = 2 * (other.row - self.row) - (other.col % 2 - self.col % 2)
        return 3 * (other.col - self.col) ** 2 + down**2


class Visibility(StrEnum):
    UNKNOWN = "unknown"
    SEEN = "seen"
    """Its terrain alone is known."""
    VISITED = "visited"


class Hex(Model):
    map: str = FIRST_MAP
    col: int = Field(ge=-FARTHEST, le=FARTHEST)
    row: int = Field(ge=-FARTHEST, le=FARTHEST)
    terrain: Line
    landmark: Line = ""
    sight: Visibility = Visibility.UNKNOWN
    name: Line = ""
    notes: Note = ""
    secret: Note = ""
    """For the GM alone."""
    cards: int = Field(0, ge=0, le=99)
    """Progress toward securing the hex, in a game that has it."""
    history: dict[str, Phrase] = {}

    @property
    def spot(self) -> HexCoord:
        return HexCoord(self.col, self.row)

    @property
    def key(self) -> str:
        return self.spot.key(self.map)


class MapPathKind(StrEnum):
    RIVER = "river"
    ROAD = "road"
    TRAIL = "trail"


class MapPath(Model):
    """A river, road or trail along the shortest route between waypoints, which may lie off the map."""

    kind: MapPathKind
    name: Line = ""
    waypoints: tuple[HexCoord, ...] = Field(min_length=2, max_length=MOST_WAYPOINTS)

    @property
    def course(self) -> tuple[HexCoord, ...]:
        """Every hex that it crosses."""
        return _course(self.waypoints)


@lru_cache(maxsize=2 * MOST_PATHS)
def _course(waypoints: tuple[HexCoord, ...]) -> tuple[HexCoord, ...]:
    """As Text Mapper draws it: each step is to the neighbour whose column and row are nearest the goal's."""
    course = [waypoints[0]]
    for goal in waypoints[1:]:
        while course[-1] != goal:
            *others, north_west = course[-1].neighbours
            # Ties go to the first, clockwise from the north-west.
            course.append(min(north_west, *others, key=partial(dist, goal)))
    return tuple(course)


class HexMark(Model):
    """Where the centre of a hex is on a picture, in pixels."""

    col: int = Field(ge=-FARTHEST, le=FARTHEST)
    row: int = Field(ge=-FARTHEST, le=FARTHEST)
    x: float = Field(ge=0, allow_inf_nan=False)
    y: float = Field(ge=0, allow_inf_nan=False)


class PictureFit(NamedTuple):
    """Takes a point of the map to a pixel of its picture, and back."""

    origin: complex
    unit: complex

    @classmethod
    def through(cls, *marks: HexMark) -> Self:
        (start, first), (end, second) = ((HexCoord(m.col, m.row).centre, complex(m.x, m.y)) for m in marks)
        if start == end:
            raise Refusal("same_hex_twice", "Give the two marks the numbers of two different hexes.")
        unit = (second - first) / (end - start)
        return cls(first - unit * start, unit)

    def pixel(self, point: complex) -> complex:
        return self.origin + self.unit * point

    def point(self, pixel: complex) -> complex:
        return (pixel - self.origin) / self.unit


class MapPicture(Picture):
    """The GM's own picture of a map. It is not shown until it has been fitted with two marks."""

    marks: tuple[HexMark, HexMark] | None = None

    @property
    def fit(self) -> PictureFit | None:
        return PictureFit.through(*self.marks) if self.marks else None

    @model_validator(mode="after")
    def _check_fit(self) -> Self:
        if any(mark.x > self.width or mark.y > self.height for mark in self.marks or ()):
            raise Refusal("mark_off_picture", "Both marks must be on the picture.")
        if self.fit and 2 * abs(self.fit.unit) < SMALLEST_HEX:
            message = "Hexes would be under {limit} pixels wide. Check the marks and their numbers."
            raise Refusal("hexes_too_small", message, limit=SMALLEST_HEX)
        return self


class Map(Model):
    """A map's name, paths and picture. Its hexes are stored separately."""

    name: Line = ""
    ways: dict[str, MapPath] = Field({}, max_length=MOST_PATHS)
    picture: MapPicture | None = None

    @model_validator(mode="after")
    def _check_path_length(self) -> Self:
        legs = (leg for way in self.ways.values() for leg in pairwise(way.waypoints))
        if sum(start.distance(end) for start, end in legs) > MOST_PATH_HEXES:
            message = "A map's rivers and roads cross at most {limit} hexes in all."
            raise Refusal("ways_too_long", message, limit=MOST_PATH_HEXES)
        return self
