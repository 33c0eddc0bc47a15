"""Commands on a fight's sketch. None writes in the journal, and each changes one thing, so none conflict."""

from typing import Any

from rules.core.model import without
from rules.core.refusal import Refusal, gone
from rules.core.typed_text import ProperName
from tablee.campaign.commands.unit_of_work import Command, OpenToAll, UnitOfWork, existing, plays
from tablee.campaign.views.sketch import sketch_view, token_places
from tablee.records.campaign import Seat
from tablee.records.ids import new_id
from tablee.records.sketch import MOST_ZONES, Area, Ping, Point, Sketch, Zone
from tablee.records.state import SINGLETON_ID, RecordKind, State


def _put(uow: UnitOfWork, sketch: Sketch | None) -> None:
    uow.put(RecordKind.SKETCHES, SINGLETON_ID, sketch)


def _sketch(uow: UnitOfWork) -> Sketch:
    """A player is told the same of a sketch in preparation as of none."""
    sketch = uow.state.sketches.get(SINGLETON_ID)
    if sketch is None or sketch_view(sketch, uow.state.world, is_gm=uow.seat.is_gm) is None:
        raise gone()
    return sketch


def _change(uow: UnitOfWork, **fields: Any) -> None:
    _put(uow, _sketch(uow).but(**fields))


def follow_fight(uow: UnitOfWork, before: State) -> None:
    """After each command. A sketch ends with its fight, and comes back if that end is undone."""
    sketch = uow.state.sketches.get(SINGLETON_ID)
    if sketch is None or bool(before.fights) == bool(uow.state.fights):
        return
    if uow.undone:
        _put(uow, sketch.but(is_over=False))
    elif before.fights:
        _put(uow, sketch.but(is_over=True, ping=None))
    elif sketch.is_over:
        _put(uow, None)


class OpenSketch(Command):
    """Starts a sketch, or changes the ground under the present one."""

    picture: str | None = None

    def run(self, uow: UnitOfWork) -> None:
        sketch = uow.state.sketches.get(SINGLETON_ID)
        _put(uow, (Sketch() if sketch is None or sketch.is_over else sketch).but(picture=self.picture))


class RemoveSketch(Command):
    def run(self, uow: UnitOfWork) -> None:
        _put(uow, None)


class MoveToken(Command):
    character: str
    to: Point

    def allowed(self, seat: Seat, state: State) -> bool:
        return plays(seat, state, self.character)

    def run(self, uow: UnitOfWork) -> None:
        # Store every place, or a token that was only lined up would slide into the one just left.
        places = token_places(_sketch(uow), uow.state.world)
        existing(places, self.character)
        _change(uow, tokens=places | {self.character: self.to})


class PointAt(OpenToAll):
    at: Point

    def run(self, uow: UnitOfWork) -> None:
        _change(uow, ping=Ping(id=uow.command_id, at=self.at, by=uow.seat.name))


class AddZone(Command):
    name: ProperName

    def run(self, uow: UnitOfWork) -> None:
        zones = _sketch(uow).zones
        if len(zones) >= MOST_ZONES:
            raise Refusal("too_many_zones", "A sketch has at most {limit} zones.", limit=MOST_ZONES)
        corners = [(x, y) for y in (0.38, 0.04, 0.72) for x in (0.02, 0.76, 0.265, 0.515)]
        taken = {(zone.area.x, zone.area.y) for zone in zones.values()}
        x, y = next(corner for corner in corners if corner not in taken)
        zone = Zone(name=self.name, area=Area(x=x, y=y, width=0.22, height=0.24))
        _change(uow, zones=zones | {new_id(): zone})


class MoveZone(Command):
    zone: str
    to: Area

    def run(self, uow: UnitOfWork) -> None:
        zones = _sketch(uow).zones
        _change(uow, zones=zones | {self.zone: existing(zones, self.zone).but(area=self.to)})


class RemoveZone(Command):
    zone: str

    def run(self, uow: UnitOfWork) -> None:
        _change(uow, zones=without(_sketch(uow).zones, self.zone))
