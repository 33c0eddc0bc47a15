"""Moving on the map, and passing time."""

from pydantic import Field

from rules.hexes import Hex, Sight
from rules.phrase import Text, say
from rules.play.action import Action, Right
from rules.play.table import AnyTable
from rules.refusal import Refusal


def place_name(place: Hex) -> Text:
    return say("travel.named", hex=place.spot.label, name=place.name) if place.name else place.spot.label


def _hex(table: AnyTable, label: str) -> Hex:
    if label not in table.world.hexes:
        raise Refusal("off_the_map", "That hex is off the map.")
    return table.world.hexes[label]


def arrive(table: AnyTable, place: Hex) -> None:
    table.change_party(position=place.key)
    around = [table.world.hexes.get(spot.key(place.map)) for spot in place.spot.neighbours]
    in_view = [
        near for near in around if near and near.sight is Sight.UNKNOWN and table.settings.see_neighbours
    ]
    table.put_hexes([place.but(sight=Sight.VISITED), *(near.but(sight=Sight.SEEN) for near in in_view)])


def _refuse_in_a_fight(table: AnyTable) -> None:
    if table.world.fight:
        raise Refusal("fight_under_way", "A fight is under way.")


class Move(Action):
    """To a neighbouring hex, or within the party's own."""

    tag = "move"
    right = Right.PARTY

    to: str
    as_of: tuple[int, int] | None = None
    """The day and the moves made that its author saw, so that two people tapping at once make one move."""

    def run(self, table: AnyTable) -> None:
        if self.as_of not in (None, (table.party.day, table.party.moves)):
            return
        _refuse_in_a_fight(table)
        here, there = _hex(table, table.party.position or ""), _hex(table, self.to)
        left = there.spot != here.spot
        if left and there.spot not in here.spot.neighbours:
            raise Refusal("too_far", "The party moves one hex at a time.")
        if table.party.moves >= table.settings.moves_a_day:
            raise Refusal("day_is_over", "The day's moves are spent: it is time to make camp.")
        arrive(table, there)
        table.change_party(moves=table.party.moves + 1)
        table.tell(say("travel.moved" if left else "travel.explored", place=place_name(there)))
        table.game.on_move(table, left=left)


class PlaceParty(Action):
    tag = "place_party"

    at: str

    def run(self, table: AnyTable) -> None:
        arrive(table, place := _hex(table, self.at))
        table.tell(say("travel.placed", place=place_name(place)))


class PassDays(Action):
    """One night. Each further day is a follow-up, so that a decision pauses the rest."""

    tag = "pass_days"
    waits = True
    right = Right.PARTY

    days: int = Field(1, ge=1, le=60)
    as_of: int | None = None
    """The day that its author saw."""

    def run(self, table: AnyTable) -> None:
        if self.as_of not in (None, table.party.day):
            return
        _refuse_in_a_fight(table)
        table.tell(say("travel.night", day=table.party.day))
        table.change_party(day=table.party.day + 1, moves=0)
        table.game.on_night(table)
        if self.days > 1:
            table.then(PassDays(days=self.days - 1))


class EndScene(Action):
    tag = "end_scene"

    def run(self, table: AnyTable) -> None:
        table.tell(say("travel.scene"))
        table.game.on_scene_end(table)
