"""The GM's work on the maps. What the players cannot see yet is told to the GM alone."""

from collections.abc import Iterable

from pydantic import Field

from rules.actions.travel import arrive
from rules.hexes import FIRST_MAP, MOST_HEXES, MOST_MAPS, Hex, Map, Sight, Spot, Way, map_too_large
from rules.model import without
from rules.phrase import Text, say
from rules.play.action import Action
from rules.play.table import AnyTable
from rules.refusal import Refusal, gone
from rules.regions import Region, rectangle, region
from rules.typed import Line
from rules.world import World


def map_name(name: str) -> Text:
    return name or say("map.unnamed")


def map_of(table: AnyTable, id_: str) -> Map:
    if id_ not in table.world.maps:
        raise gone()
    return table.world.maps[id_]


def check_number_of_maps(world: World) -> None:
    if len(world.maps) > MOST_MAPS:
        raise Refusal("too_many_maps", "A campaign has at most {limit} maps.", limit=MOST_MAPS)


def put_map(table: AnyTable, id_: str, land: Map, hexes: Iterable[Hex] = ()) -> None:
    """Adds or replaces a map's own record, and some of its hexes."""
    table.world = table.world._replace(maps={**table.world.maps, id_: land})
    table.put_hexes(hexes)
    check_number_of_maps(table.world)
    if len(_keys(table, id_)) > MOST_HEXES:
        raise map_too_large()


def _keys(table: AnyTable, map_id: str) -> list[str]:
    return [key for key, place in table.world.hexes.items() if place.map == map_id]


def _erase(table: AnyTable, keys: Iterable[str]) -> None:
    erased = set(keys)
    hexes = {key: place for key, place in table.world.hexes.items() if key not in erased}
    table.world = table.world._replace(hexes=hexes)


def _spare_the_party(table: AnyTable) -> None:
    if table.party.position not in table.world.hexes:
        raise Refusal("party_is_there", "The party is there. Place it somewhere else first.")


class DrawRegion(Action):
    """With no seed, bare plains to paint on."""

    tag = "draw_region"

    seed: int | None = Field(ge=0, le=10**9)
    columns: int = Field(11, ge=3, le=100)
    rows: int = Field(9, ge=3, le=100)
    name: Line = ""
    replaces: str | None = FIRST_MAP
    brings_party: bool = True

    def _region(self) -> Region:
        if self.seed is None:
            return Region(dict.fromkeys(rectangle(self.columns, self.rows), "plains"), {}, [])
        return region(self.seed, self.columns, self.rows)

    def run(self, table: AnyTable) -> None:
        id_ = table.new_id() if self.replaces is None else self.replaces
        terrains, landmarks, ways = self._region()
        middle = Spot((self.columns + 1) // 2, (self.rows + 1) // 2)
        hexes = (
            Hex(map=id_, col=spot.col, row=spot.row, terrain=terrain, landmark=landmarks.get(spot, ""))
            for spot, terrain in (terrains | {middle: "plains"}).items()
        )
        _erase(table, _keys(table, id_))
        put_map(table, id_, Map(name=self.name, ways={table.new_id(): way for way in ways}), hexes)
        if self.brings_party:
            table.change_party(trail=())
            arrive(table, table.world.hexes[middle.key(id_)])
            table.tell(say("travel.new_region"))
        else:
            table.tell(say("map.drawn", map=map_name(self.name)), secret=True)
        _spare_the_party(table)


class DeleteMap(Action):
    tag = "delete_map"

    map: str

    def run(self, table: AnyTable) -> None:
        table.tell(say("map.deleted", map=map_name(map_of(table, self.map).name)), secret=True)
        _erase(table, _keys(table, self.map))
        table.world = table.world._replace(maps=without(table.world.maps, self.map))
        _spare_the_party(table)


class Stroke(Action):
    """The hexes that a finger has crossed."""

    minor = True

    map: str
    spots: tuple[Spot, ...] = Field(min_length=1, max_length=1000)


class Paint(Stroke):
    """Terrain, painted beyond the edge, makes the map grow."""

    tag = "paint"

    terrain: Line | None = None
    landmark: Line | None = None
    sight: Sight | None = None

    def run(self, table: AnyTable) -> None:
        paint = self.model_dump(include={"terrain", "landmark", "sight"}, exclude_none=True)
        hexes = []
        for spot in dict.fromkeys(self.spots):
            if place := table.world.hexes.get(spot.key(self.map)):
                hexes.append(place.but(**paint))
            elif self.terrain:
                hexes.append(Hex(map=self.map, col=spot.col, row=spot.row, **paint))
        put_map(table, self.map, map_of(table, self.map), hexes)
        if hexes:
            table.tell(say("map.painted", count=len(hexes)), secret=True)


class EraseHexes(Stroke):
    tag = "erase_hexes"

    def run(self, table: AnyTable) -> None:
        if keys := {spot.key(self.map) for spot in self.spots} & table.world.hexes.keys():
            _erase(table, keys)
            _spare_the_party(table)
            table.tell(say("map.erased", count=len(keys)), secret=True)


class DrawWay(Action):
    tag = "draw_way"
    minor = True

    map: str
    way: Way

    def run(self, table: AnyTable) -> None:
        land = map_of(table, self.map)
        put_map(table, self.map, land.but(ways=land.ways | {table.new_id(): self.way}))
        table.tell(say("map.way_drawn", way=self.way.name or say(f"way.{self.way.kind}")), secret=True)
