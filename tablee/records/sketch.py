"""A fight's sketch. It is apart from the fight's record, so no rule, forecast or undo depends on it."""

from typing import Annotated

from pydantic import Field

from rules.core.model import Model
from rules.core.typed_text import ProperName
from rules.world.picture import OptionalPictureId

MOST_ZONES = 12
SMALLEST_ZONE = 0.05

Share = Annotated[float, Field(ge=0, le=1)]
"""A share of the ground's width or height."""


class Point(Model):
    """From the top left corner of the ground."""

    x: Share
    y: Share


class Area(Point):
    """A rectangle, by its top left corner."""

    width: float = Field(ge=SMALLEST_ZONE, le=1)
    height: float = Field(ge=SMALLEST_ZONE, le=1)


class Zone(Model):
    name: ProperName
    area: Area


class Ping(Model):
    id: str
    at: Point
    by: str
    """The name of the person who pointed."""


class Sketch(Model):
    picture: OptionalPictureId | None = None
    """With none, the ground is blank."""
    tokens: dict[str, Point] = {}
    """By character."""
    zones: dict[str, Zone] = Field({}, max_length=MOST_ZONES)
    ping: Ping | None = None
    is_over: bool = False
    """Its fight has ended. It is kept until the next one starts, in case that end is undone."""
