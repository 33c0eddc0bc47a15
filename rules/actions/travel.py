"""Moving on the map, and passing time."""

from pydantic import Field

from rules.actions.drawing import draw
from rules.actions.meals import eat_rations
from rules.hexes import Hex, Sight, landmark_name
from rules.phrase import Text, say
from rules.play.action import Action, Right
from rules.play.table import AnyTable
from rules.random_tables import ENCOUNTERS
from rules.refusal import Refusal

TRAIL = 40
LONGEST_JOURNEY = 40
"""In moves."""


def place_name(place: Hex) -> Text:
    return say("travel.named", hex=place.spot.label, name=place.name) if place.name else place.spot.label


def _hex(table: AnyTable, key: str) -> Hex:
    if key not in table.world.hexes:
        raise Refusal("off_the_map", "That hex is off the map.")
    return table.world.hexes[key]


def arrive(table: AnyTable, place: Hex) -> None:
    table.change_party(position=place.key)
    around = [table.world.hexes.get(spot.key(place.map)) for spot in place.spot.neighbours]
    in_view = [
        near for near in around if near and near.sight is Sight.UNKNOWN and table.settings.see_neighbours
    ]
    table.put_hexes([place.but(sight=Sight.VISITED), *(near.but(sight=Sight.SEEN) for near in in_view)])


def _move(table: AnyTable, to: str) -> bool:
    """Whether something has come of it."""
    table.refuse_in_a_fight()
    here, there = _hex(table, table.party.position or ""), _hex(table, to)
    left = there.key != here.key
    if left and (there.map != here.map or there.spot not in here.spot.neighbours):
        raise Refusal("too_far", "The party moves one hex at a time.")
    if table.party.moves >= table.settings.moves_a_day:
        raise Refusal("day_is_over", "The day's moves are spent: it is time to make camp.")
    arrive(table, there)
    trail = (*table.party.trail, here.key)[-TRAIL:] if left else table.party.trail
    table.change_party(moves=table.party.moves + 1, trail=trail)
    table.tell(say("travel.moved" if left else "travel.explored", place=place_name(there)))
    found = bool(there.landmark) and there.sight is not Sight.VISITED
    if found:
        table.tell(say("travel.found", landmark=landmark_name(there.landmark)))
    table.game.on_move(table, left=left)
    met = table.party.peril > 0 and table.lot(6) <= table.party.peril
    if met:
        _note_encounter(table, table.world.hexes[to])
    return found or met or bool(table.follow_ups)


def _note_encounter(table: AnyTable, place: Hex) -> None:
    line = say("travel.on_day", day=table.party.day, what=say("travel.an_encounter"))
    table.put_hexes([place.but(history=place.history | {table.new_id(): line})])
    table.tell(say("travel.encounter"))
    draw(table, ENCOUNTERS, secret=True)


def refuse_to_leave_the_dying(table: AnyTable) -> None:
    for hero in table.game.dying(table):
        raise Refusal("still_dying", "{who} is dying: settle that first.", who=table.who(hero))


def _go_on(table: AnyTable, rest: Action) -> None:
    if dying := table.game.dying(table):
        table.tell(say("travel.halted", who=table.who(dying[0])))
    else:
        table.then(rest)


def _night(table: AnyTable) -> None:
    table.refuse_in_a_fight()
    refuse_to_leave_the_dying(table)
    table.tell(say("travel.night", day=table.party.day))
    table.change_party(day=table.party.day + 1, moves=0)
    if table.party.rations is not None:
        eat_rations(table, table.party.rations)
    table.game.on_night(table)


class PartyTime(Action):
    """It spends the party's day, so no second one may start while one is paused."""

    right = Right.PARTY


class Departure(PartyTime):
    as_of: tuple[int, int] | None = None
    """The day and the moves made that its author saw, so that two people tapping at once make one move."""

    def is_outdated(self, table: AnyTable) -> bool:
        return self.as_of not in (None, (table.party.day, table.party.moves))


class Move(Departure):
    """To a neighbouring hex, or within the party's own."""

    tag = "move"

    to: str

    def run(self, table: AnyTable) -> None:
        if not self.is_outdated(table):
            _move(table, self.to)


class Journey(Departure):
    """Move after move, with the nights between, until something happens. Each is a follow-up of the last."""

    tag = "journey"
    waits = True

    steps: tuple[str, ...] = Field(min_length=1, max_length=LONGEST_JOURNEY)

    def run(self, table: AnyTable) -> None:
        if self.is_outdated(table):
            return
        if table.party.moves >= table.settings.moves_a_day:
            _night(table)
            _go_on(table, Journey(steps=self.steps))
        elif not _move(table, self.steps[0]) and self.steps[1:]:
            table.then(Journey(steps=self.steps[1:]))


class PlaceParty(Action):
    tag = "place_party"

    at: str

    def run(self, table: AnyTable) -> None:
        arrive(table, place := _hex(table, self.at))
        table.change_party(trail=())
        table.tell(say("travel.placed", place=place_name(place)))


class PassDays(PartyTime):
    """One night. Each further day is a follow-up, so that a decision pauses the rest."""

    tag = "pass_days"
    waits = True

    days: int = Field(1, ge=1, le=60)
    as_of: int | None = None
    """The day that its author saw."""

    def run(self, table: AnyTable) -> None:
        if self.as_of not in (None, table.party.day):
            return
        _night(table)
        if self.days > 1:
            _go_on(table, PassDays(days=self.days - 1))


class EndScene(Action):
    tag = "end_scene"

    def run(self, table: AnyTable) -> None:
        table.refuse_in_a_fight()
        table.tell(say("travel.scene"))
        table.game.on_scene_end(table)
