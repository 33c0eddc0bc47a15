"""A fight's sketch, as one seat may see it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import dist

from rules.world.character import Character, Role, Status
from rules.world.world import World
from tablee.records.sketch import Ping, Point, Sketch, Zone

_COLUMNS = 0.5, 0.36, 0.64, 0.22, 0.78, 0.08, 0.92
_ALLY_ROWS = 0.85, 0.67, 0.49
_FOE_ROWS = 0.33, 0.51, 0.13, 0.69
_HIDDEN_ROWS = 0.13, 0.33, 0.51
_CROWDED = 0.09


@dataclass(frozen=True)
class SketchView:
    picture: str | None
    tokens: Mapping[str, Point]
    """By character."""
    zones: Mapping[str, Zone]
    ping: Ping | None


def sketch_view(sketch: Sketch | None, world: World, *, is_gm: bool) -> SketchView | None:
    """Before the fight, the sketch is the GM's preparation."""
    if sketch is None or sketch.is_over or not (is_gm or world.fight):
        return None
    places = token_places(sketch, world)
    tokens = {id_: at for id_, at in places.items() if is_gm or world.is_seen(world.characters[id_])}
    return SketchView(sketch.picture, tokens, sketch.zones, sketch.ping)


def token_places(sketch: Sketch, world: World) -> dict[str, Point]:
    """Newcomers line up on their side. The hidden ones are placed last, so they leave no gap in a line."""
    present = [one for one in world.characters.values() if _has_token(one, world)]
    places: dict[str, Point] = {}
    for one in sorted(present, key=lambda one: (one.hidden, one.id not in sketch.tokens)):
        places[one.id] = sketch.tokens.get(one.id) or _free_place(one, places.values())
    return dict(sorted(places.items()))


def _has_token(character: Character, world: World) -> bool:
    """A hero has one while the initiatives are still being rolled."""
    is_expected = character.status is Status.ACTIVE and character.role is not Role.NPC
    if (fight := world.fight) is None:
        return is_expected
    return character.id in fight.places or (is_expected and character.id not in fight.departed)


def _free_place(character: Character, taken: Iterable[Point]) -> Point:
    rows = _HIDDEN_ROWS if character.hidden else _FOE_ROWS if character.role is Role.FOE else _ALLY_ROWS
    others = [(one.x, one.y) for one in taken]
    candidates = [(x, y) for y in rows for x in _COLUMNS]
    x, y = min(candidates, key=lambda place: sum(dist(place, other) < _CROWDED for other in others))
    return Point(x=x, y=y)
