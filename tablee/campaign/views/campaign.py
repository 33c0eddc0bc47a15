"""A campaign, as one seat may see it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from rules.actions.fight import EndFight
from rules.actions.group_attacks import EndGroupTurn, EndTurnAfterRoll, acting_group
from rules.actions.turn_allowance import shown_turn
from rules.actions.turns import Delay, EndTurn
from rules.core.phrase import Phrase, Text, msg
from rules.engine.game import AnyGame
from rules.games.content import campaign_content
from rules.random_tables.table import RandomTable
from rules.world.character import Character, Gauge, Role, Status, Template
from rules.world.world import Party, Settings, World
from tablee.campaign.views.handouts import open_handouts
from tablee.campaign.views.journal import EntryView, entry_views
from tablee.campaign.views.journal_reader import MILESTONES
from tablee.campaign.views.notes import note_views
from tablee.campaign.views.proposals import ProposalView, proposal_views
from tablee.campaign.views.questions import QuestionView, awaited, question_views
from tablee.campaign.views.sketch import SketchView, sketch_view
from tablee.records.campaign import Encounter, Handout, Seat, Shortcut
from tablee.records.game_draft import GameDraft
from tablee.records.journal import Entry
from tablee.records.notes import CampaignNote
from tablee.records.state import SINGLETON_ID, State

LATEST = 16

H = TypeVar("H", bound=Settings)


@dataclass(frozen=True)
class CharacterView:
    """`character` is set for heroes, and for every character if the reader is a GM."""

    id: str
    name: str
    portrait: str
    role: Role
    status: Status
    player: str | None
    is_mine: bool
    may_play: bool
    hidden: bool
    gauges: tuple[Gauge, ...]
    """Empty when the reader may see only `shape`, the health in words."""
    shape: Phrase
    is_down: bool
    can_act: bool
    tags: tuple[Text, ...]
    character: Character | None

    @property
    def full(self) -> Character:
        assert self.character is not None
        return self.character

    def is_ally_of(self, other: "CharacterView") -> bool:
        return (self.role is Role.FOE) == (other.role is Role.FOE)


@dataclass(frozen=True)
class FightView:
    round: int
    has_begun: bool
    active: CharacterView | None
    order: tuple[tuple[CharacterView, int], ...]
    """Each combatant, with their initiative."""
    last_turn: str | None
    """The entry that the GM undoes to go back one turn."""
    group: tuple[str, ...]
    """The foes who can attack together now. Empty for a player."""
    is_passing: bool
    """The turn will pass once the waiting questions are answered. False for a player."""


@dataclass(frozen=True)
class SeatView:
    id: str
    name: str
    is_gm: bool
    is_display: bool
    removed: bool
    has_link: bool
    """This and `has_recovery` are False unless the reader is a GM or the seat itself."""
    has_recovery: bool


@dataclass(frozen=True)
class CampaignView:
    version: int
    campaign_id: str
    name: str
    game: AnyGame
    settings: Settings
    demo: bool
    me: SeatView
    shortcuts: Mapping[str, Shortcut]
    seats: tuple[SeatView, ...]
    """The people at the table."""
    removed_seats: tuple[SeatView, ...]
    has_display: bool
    party: Party
    characters: Mapping[str, CharacterView]
    ready_made: Mapping[str, Template]
    fight: FightView | None
    sketch: SketchView | None
    is_after_fight: bool
    """A fight has just ended, and the party has not moved on."""
    questions: tuple[QuestionView, ...]
    awaited: tuple[Text, ...]
    proposals: tuple[ProposalView, ...]
    latest: tuple[EntryView, ...]
    invitation: str | None
    bestiary: Mapping[str, Template]
    encounters: Mapping[str, Encounter]
    notes: Mapping[str, CampaignNote]
    handouts: Mapping[str, Handout]
    """By seat. A player gets only their own."""
    random_tables: Mapping[str, RandomTable]
    game_draft: GameDraft | None

    @property
    def is_gm(self) -> bool:
        return self.me.is_gm

    @property
    def is_display(self) -> bool:
        return self.me.is_display

    @property
    def heroes(self) -> list[CharacterView]:
        """The active heroes."""
        return [
            one for one in self.characters.values() if one.role is Role.HERO and one.status is Status.ACTIVE
        ]

    def others(self, character: CharacterView) -> list[CharacterView]:
        """Everyone else who is in play."""
        return [
            one for one in self.characters.values() if one.id != character.id and one.status is Status.ACTIVE
        ]

    @property
    def playable(self) -> list[CharacterView]:
        return [one for one in self.characters.values() if one.may_play and one.status is Status.ACTIVE]

    @property
    def draft(self) -> CharacterView | None:
        return next((one for one in self.characters.values() if one.status is Status.DRAFT), None)

    @property
    def world(self) -> World:
        """A `World` of the party and its heroes alone, to pass to rule functions."""
        return World(self.settings, self.party, {hero.id: hero.full for hero in self.heroes}, {})

    def rules(self, kind: type[H]) -> H:
        assert isinstance(self.settings, kind)
        return self.settings


def view_of(state: State, seat: Seat, recent: Sequence[Entry] = (), version: int = 0) -> CampaignView:
    campaign, party = state.campaign, state.world.party
    if (characters := state.character_views.get(seat.id)) is None:
        characters = state.character_views[seat.id] = {one.id: one for one in _character_views(state, seat)}
    if (notes := state.note_views.get(seat.id)) is None:
        notes = state.note_views[seat.id] = note_views(state, seat)
    taken = {character.origin for character in state.characters.values()}
    notable = (entry for entry in recent if not entry.minor and not entry.undone)
    milestones = (entry.command for entry in recent if entry.command in MILESTONES and not entry.undone)
    managed = list(state.seats.values()) if seat.is_gm else []
    return CampaignView(
        version=version,
        campaign_id=campaign.id,
        name=campaign.name,
        game=state.game,
        settings=campaign.settings if seat.is_gm else campaign.settings.public(),
        demo=campaign.demo,
        me=_seat_view(seat, seat),
        shortcuts=seat.shortcuts,
        seats=tuple(_seat_view(one, seat) for one in state.seats.values() if one.is_person),
        removed_seats=tuple(_seat_view(one, seat) for one in managed if one.removed and not one.is_display),
        has_display=any(one.is_display and not one.removed for one in managed),
        party=party if seat.is_gm else party.but(stores=party.stores.public()),
        characters=characters,
        ready_made={
            key: hero
            for key, hero in campaign_content(campaign.system, campaign.settings).heroes.items()
            if key not in taken
        },
        fight=_fight(state, seat, recent, characters),
        sketch=sketch_view(state.sketches.get(SINGLETON_ID), state.world, is_gm=seat.is_gm),
        is_after_fight=next(milestones, None) == EndFight.tag,
        questions=tuple(question_views(seat, state, recent)),
        awaited=tuple(awaited(seat, state)),
        proposals=proposal_views(seat, state),
        latest=tuple(islice(entry_views(notable, seat, state), LATEST)),
        invitation=campaign.invitation if seat.is_gm else None,
        bestiary=campaign.bestiary if seat.is_gm else {},
        encounters=campaign.encounters if seat.is_gm else {},
        notes=notes,
        handouts=open_handouts(state, seat),
        random_tables=state.random_tables if seat.is_gm else {},
        game_draft=seat.game_draft if seat.is_gm else None,
    )


def _seat_view(seat: Seat, reader: Seat) -> SeatView:
    may_know = reader.is_gm or reader.id == seat.id
    has_link = may_know and (seat.link_hash or seat.return_link_hash) is not None
    has_recovery = may_know and seat.link_hash is not None and seat.link_lasts
    return SeatView(seat.id, seat.name, seat.is_gm, seat.is_display, seat.removed, has_link, has_recovery)


def _character_views(state: State, seat: Seat) -> Iterator[CharacterView]:
    game, world = state.game, state.world
    for character in state.characters.values():
        player = state.player_of(character)
        is_mine = player.id == seat.id if player else seat.is_gm
        if not (is_mine if character.status is Status.DRAFT else seat.is_gm or world.is_seen(character)):
            continue
        known = character if seat.is_gm else _without_hidden(character, world)
        gauges = game.gauges(character, world.settings)
        is_down = character.status is Status.DEAD or game.is_down(character, world.settings)
        yield CharacterView(
            id=character.id,
            name=character.name,
            portrait=character.portrait,
            role=character.role,
            status=character.status,
            player=player.name if player else None,
            is_mine=is_mine,
            may_play=seat.plays(character),
            hidden=character.hidden,
            gauges=tuple(gauges) if seat.is_gm or character.health_known else (),
            shape=_health_in_words(gauges[0], is_down=is_down),
            is_down=is_down,
            can_act=character.status is Status.ACTIVE and game.takes_turns(character, world.settings),
            tags=(
                *game.tags(character, world),
                *(condition.name for condition in character.conditions.values()),
            ),
            character=known if seat.plays(character) else _public_fields(known),
        )


def _without_hidden(character: Character, world: World) -> Character:
    """The turn on which a condition ends may be a hidden foe's, and a sheet may name a hidden character."""
    timed = {
        key: one.but(until=one.until.but(combatant=None, rank=()))
        for key, one in character.conditions.items()
        if one.until
    }
    sheet = character.sheet.public(
        lambda id_: id_ in world.characters and world.is_seen(world.characters[id_])
    )
    if not timed and sheet is character.sheet:
        return character
    return character.but(conditions=character.conditions | timed, sheet=sheet)


def _public_fields(character: Character) -> Character | None:
    """What other players see of a hero, whole sheet included. Unlisted fields read as their defaults."""
    if not character.is_hero:
        return None
    fields = "id", "name", "status", "sheet", "items", "money", "conditions", "player", "excused"
    return Character.model_construct(**{field: getattr(character, field) for field in fields})


def _health_in_words(health: Gauge, *, is_down: bool) -> Phrase:
    if is_down:
        return msg("shape.down")
    if health.left >= health.maximum:
        return msg("shape.unhurt")
    return msg("shape.hurt" if 2 * health.left > health.maximum else "shape.badly_hurt")


def _fight(
    state: State, seat: Seat, recent: Sequence[Entry], characters: Mapping[str, CharacterView]
) -> FightView | None:
    if (fight := state.world.fight) is None:
        return None
    marker = fight.marker.but(active=fight.active) if seat.is_gm else shown_turn(state.world)
    turns = EndTurn.tag, Delay.tag, EndGroupTurn.tag, EndTurnAfterRoll.tag
    last = next((one for one in recent if one.command in (*turns, EndFight.tag) and not one.undone), None)
    endings = (one.action for one in state.pending.values() if isinstance(one.action, EndGroupTurn))
    return FightView(
        round=marker.round,
        has_begun=fight.has_begun,
        active=characters.get(marker.active or "") if marker.active in fight.places else None,
        order=tuple((characters[one], fight.places[one].rank[0]) for one in fight.order if one in characters),
        last_turn=last.id if seat.is_gm and last and last.command in turns else None,
        group=acting_group(state.game, state.world) if seat.is_gm else (),
        is_passing=seat.is_gm
        and any((one.actor, one.round) == (marker.active, marker.round) for one in endings),
    )
