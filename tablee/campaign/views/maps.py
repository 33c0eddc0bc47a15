"""The maps, as one seat may see them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rules.core.phrase import Phrase
from rules.world.hexes import Hex, HexCoord, Map, MapPath, MapPicture, Visibility
from rules.world.world import World
from tablee.campaign.views.caches import cache_per_campaign
from tablee.campaign.views.map_tiles import Tile, TileView, tiles_of
from tablee.records.state import State


class HexView(NamedTuple):
    """Players get only the coordinates of an unknown hex, and the terrain of one seen from afar."""

    spot: HexCoord
    sight: Visibility = Visibility.UNKNOWN
    terrain: str = ""
    landmark: str = ""
    name: str = ""
    notes: str = ""
    cards: int = 0
    history: tuple[Phrase, ...] = ()
    secret: str = ""


@dataclass(frozen=True, eq=False)
class MapView:
    id: str
    name: str
    hexes: Mapping[str, HexView]
    """By label."""
    ways: Mapping[str, MapPath]
    position: str | None
    """The party's hex, if it is on this map."""
    trail: tuple[HexCoord, ...]
    cards_to_secure: int
    tiles: tuple[TileView, ...]
    """The squares of the map's picture that the reader may see."""
    picture: MapPicture | None
    """None for a player, since its size would tell how much is left to see."""


class SeatMaps:
    """A player knows of a map once the party knows a hex of it."""

    def __init__(self, state: State, *, is_gm: bool) -> None:
        self._world, self._is_gm = state.world, is_gm
        self._cards_to_secure = state.game.cards_to_secure(self._world.settings)
        self._views: dict[str, MapView] = {}
        self._tiles: dict[str, dict[str, Tile]] = {}
        self.party_map = self._world.hexes[self._world.party.position or ""].map
        known = {place.map for place in self._world.hexes.values() if place.sight is not Visibility.UNKNOWN}
        self.maps = {
            id_: one.name
            for id_, one in self._world.maps.items()
            if self._is_gm or id_ in known or id_ == self.party_map
        }

    def still_shows(self, world: World) -> bool:
        """Records are immutable, so comparing identity is enough."""
        was = self._world
        same_records = was.hexes is world.hexes and was.maps is world.maps
        return same_records and (was.party.position, was.party.trail) == (
            world.party.position,
            world.party.trail,
        )

    def map_view(self, map_id: str) -> MapView:
        if map_id not in self._views:
            self._views[map_id] = self._build_view(map_id, self.maps[map_id])
        return self._views[map_id]

    def tile(self, name: str) -> Tile | None:
        """None unless the reader may see this tile now."""
        return next((tiles[name] for tiles in map(self._tiles_of, self.maps) if name in tiles), None)

    def _tiles_of(self, map_id: str) -> Mapping[str, Tile]:
        if map_id not in self._tiles:
            hexes = (place for place in self._world.hexes.values() if place.map == map_id)
            seen = (place.spot for place in hexes if place.sight is not Visibility.UNKNOWN)
            tiles = tiles_of(self._world.maps[map_id].picture, None if self._is_gm else seen)
            self._tiles[map_id] = {tile.name: tile for tile in tiles}
        return self._tiles[map_id]

    def _build_view(self, map_id: str, name: str) -> MapView:
        world, party = self._world, self._world.party
        hexes = {
            place.spot.label: _hex(place, is_gm=self._is_gm)
            for place in world.hexes.values()
            if place.map == map_id
        }
        ways = world.maps[map_id].ways if self._is_gm else dict(_known_ways(world.maps[map_id], hexes))
        is_here = map_id == self.party_map
        position = world.hexes[party.position or ""].spot.label if is_here else None
        trail = tuple(world.hexes[key].spot for key in party.trail if is_here and key in world.hexes)
        tiles = tuple(tile.view for tile in self._tiles_of(map_id).values())
        picture = world.maps[map_id].picture if self._is_gm else None
        return MapView(map_id, name, hexes, ways, position, trail, self._cards_to_secure, tiles, picture)


@cache_per_campaign(2)
def _latest(_campaign: str) -> dict[bool, SeatMaps]:
    return {}


def seat_maps(state: State, *, is_gm: bool) -> SeatMaps:
    """Cached until the maps change, because a large map is too slow to rebuild on each tap."""
    latest = _latest(state.campaign.id)
    maps = latest.get(is_gm)
    if maps is None or not maps.still_shows(state.world):
        maps = latest[is_gm] = SeatMaps(state, is_gm=is_gm)
    return maps


def _hex(place: Hex, *, is_gm: bool) -> HexView:
    if is_gm or place.sight is Visibility.VISITED:
        written = place.landmark, place.name, place.notes, place.cards, tuple(place.history.values())
        return HexView(place.spot, place.sight, place.terrain, *written, place.secret if is_gm else "")
    return HexView(place.spot, place.sight, place.terrain if place.sight is Visibility.SEEN else "")


def _known_ways(game_map: Map, hexes: Mapping[str, HexView]) -> Iterator[tuple[str, MapPath]]:
    """The parts of rivers and roads in known hexes, with their exits. Only visited parts are named."""
    sights = {place.spot: place.sight for place in hexes.values() if place.sight is not Visibility.UNKNOWN}
    stretches = []
    for way in game_map.ways.values():
        course = way.course
        for is_known, run in groupby(enumerate(course), lambda step: step[1] in sights):
            steps, spots = zip(*run, strict=True)
            if is_known and len(course) > 1:
                name = way.name if any(sights[spot] is Visibility.VISITED for spot in spots) else ""
                waypoints = course[max(0, steps[0] - 1) : steps[-1] + 2]
                stretches.append(way.but(name=name, waypoints=waypoints))
    return ((str(n), stretch) for n, stretch in enumerate(stretches))
