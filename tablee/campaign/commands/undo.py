"""Undo: a new journal entry that reverts the changes of an entry and of its follow-ups."""

from pydantic import ValidationError

from rules.actions.turns import Delay, EndTurn, GiveTurnBack, can_act
from rules.core.phrase import Phrase, Text, msg
from rules.core.refusal import Refusal, not_allowed
from rules.engine.facts import Message, RollReport
from rules.world.character import Status
from tablee.campaign.commands.changes import ChangeConflict, apply_changes
from tablee.campaign.commands.game_changes import with_renames_undone
from tablee.campaign.commands.pending_actions import ended_by, resume, start
from tablee.campaign.commands.record_limits import check_record_limits
from tablee.campaign.commands.unit_of_work import Command, UnitOfWork
from tablee.campaign.views.journal import visible_facts
from tablee.campaign.views.odds import dry_run
from tablee.records.campaign import Pending, Seat
from tablee.records.ids import new_id
from tablee.records.journal import Entry
from tablee.records.state import RecordKind, State


def _summary(fact: Message | RollReport) -> Phrase:
    if isinstance(fact, Message):
        return fact.phrase
    title = fact.check.title
    return msg("undo.roll_by", who=fact.who, title=title) if fact.who else msg("undo.roll", title=title)


class Undo(Command):
    entry: str

    def allowed(self, seat: Seat, state: State) -> bool:
        """`run` checks the permission, because that needs the journal entry and its follow-ups."""
        return True

    def run(self, uow: UnitOfWork) -> None:
        entry = uow.store.entry(uow.state.campaign.id, self.entry)
        if entry is None or not entry.undoable or not uow.seat.owns(entry.seat, entry.number):
            raise not_allowed()
        # Whether it could be undone would tell a player that a hidden foe has acted since.
        if entry.command in (EndTurn.tag, Delay.tag) and not uow.seat.is_gm:
            raise not_allowed()
        if entry.undone:
            return
        entries = _with_follow_ups(uow, entry)
        waiting = [
            pending for pending in uow.state.pending.values() if pending.parent in {one.id for one in entries}
        ]
        has_dice = any(one.has_dice for one in entries) or any(pending.script.has_dice for pending in waiting)
        if has_dice and not uow.seat.is_gm:
            raise Refusal("dice_stand", "Only the GM can undo dice.")
        before = uow.state
        uow.state = _reverted_state(uow, entries).with_records(
            RecordKind.PENDING, {pending.id: None for pending in waiting}
        )
        uow.state = with_renames_undone(before, uow.state)
        check_record_limits(before, uow.state)
        uow.undone += [one.id for one in entries]
        fact = next((fact for fact in entry.facts if not fact.secret), entry.facts[0])
        rejected = entry.vetoable and entry.seat != uow.seat.id
        message = Message(
            phrase=msg("undo.rejected" if rejected else "undo.done", what=_summary(fact)), secret=fact.secret
        )
        # Undoing a secret entry is visible to the same seats as the entry was.
        uow.journal(
            "undo",
            [message],
            undoable=False,
            secret=entry.secret,
            seat=entry.seat if entry.secret else uow.seat.id,
        )
        _ask_again(uow, entries)
        _give_turns_back(uow, before, entries)


def _ask_again(uow: UnitOfWork, entries: list[Entry]) -> None:
    undone = {entry.id for entry in entries}
    for pending in (one for entry in entries for one in ended_by(entry) if one.parent not in undone):
        parent = uow.store.entry(uow.state.campaign.id, pending.parent) if pending.parent else None
        if parent is None or not parent.undone:
            resume(uow, pending.but(id=new_id()))


def _give_turns_back(uow: UnitOfWork, before: State, entries: list[Entry]) -> None:
    """Gives a turn back to combatants who were skipped only because of what is being undone."""
    was, now = dry_run(before), dry_run(uow.state)
    journal, numbers = uow.store.journal(uow.state.campaign.id), [entry.number for entry in entries]
    for id_, place in now.world.fight.places.items() if now.world.fight else ():
        is_back = id_ in before.characters and can_act(now, id_) and not can_act(was, id_)
        if is_back and place.skipped and journal.naming(id_, numbers):
            start(uow, Pending(id=new_id(), seat=uow.seat.id, action=GiveTurnBack(actor=id_)))


def _with_follow_ups(uow: UnitOfWork, entry: Entry) -> list[Entry]:
    """The entry and its follow-ups at any depth, except undone ones, newest first."""
    entries, generation = [], [entry]
    while generation:
        entries += generation
        children = uow.store.follow_ups(uow.state.campaign.id, [one.id for one in generation])
        generation = [child for child in children if not child.undone]
    return sorted(entries, key=lambda one: one.number, reverse=True)


def _reverted_state(uow: UnitOfWork, entries: list[Entry]) -> State:
    journal, numbers = uow.store.journal(uow.state.campaign.id), [entry.number for entry in entries]
    # Ask the journal rather than compare values: two later changes could cancel each other out.
    if blocker := journal.overwriting(numbers):
        raise _blocked(uow, blocker)
    try:
        changes = (
            one for entry in entries for one in reversed(entry.changes) if one.kind is not RecordKind.PENDING
        )
        state = apply_changes(uow.state, [one.reversed for one in changes])
    except (ChangeConflict, ValidationError):
        raise _blocked(uow, None) from None
    # Joining changes no sheet field, so check for later entries that name this hero.
    for id_ in _drafts(state) - _drafts(uow.state):
        if blocker := journal.naming(id_, numbers):
            raise _blocked(uow, blocker)
    if (missing := _dangling_id(state)) is not None:
        raise _blocked(uow, journal.naming(missing, numbers))
    return state


def _drafts(state: State) -> set[str]:
    return {id_ for id_, one in state.characters.items() if one.status is Status.DRAFT}


def _dangling_id(state: State) -> str | None:
    """An id that the fight, the party or a hex refers to, but whose record no longer exists."""
    world = state.world
    if world.party.position not in world.hexes:
        return world.party.position or ""
    if lost_maps := {place.map for place in world.hexes.values()} - world.maps.keys():
        return lost_maps.pop()
    if world.fight is None:
        return None
    fighters = world.fight.places.keys() & (world.characters.keys() - _drafts(state))
    named = *world.fight.places, *world.fight.extra_turns, world.fight.marker.active
    return next((one for one in named if one and one not in fighters), None)


def _blocked(uow: UnitOfWork, blocker: Entry | None) -> Refusal:
    facts = visible_facts(blocker, uow.seat) if blocker else []
    what: Text = _summary(facts[0]) if facts else msg("undo.something")
    return Refusal(
        "depended_on", "Something later depends on it, and must be undone first: {what}", what=what
    )
