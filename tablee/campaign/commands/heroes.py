"""Commands that create or import a hero, or change who plays them."""

from random import Random

from rules.actions.characters import FinishDraft
from rules.actions.imported_heroes import AdmitImportedHero, ListEntries
from rules.core.phrase import msg
from rules.core.refusal import Refusal, gone, other_game
from rules.core.typed_text import ProperName
from rules.engine.facts import Message
from rules.games.content import campaign_content
from rules.world.character import Character, Condition, Role, Status, Template
from tablee.campaign.commands.game_changes import with_renames_since
from tablee.campaign.commands.pending_actions import start
from tablee.campaign.commands.pictures import check_portrait
from tablee.campaign.commands.record_limits import check_record_limits
from tablee.campaign.commands.unit_of_work import Command, OpenToAll, UnitOfWork, plays
from tablee.records.campaign import Pending, Seat
from tablee.records.state import RecordKind, State


def _create_draft(uow: UnitOfWork, template: Template, origin: str = "") -> Character:
    before = uow.state
    hero = template.to_character(uow.command_id, str(template.name), Role.HERO)
    draft = hero.but(status=Status.DRAFT, player=uow.seat.id, origin=origin)
    uow.put(RecordKind.CHARACTERS, draft.id, draft)
    check_record_limits(before, uow.state)
    return draft


class TakeReadyMade(OpenToAll):
    key: str

    def run(self, uow: UnitOfWork) -> None:
        campaign = uow.state.campaign
        if (template := campaign_content(campaign.system, campaign.settings).heroes.get(self.key)) is None:
            raise gone()
        if any(character.origin == self.key for character in uow.state.characters.values()):
            raise Refusal("character_taken", "Someone has just taken {who}.", who=template.name)
        draft = _create_draft(uow, template, self.key)
        finish = FinishDraft(actor=draft.id, name=draft.name, unowned=uow.seat.is_gm)
        start(uow, Pending(id=uow.command_id, seat=uow.seat.id, action=finish))


class ImportHero(OpenToAll):
    """Imports the contents of a character file."""

    template: Template
    conditions: dict[str, Condition] = {}
    dead: bool = False
    lists: ListEntries = {}

    def run(self, uow: UnitOfWork) -> None:
        if type(self.template.sheet) is not type(uow.state.game.blank(uow.state.campaign.settings)):
            raise other_game()
        check_portrait(uow, self.template.portrait)
        before, draft = uow.state, _create_draft(uow, self.template)
        # A file has the keys of the day it was exported, in its conditions too.
        filed = before.with_records(RecordKind.CHARACTERS, {draft.id: draft.but(conditions=self.conditions)})
        hero = with_renames_since(before, filed).characters[draft.id]
        uow.put(RecordKind.CHARACTERS, hero.id, hero.but(conditions=draft.conditions))
        admit = AdmitImportedHero(
            hero=hero.id,
            conditions=hero.conditions,
            dead=self.dead,
            lists=self.lists,
            by_gm=uow.seat.is_gm,
        )
        start(uow, Pending(id=uow.command_id, seat=uow.seat.id, action=admit))


class BeginDraft(OpenToAll):
    """Starts a draft hero: a blank sheet called `name`, or a random legal one if there is a `seed`."""

    name: ProperName
    seed: int | None = None

    def run(self, uow: UnitOfWork) -> None:
        game, settings = uow.state.game, uow.state.campaign.settings
        if self.seed is None:
            _create_draft(uow, Template(name=self.name, sheet=game.blank(settings)))
        else:
            rng = Random(self.seed)
            name = rng.choice(campaign_content(game.id, settings).names)
            _create_draft(uow, game.random_hero(rng, settings, name))


class DiscardDraft(Command):
    character: str

    def allowed(self, seat: Seat, state: State) -> bool:
        return plays(seat, state, self.character)

    def run(self, uow: UnitOfWork) -> None:
        if uow.character(self.character).status is Status.DRAFT:
            uow.put(RecordKind.CHARACTERS, self.character, None)


class AssignHero(Command):
    """A player claims an unowned hero or hands theirs over. With `seat=None`, the GM plays the hero."""

    character: str
    seat: str | None

    def allowed(self, seat: Seat, state: State) -> bool:
        return self.seat == seat.id or plays(seat, state, self.character)

    def run(self, uow: UnitOfWork) -> None:
        hero = uow.character(self.character)
        if not hero.is_hero:
            raise gone()
        if uow.state.player_of(hero) and not uow.seat.plays(hero):
            raise Refusal("character_taken", "Someone has just taken {who}.", who=hero.who)
        owner = uow.person(self.seat) if self.seat else None
        uow.put(
            RecordKind.CHARACTERS,
            hero.id,
            hero.but(player=owner.id if owner and not owner.is_gm else None),
        )
        player = owner.name if owner else msg("seat.the_gm")
        uow.journal("entrust", [Message(phrase=msg("character.entrusted", who=hero.who, player=player))])
