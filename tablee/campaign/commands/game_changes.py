"""Changing a declared game in mid-campaign, and carrying every record over to it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.core.phrase import msg
from rules.core.refusal import Refusal, not_allowed
from rules.engine.facts import Message
from rules.engine.replay import CheckStep
from rules.games.declared.editing.characters import GameChange
from rules.games.declared.editing.merging import merged
from rules.games.declared.editing.removing import missing_paths, removal_of
from rules.games.declared.editing.renaming import renamed, renamed_path
from rules.games.declared.editing.tables import value_at, with_value
from rules.games.declared.game_file import read_game, tables_of
from rules.games.declared.history import Removed, Rename
from rules.games.declared.ready_made import foes_of
from rules.games.declared.settings import DeclaredSettings
from rules.world.character import Template
from tablee.campaign.commands.bestiary import matching_entries
from tablee.campaign.commands.unit_of_work import Command, UnitOfWork
from tablee.records.campaign import Pending
from tablee.records.state import SINGLETON_ID, RecordKind, State

MOST_REMOVED = 200


def declared_settings(state: State) -> DeclaredSettings:
    if not isinstance(settings := state.campaign.settings, DeclaredSettings):
        raise not_allowed()
    return settings


def removed_things(settings: DeclaredSettings, source: str, renames: Sequence[Rename]) -> list[Removed]:
    """All that the game would have lost with this text, now or earlier. The latest come first."""
    before, after = renamed(tables_of(settings.source), renames), tables_of(source)
    now = [removal_of(before, path) for path in missing_paths(before, after)]
    earlier = (_followed(one, renames) for one in settings.removed)
    return [*now, *(one for one in earlier if value_at(after, one.path) is None)]


def _followed(removed: Removed, renames: Sequence[Rename]) -> Removed:
    """Its formulas and its place, with the keys that other things have taken since."""
    path, alone = renamed_path(removed.path, renames), with_value({}, removed.path, removed.content)
    mentions = tuple((renamed_path(place, renames), value) for place, value in removed.mentions)
    return removed.but(path=path, content=value_at(renamed(alone, renames), path), mentions=mentions)


class ChangeGame(Command):
    """`base` is the game that the GM was changing. If the campaign has another by now, this is refused."""

    base: str
    source: str
    renames: tuple[Rename, ...] = ()

    def run(self, uow: UnitOfWork) -> None:
        old = declared_settings(uow.state)
        if old.source != self.base:
            message = "The game has changed since this draft began. Bring those changes into it first."
            raise Refusal("declared.changed_meanwhile", message)
        if self.source == old.source:
            return
        change = GameChange(old.game, read_game(self.source), self.renames)
        removed = tuple(removed_things(old, self.source, self.renames)[:MOST_REMOVED])
        new = old.but(source=self.source, renames=(*old.renames, *self.renames), removed=removed)
        uow.state = _with_waiting_rolls(_with_records(uow.state, change), change)
        uow.update_campaign(settings=new, bestiary=bestiary_after(uow.state.campaign.bestiary, change))
        # A change to the foes alone is none of the players' business.
        is_secret = new.public() == old.public()
        uow.journal(
            "change_game", [Message(phrase=msg("editor.applied", game=new.game.name))], secret=is_secret
        )
        if (draft := uow.seat.game_draft) and draft.text == self.source:
            uow.put(RecordKind.SEATS, uow.seat.id, uow.seat.but(game_draft=draft.but(is_applied=True)))


def _with_records(state: State, change: GameChange) -> State:
    campaign, party = state.campaign, state.parties[SINGLETON_ID]
    bestiary = {change.new_key("foes", id_): change.holder(foe) for id_, foe in campaign.bestiary.items()}
    encounters = {
        id_: one.but(foes=tuple(map(change.holder, one.foes))) for id_, one in campaign.encounters.items()
    }
    return replace(
        state,
        campaigns={campaign.id: campaign.but(bestiary=bestiary, encounters=encounters)},
        characters={id_: change.holder(one) for id_, one in state.characters.items()},
        parties={SINGLETON_ID: party.but(stash=change.listed(party.stash))},
    )


def _with_waiting_rolls(state: State, change: GameChange) -> State:
    def carried(pending: Pending) -> Pending:
        steps = tuple(
            step.but(check=change.check(step.check)) if isinstance(step, CheckStep) else step
            for step in pending.script.steps
        )
        changed = pending.but(action=change.action(pending.action), script=pending.script.but(steps=steps))
        # The gate replays only the actions that a command has left as they were.
        return pending if changed == pending else changed

    return replace(state, pending={id_: carried(one) for id_, one in state.pending.items()})


def bestiary_after(entries: Mapping[str, Template], change: GameChange) -> dict[str, Template]:
    """It follows the file's foes, and keeps what the GM has done to it that the file has not changed."""
    old = {change.new_key("foes", key): change.holder(foe) for key, foe in foes_of(change.before).items()}
    new = foes_of(change.after)
    bestiary = {id_: foe for id_, foe in entries.items() if id_ in new or foe != old.get(id_)}
    for key, foe in new.items():
        if key not in old:
            others = {id_: one for id_, one in bestiary.items() if id_ not in new}
            namesake = bestiary.pop(matching_entries([foe], others).get(foe.name, key), foe)
            bestiary[key] = foe.but(portrait=namesake.portrait, notes=namesake.notes)
        elif foe != old[key]:
            was, now, current = (
                one.model_dump(mode="json") for one in (old[key], foe, bestiary.get(key, foe))
            )
            bestiary[key] = Template.model_validate(merged(was, now, current)[0])
    return bestiary


def with_renames_undone(before: State, reverted: State) -> State:
    """An undo restores what a change of game touched, but not waiting rolls, nor what was made since."""
    was, now = before.campaign.settings, reverted.campaign.settings
    if not (isinstance(was, DeclaredSettings) and isinstance(now, DeclaredSettings)):
        return reverted
    if not (back := [one.but(old=one.new, new=one.old) for one in reversed(was.renames[len(now.renames) :])]):
        return reverted
    state = _with_records(reverted, GameChange(was.game, now.game, _still_due(back, now)))
    return _with_waiting_rolls(state, GameChange(was.game, now.game, back))


def with_renames_since(before: State, restored: State) -> State:
    """A character or a foe that comes out of the bin has the keys of the day it was deleted."""
    settings, campaign = restored.campaign.settings, restored.campaign
    if not isinstance(settings, DeclaredSettings):
        return restored
    done = _with_records(
        restored, GameChange(settings.game, settings.game, _still_due(settings.renames, settings))
    )
    kept = {
        field: getattr(done.campaign, field) | getattr(before.campaign, field)
        for field in ("bestiary", "encounters")
    }
    return replace(
        restored,
        characters={**done.characters, **before.characters},
        campaigns={campaign.id: campaign.but(**kept)},
    )


def _still_due(renames: Sequence[Rename], settings: DeclaredSettings) -> list[Rename]:
    """Those whose old key means nothing in the game as it now is."""
    tables = tables_of(settings.source)
    return [
        one
        for n, one in enumerate(renames, 1)
        if value_at(tables, (*renamed_path(one.table, renames[n:]), one.old)) is None
    ]
