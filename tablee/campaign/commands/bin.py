"""The recycle bin: listing deleted records and restoring them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from rules.actions.fight import JoinFight
from rules.actions.maps import map_name
from rules.core.phrase import Text, msg
from rules.core.refusal import gone
from rules.engine.facts import Message
from rules.games.content import game_content
from rules.random_tables.table import RandomTable
from rules.world.character import Character
from tablee.campaign.commands.changes import ChangeConflict, apply_changes
from tablee.campaign.commands.game_changes import with_renames_since
from tablee.campaign.commands.pending_actions import start
from tablee.campaign.commands.record_limits import check_record_limits
from tablee.campaign.commands.unit_of_work import Command, UnitOfWork
from tablee.records.campaign import Pending
from tablee.records.ids import new_id, now
from tablee.records.journal import Change, ChangeKind, FieldPath
from tablee.records.state import RecordKind, State
from tablee.store.campaigns import Store
from tablee.store.deletions import Deletion

KINDS = (
    RecordKind.CAMPAIGNS,
    RecordKind.CHARACTERS,
    RecordKind.MAPS,
    RecordKind.NOTES,
    RecordKind.RANDOM_TABLES,
)


def still_deleted(store: Store, state: State, kinds: Sequence[RecordKind] = KINDS) -> list[Deletion]:
    return [one for one in store.journal(state.campaign.id).deletions(kinds) if not _is_restored(one, state)]


def _is_restored(deletion: Deletion, state: State) -> bool:
    value: Any = state.of(deletion.kind)
    for key in deletion.id, *deletion.path:
        value = value.get(key) if isinstance(value, Mapping) else getattr(value, key, None)
    return value is not None


def _removals(store: Store, state: State, deletion: Deletion) -> list[Change]:
    """Every removal made by the journal entry that holds this deletion."""
    if (entry := store.entry(state.campaign.id, deletion.entry)) is None:
        raise gone()
    return [change for change in entry.changes if change.step is ChangeKind.REMOVE]


def _is_part_of(deletion: Deletion, change: Change) -> bool:
    """Whether the change removed the thing itself, or one of a map's hexes."""
    is_hex_of_a_map = deletion.kind is RecordKind.MAPS and change.kind is RecordKind.HEXES
    if is_hex_of_a_map and isinstance(change.before, dict):
        return not change.path and change.before.get("map") == deletion.id
    return (change.kind, change.id, change.path) == (deletion.kind, deletion.id, deletion.path)


def edited_tables_in_bin(store: Store, state: State) -> dict[str, RandomTable]:
    """The starting tables that the GM changed and then deleted."""
    shipped = game_content(state.campaign.system).random_tables
    deleted = {
        change.id: RandomTable.model_validate(change.before)
        for deletion in still_deleted(store, state, [RecordKind.RANDOM_TABLES])
        if deletion.id in shipped
        for change in _removals(store, state, deletion)
        if _is_part_of(deletion, change)
    }
    return {id_: table for id_, table in deleted.items() if table != shipped[id_]}


def deletion_name(deletion: Deletion) -> Text:
    """Only a map can have an empty name."""
    return deletion.name or map_name("")


class RestoreRecord(Command):
    """Restores one record. Unlike undo, it ignores the entry's other changes, so nothing blocks it."""

    kind: RecordKind
    id: str
    path: FieldPath = ()

    def run(self, uow: UnitOfWork) -> None:
        before = uow.state
        deleted = {(one.kind, one.id, one.path): one for one in still_deleted(uow.store, before)}
        if (deletion := deleted.get((self.kind, self.id, self.path))) is None:
            raise gone()
        removals = _removals(uow.store, before, deletion)
        uow.state = apply_changes(before, (one.reversed for one in removals if _is_part_of(deletion, one)))
        uow.state = with_renames_since(before, uow.state)
        check_record_limits(before, uow.state)
        record = uow.state.of(self.kind)[self.id]
        if is_hero := isinstance(record, Character) and record.is_hero:
            # Restore the party fields removed with the hero, such as their animal, unless they conflict.
            with suppress(ChangeConflict, ValidationError):
                uow.state = apply_changes(
                    uow.state, (one.reversed for one in removals if one.kind is RecordKind.PARTIES)
                )
        phrase = msg("bin.is_back", name=deletion_name(deletion))
        uow.journal("bring_back", [Message(phrase=phrase, secret=not is_hero)])
        if deletion.is_foe and uow.state.fights:
            joining = JoinFight(actor=self.id)
            start(uow, Pending(id=new_id(), seat=uow.seat.id, parent=uow.command_id, action=joining))


class DeleteCampaign(Command):
    """A soft delete: seats and links stop working until the campaign is restored."""

    def run(self, uow: UnitOfWork) -> None:
        uow.update_campaign(deleted_at=now())
        uow.announce("delete_campaign", msg("bin.campaign_deleted", name=uow.seat.name))


class RestoreCampaign(Command):
    def run(self, uow: UnitOfWork) -> None:
        if uow.state.campaign.deleted_at:
            uow.update_campaign(deleted_at=None)
            uow.announce("bring_back_campaign", msg("bin.campaign_back", name=uow.seat.name))
