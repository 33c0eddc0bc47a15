"""The GM's map editing. Messages about what players cannot see yet are secret."""

from collections.abc import Iterable

from pydantic import Field

from rules.actions.travel import arrive
from rules.core.model import without
from rules.core.phrase import Text, msg
from rules.core.refusal import Refusal, gone
from rules.core.typed_text import Line
from rules.engine.action import Action
from rules.engine.context import AnyContext
from rules.world.hexes import (
    FIRST_MAP,
    MOST_HEXES,
    MOST_MAPS,
    Hex,
    HexCoord,
    Map,
    MapPath,
    MapPicture,
    Visibility,
    map_too_large,
)
from rules.world.regions import Region, rectangle, region
from rules.world.world import World


def map_name(name: str) -> Text:
    return name or msg("map.unnamed")


def map_of(ctx: AnyContext, id_: str) -> Map:
    if id_ not in ctx.world.maps:
        raise gone()
    return ctx.world.maps[id_]


def check_number_of_maps(world: World) -> None:
    if len(world.maps) > MOST_MAPS:
        raise Refusal("too_many_maps", "A campaign has at most {limit} maps.", limit=MOST_MAPS)


def put_map(ctx: AnyContext, id_: str, hex_map: Map, hexes: Iterable[Hex] = ()) -> None:
    """Adds or replaces a map's own record, and some of its hexes."""
    ctx.world = ctx.world._replace(maps={**ctx.world.maps, id_: hex_map})
    ctx.put_hexes(hexes)
    check_number_of_maps(ctx.world)
    if len(_keys(ctx, id_)) > MOST_HEXES:
        raise map_too_large()


def _keys(ctx: AnyContext, map_id: str) -> list[str]:
    return [key for key, hex_ in ctx.world.hexes.items() if hex_.map == map_id]


def _erase(ctx: AnyContext, keys: Iterable[str]) -> None:
    erased = set(keys)
    hexes = {key: hex_ for key, hex_ in ctx.world.hexes.items() if key not in erased}
    ctx.world = ctx.world._replace(hexes=hexes)


def _require_party_on_map(ctx: AnyContext) -> None:
    if ctx.party.position not in ctx.world.hexes:
        raise Refusal("party_is_there", "The party is there. Place it somewhere else first.")


class DrawRegion(Action):
    """Generate a map. With no seed, it is all plains."""

    tag = "draw_region"

    seed: int | None = Field(ge=0, le=10**9)
    columns: int = Field(11, ge=3, le=100)
    rows: int = Field(9, ge=3, le=100)
    name: Line = ""
    replaces: str | None = FIRST_MAP
    brings_party: bool = True

    def _region(self) -> Region:
        if self.seed is None:
            return Region(dict.fromkeys(rectangle(self.columns, self.rows), "plains"), {}, [], {})
        return region(self.seed, self.columns, self.rows)

    def run(self, ctx: AnyContext) -> None:
        id_ = ctx.new_id() if self.replaces is None else self.replaces
        terrains, landmarks, ways, names = self._region()
        middle = HexCoord((self.columns + 1) // 2, (self.rows + 1) // 2)
        hexes = (
            Hex(
                map=id_,
                col=spot.col,
                row=spot.row,
                terrain=terrain,
                landmark=landmarks.get(spot, ""),
                name=names.get(spot, ""),
            )
            for spot, terrain in (terrains | {middle: "plains"}).items()
        )
        _erase(ctx, _keys(ctx, id_))
        put_map(ctx, id_, Map(name=self.name, ways={ctx.new_id(): way for way in ways}), hexes)
        if self.brings_party:
            ctx.change_party(trail=())
            arrive(ctx, ctx.world.hexes[middle.key(id_)])
            ctx.log(msg("travel.new_region"))
        else:
            ctx.log(msg("map.drawn", map=map_name(self.name)), secret=True)
        _require_party_on_map(ctx)


class DeleteMap(Action):
    tag = "delete_map"

    map: str

    def run(self, ctx: AnyContext) -> None:
        ctx.log(msg("map.deleted", map=map_name(map_of(ctx, self.map).name)), secret=True)
        _erase(ctx, _keys(ctx, self.map))
        ctx.world = ctx.world._replace(maps=without(ctx.world.maps, self.map))
        _require_party_on_map(ctx)


class SetMapPicture(Action):
    """Lay a picture under a map, fit it again, or take it away."""

    tag = "set_map_picture"
    minor = True

    map: str
    picture: MapPicture | None

    def run(self, ctx: AnyContext) -> None:
        hex_map = map_of(ctx, self.map)
        put_map(ctx, self.map, hex_map.but(picture=self.picture))
        change = "removed" if self.picture is None else "fitted" if self.picture.marks else "added"
        ctx.log(msg(f"map_picture.{change}", map=map_name(hex_map.name)), secret=True)


class AddHexes(Action):
    """Extend a map with unknown plains. The hexes that it has are left as they are."""

    tag = "add_hexes"
    minor = True

    map: str
    spots: tuple[HexCoord, ...] = Field(min_length=1)

    def run(self, ctx: AnyContext) -> None:
        new = [spot for spot in dict.fromkeys(self.spots) if spot.key(self.map) not in ctx.world.hexes]
        hexes = (Hex(map=self.map, col=col, row=row, terrain="plains") for col, row in new)
        put_map(ctx, self.map, map_of(ctx, self.map), hexes)
        ctx.log(msg("map_picture.extended", count=len(new)), secret=True)


class BrushStroke(Action):
    """An edit to the hexes that one drag has crossed."""

    minor = True

    map: str
    spots: tuple[HexCoord, ...] = Field(min_length=1, max_length=1000)


class Paint(BrushStroke):
    """Painting terrain outside the map adds hexes to it."""

    tag = "paint"

    terrain: Line | None = None
    landmark: Line | None = None
    sight: Visibility | None = None

    def run(self, ctx: AnyContext) -> None:
        paint = self.model_dump(include={"terrain", "landmark", "sight"}, exclude_none=True)
        hexes = []
        for spot in dict.fromkeys(self.spots):
            if hex_ := ctx.world.hexes.get(spot.key(self.map)):
                hexes.append(hex_.but(**paint))
            elif self.terrain:
                hexes.append(Hex(map=self.map, col=spot.col, row=spot.row, **paint))
        put_map(ctx, self.map, map_of(ctx, self.map), hexes)
        if hexes:
            ctx.log(msg("map.painted", count=len(hexes)), secret=True)


class EraseHexes(BrushStroke):
    tag = "erase_hexes"

    def run(self, ctx: AnyContext) -> None:
        if keys := {spot.key(self.map) for spot in self.spots} & ctx.world.hexes.keys():
            _erase(ctx, keys)
            _require_party_on_map(ctx)
            ctx.log(msg("map.erased", count=len(keys)), secret=True)


class DrawPath(Action):
    tag = "draw_way"
    minor = True

    map: str
    way: MapPath

    def run(self, ctx: AnyContext) -> None:
        hex_map = map_of(ctx, self.map)
        put_map(ctx, self.map, hex_map.but(ways=hex_map.ways | {ctx.new_id(): self.way}))
        ctx.log(msg("map.way_drawn", way=self.way.name or msg(f"way.{self.way.kind}")), secret=True)
