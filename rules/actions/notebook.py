"""Taking a notebook, or a map made elsewhere, into one of the campaign's maps."""

from collections.abc import Set
from typing import Any

from pydantic import Field

from rules.actions.maps import map_name, map_of, put_map
from rules.hexes import MOST_HEXES, Hex, Map, Sight, Spot, Way
from rules.model import Frozen
from rules.phrase import say
from rules.play.action import Action
from rules.play.table import AnyTable
from rules.typed import Line, Note

USUAL_TERRAIN = "plains"
ERASABLE = "landmark", "name", "cards", "notes", "secret"


class Jotting(Frozen):
    """What a file says of one hex. `None` is what it does not say."""

    spot: Spot
    terrain: Line | None = None
    landmark: Line | None = None
    name: Line | None = None
    cards: int | None = None
    notes: Note | None = None
    secret: Note | None = None
    sight: Sight | None = None

    def fields(self, erasing: Set[str] = frozenset()) -> dict[str, Any]:
        """What it sets in a hex, given the fields that its silence erases."""
        erased = {name: Hex.model_fields[name].default for name in ERASABLE if name in erasing}
        return erased | self.model_dump(exclude={"spot"}, exclude_none=True)


class ImportHexes(Action):
    """It adds and changes hexes, and removes none."""

    tag = "import_hexes"

    into: str | None
    """With none, a new map."""
    name: Line = ""
    """That of a new map."""
    jottings: tuple[Jotting, ...] = Field(max_length=MOST_HEXES)
    ways: tuple[Way, ...] = ()
    sight: Sight = Sight.UNKNOWN
    """The least that the party knows of a hex whose jotting does not say."""
    erasing: frozenset[str] = frozenset()

    def run(self, table: AnyTable) -> None:
        id_ = table.new_id() if self.into is None else self.into
        land = Map(name=self.name) if self.into is None else map_of(table, id_)
        drawn = set(land.ways.values())
        ways = {table.new_id(): way for way in dict.fromkeys(self.ways) if way not in drawn}
        hexes = [self._hex(table, id_, jotting) for jotting in self.jottings]
        put_map(table, id_, land.but(ways=land.ways | ways), hexes)
        table.tell(say("imports.hexes_done", count=len(hexes), map=map_name(land.name)), secret=True)

    def _hex(self, table: AnyTable, map_id: str, jotting: Jotting) -> Hex:
        spot = jotting.spot
        place = table.world.hexes.get(spot.key(map_id)) or Hex(
            map=map_id, col=spot.col, row=spot.row, terrain=USUAL_TERRAIN
        )
        sight = jotting.sight or max(place.sight, self.sight, key=list(Sight).index)
        known = {"sight": Sight.VISITED if place.key == table.party.position else sight}
        return place.but(**jotting.fields(self.erasing) | known)
