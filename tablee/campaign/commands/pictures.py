"""Commands that give a character a portrait, or erase pictures to make room."""

from rules.core.phrase import msg
from rules.core.refusal import gone
from rules.engine.facts import Message
from rules.world.character import Character, Role, Status, Template
from rules.world.picture import OptionalPictureId
from tablee.campaign.commands.bestiary import matching_entries
from tablee.campaign.commands.unit_of_work import Command, UnitOfWork, plays
from tablee.records.campaign import Seat
from tablee.records.state import RecordKind, State


def check_portrait(uow: UnitOfWork, picture: str) -> None:
    """A player uses only their own pictures. Otherwise, to know a picture's id would be enough to see it."""
    if picture:
        stored = uow.store.pictures(uow.state.campaign.id).find(picture)
        if stored is None or not (uow.seat.is_gm or stored.player == uow.seat.id):
            raise gone()


class SetPortrait(Command):
    """An empty `picture` removes the portrait. Foes of one name share it with their bestiary entry."""

    character: str
    picture: OptionalPictureId = ""

    def allowed(self, seat: Seat, state: State) -> bool:
        return plays(seat, state, self.character)

    def run(self, uow: UnitOfWork) -> None:
        before, character = uow.state, uow.character(self.character)
        check_portrait(uow, self.picture)
        changed = {one.id: one.but(portrait=self.picture) for one in _sharing(character, before)}
        uow.state = before.with_records(RecordKind.CHARACTERS, changed)
        if character.role is Role.FOE and not character.hidden:
            self._keep_in_bestiary(uow, character)
        if character.status is not Status.DRAFT and any(uow.state.changed_since(before)):
            phrase = msg("portrait.changed" if self.picture else "portrait.removed", who=character.who)
            uow.journal("portrait", [Message(phrase=phrase, secret=not character.is_hero)], minor=True)

    def _keep_in_bestiary(self, uow: UnitOfWork, foe: Character) -> None:
        """An entry that has another portrait than this foe had keeps its own."""
        bestiary = uow.state.campaign.bestiary
        for id_ in matching_entries([Template(name=foe.plain_name, sheet=foe.sheet)], bestiary).values():
            if bestiary[id_].portrait in ("", foe.portrait):
                uow.update_campaign(bestiary=bestiary | {id_: bestiary[id_].but(portrait=self.picture)})


def _sharing(character: Character, state: State) -> list[Character]:
    """A hidden foe's portrait goes to no foe that the players can see."""
    if character.role is not Role.FOE:
        return [character]
    return [
        one
        for one in state.characters.values()
        if (one.role, one.plain_name) == (Role.FOE, character.plain_name)
        and (one.hidden or not character.hidden)
    ]


class ErasePictures(Command):
    """Erases for good those of these pictures that no record uses. Undo and the bin will do without them."""

    pictures: tuple[str, ...]

    def run(self, uow: UnitOfWork) -> None:
        stored = uow.store.pictures(uow.state.campaign.id)
        unused = ({one.id for one in stored.all()} & set(self.pictures)) - stored.in_records()
        if not unused:
            raise gone()
        stored.erase(unused)
        uow.announce("erase_pictures", msg("picture.erased", count=len(unused)), secret=True)
