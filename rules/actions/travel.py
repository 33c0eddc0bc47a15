"""Moving on the map, and passing time."""

from pydantic import Field

from rules.actions.cards import as_card, prompt_gm
from rules.actions.meals import eat_rations
from rules.core.phrase import Phrase, Text, msg
from rules.core.refusal import Refusal
from rules.engine.action import Action, Permission
from rules.engine.context import AnyContext
from rules.random_tables.drawing import drawn
from rules.random_tables.table import ENCOUNTERS
from rules.world.hexes import Hex, Visibility, landmark_name, terrain_name

TRAIL_LENGTH = 40
LONGEST_JOURNEY = 40
"""In moves."""


def place_name(place: Hex) -> Text:
    """It tells no more than the players know of the hex."""
    is_visited = place.sight is Visibility.VISITED
    if is_visited and place.name:
        return msg("travel.named", hex=place.spot.label, name=place.name)
    terrain = terrain_name("" if place.sight is Visibility.UNKNOWN else place.terrain)
    ground = landmark_name(place.landmark) if is_visited and place.landmark else terrain
    return msg("travel.unnamed", hex=place.spot.label, ground=ground)


def remember(ctx: AnyContext, key: str | None, what: Phrase) -> None:
    """Adds a dated line to a hex's history, which the players read too."""
    if place := ctx.world.hexes.get(key or ""):
        line = msg("travel.on_day", day=ctx.party.day, what=what)
        ctx.put_hexes([place.but(history=place.history | {ctx.new_id(): line})])


def _hex(ctx: AnyContext, key: str) -> Hex:
    if key not in ctx.world.hexes:
        raise Refusal("off_the_map", "That hex is off the map.")
    return ctx.world.hexes[key]


def arrive(ctx: AnyContext, place: Hex) -> None:
    ctx.change_party(position=place.key)
    around = [ctx.world.hexes.get(spot.key(place.map)) for spot in place.spot.neighbours]
    in_view = [
        near for near in around if near and near.sight is Visibility.UNKNOWN and ctx.settings.see_neighbours
    ]
    ctx.put_hexes(
        [place.but(sight=Visibility.VISITED), *(near.but(sight=Visibility.SEEN) for near in in_view)]
    )


def _move(ctx: AnyContext, to: str) -> bool:
    """Make one move. Return whether something happened that should interrupt a journey."""
    ctx.require_no_fight()
    here, there = _hex(ctx, ctx.party.position or ""), _hex(ctx, to)
    left = there.key != here.key
    if left and (there.map != here.map or there.spot not in here.spot.neighbours):
        raise Refusal("too_far", "The party moves one hex at a time.")
    if ctx.party.moves >= ctx.settings.moves_a_day:
        raise Refusal("day_is_over", "The day's moves are spent: it is time to make camp.")
    arrive(ctx, there)
    trail = (*ctx.party.trail, here.key)[-TRAIL_LENGTH:] if left else ctx.party.trail
    ctx.change_party(moves=ctx.party.moves + 1, trail=trail)
    ctx.log(msg("travel.moved" if left else "travel.explored", place=place_name(_hex(ctx, to))))
    found = bool(there.landmark) and there.sight is not Visibility.VISITED
    if found:
        ctx.log(msg("travel.found", landmark=landmark_name(there.landmark)))
    ctx.game.on_move(ctx, left=left)
    met = ctx.party.peril > 0 and ctx.draw_number(6) <= ctx.party.peril
    if met:
        _note_encounter(ctx, ctx.world.hexes[to])
    return found or met or bool(ctx.follow_ups)


def _note_encounter(ctx: AnyContext, place: Hex) -> None:
    remember(ctx, place.key, msg("travel.an_encounter"))
    told, title = msg("travel.encounter"), msg("patrol.encounter")
    ctx.log(as_card(told, suit="encounter", title=title, hex_key=place.key, place=place_name(place)))
    if table := ctx.world.random_tables.get(ENCOUNTERS):
        prompt_gm(ctx, [drawn(table, ctx.world.random_tables, ctx.draw_number)], (ENCOUNTERS,))


def refuse_to_leave_the_dying(ctx: AnyContext) -> None:
    for hero in ctx.game.dying(ctx):
        raise Refusal("still_dying", "{who} is dying: settle that first.", who=ctx.who(hero))


def _continue_unless_dying(ctx: AnyContext, rest: Action) -> None:
    if dying := ctx.game.dying(ctx):
        ctx.log(msg("travel.halted", who=ctx.who(dying[0])))
    else:
        ctx.follow_up(rest)


def _pass_night(ctx: AnyContext) -> None:
    ctx.require_no_fight()
    refuse_to_leave_the_dying(ctx)
    ctx.log(msg("travel.night", day=ctx.party.day))
    ctx.change_party(day=ctx.party.day + 1, moves=0)
    if ctx.party.rations is not None:
        eat_rations(ctx, ctx.party.rations)
    ctx.game.on_night(ctx)


class PartyTime(Action):
    """An action that uses the party's time. Only one may be pending at once."""

    right = Permission.PARTY


class Departure(PartyTime):
    as_of: tuple[int, int] | None = None
    """The day and move count that the author saw, so that two people tapping at once make one move."""

    def is_outdated(self, ctx: AnyContext) -> bool:
        return self.as_of not in (None, (ctx.party.day, ctx.party.moves))


class Move(Departure):
    """Move to an adjacent hex, or explore the current one."""

    tag = "move"

    to: str

    def as_proposal(self, ctx: AnyContext) -> Phrase | None:
        if self.is_outdated(ctx):
            return None
        if self.to == ctx.party.position:
            return msg("proposal.explore")
        return msg("proposal.move", place=place_name(_hex(ctx, self.to)))

    def run(self, ctx: AnyContext) -> None:
        if not self.is_outdated(ctx):
            _move(ctx, self.to)


class Journey(Departure):
    """Follow a route, camping as needed, until something happens. Each step is a follow-up of the last."""

    tag = "journey"
    waits = True

    steps: tuple[str, ...] = Field(min_length=1, max_length=LONGEST_JOURNEY)

    def as_proposal(self, ctx: AnyContext) -> Phrase | None:
        if self.is_outdated(ctx):
            return None
        goal, count = place_name(_hex(ctx, self.steps[-1])), len(self.steps)
        return msg("proposal.journey" if count > 1 else "proposal.move", place=goal, count=count)

    def run(self, ctx: AnyContext) -> None:
        if self.is_outdated(ctx):
            return
        if ctx.party.moves >= ctx.settings.moves_a_day:
            _pass_night(ctx)
            _continue_unless_dying(ctx, Journey(steps=self.steps))
        elif not _move(ctx, self.steps[0]) and self.steps[1:]:
            ctx.follow_up(Journey(steps=self.steps[1:]))


class PlaceParty(Action):
    tag = "place_party"

    at: str

    def run(self, ctx: AnyContext) -> None:
        arrive(ctx, _hex(ctx, self.at))
        ctx.change_party(trail=())
        ctx.log(msg("travel.placed", place=place_name(_hex(ctx, self.at))))


class PassDays(PartyTime):
    """Pass one night. Each further night is a follow-up, so that a question pauses the rest."""

    tag = "pass_days"
    waits = True

    days: int = Field(1, ge=1, le=60)
    as_of: int | None = None
    """The day that the author saw, so that two people tapping at once pass one night."""

    def is_outdated(self, ctx: AnyContext) -> bool:
        return self.as_of not in (None, ctx.party.day)

    def as_proposal(self, ctx: AnyContext) -> Phrase | None:
        return None if self.is_outdated(ctx) else msg("proposal.rest", count=self.days)

    def run(self, ctx: AnyContext) -> None:
        if self.is_outdated(ctx):
            return
        _pass_night(ctx)
        if self.days > 1:
            _continue_unless_dying(ctx, PassDays(days=self.days - 1))


class EndScene(Action):
    tag = "end_scene"

    def run(self, ctx: AnyContext) -> None:
        ctx.require_no_fight()
        ctx.log(msg("travel.scene"))
        ctx.game.on_scene_end(ctx)
