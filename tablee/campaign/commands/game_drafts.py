"""The commands that write a GM's draft of a declared game. No player sees it until it is applied."""

from abc import abstractmethod

from pydantic import JsonValue, TypeAdapter

from rules.core.refusal import Refusal, gone
from rules.games.declared.editing.comments import rewritten
from rules.games.declared.editing.merging import are_the_same, merged
from rules.games.declared.editing.references import name_path, new_key, taken_keys
from rules.games.declared.editing.removing import can_come_back, missing_paths, with_thing_back, without_thing
from rules.games.declared.editing.renaming import renamed, renamed_path
from rules.games.declared.editing.tables import Tables, moved, table_at, value_at, with_value
from rules.games.declared.game_file import tables_of
from rules.games.declared.history import Removed, Rename, TablePath
from rules.games.declared.rolls import Key
from rules.games.declared.settings import DeclaredSettings
from tablee.campaign.commands.game_changes import declared_settings, removed_things
from tablee.campaign.commands.unit_of_work import Command, UnitOfWork
from tablee.records.game_draft import GameDraft, working_draft
from tablee.records.state import RecordKind

_KEY = TypeAdapter(Key)


def base_tables(draft: GameDraft) -> Tables:
    """The game that the draft began from, with the draft's keys."""
    return renamed(tables_of(draft.base), draft.renames)


def restorable(draft: GameDraft, settings: DeclaredSettings) -> list[Removed]:
    tables = tables_of(draft.text)
    things = removed_things(settings.but(source=draft.base), draft.text, draft.renames)
    return [one for one in things if can_come_back(tables, one)]


def possible_renames(draft: GameDraft) -> dict[TablePath, list[str]]:
    """Each thing that has left the draft unexplained, and the new keys that it may have taken."""
    before, after = base_tables(draft), tables_of(draft.text)
    found = {
        path: [key for key in table_at(after, path[:-1]) if key not in table_at(before, path[:-1])]
        for path in missing_paths(before, after)
        if path not in draft.dropped
    }
    return {path: keys for path, keys in found.items() if keys}


def joined(draft: GameDraft, settings: DeclaredSettings, *, mine_win: bool) -> tuple[Tables, list[TablePath]]:
    """The draft with what has been applied since it began, and the places that both have changed."""
    theirs = settings.renames[draft.earlier_renames :]
    base, mine = (renamed(one, theirs) for one in (base_tables(draft), tables_of(draft.text)))
    others = renamed(tables_of(settings.source), draft.renames)
    return merged(base, mine, others) if mine_win else merged(base, others, mine)


class DraftCommand(Command):
    """Each works on the draft as it stands, so two that arrive together both count."""

    @abstractmethod
    def revised(self, draft: GameDraft, settings: DeclaredSettings) -> GameDraft: ...

    def run(self, uow: UnitOfWork) -> None:
        settings = declared_settings(uow.state)
        draft = self.revised(working_draft(uow.seat.game_draft, settings), settings).but(is_applied=False)
        uow.put(RecordKind.SEATS, uow.seat.id, uow.seat.but(game_draft=draft if draft.has_changes else None))


def _with_tables(draft: GameDraft, tables: Tables) -> GameDraft:
    """A change that is taken back leaves the text as it was."""
    if are_the_same(tables, tables_of(draft.base)):
        return draft.but(text=draft.base)
    return draft.but(text=rewritten(draft.text, tables))


class WriteDraft(DraftCommand):
    text: str
    is_another_file: bool = False
    """If so, the renames made so far say nothing about it."""

    def revised(self, draft: GameDraft, settings: DeclaredSettings) -> GameDraft:
        return (working_draft(None, settings) if self.is_another_file else draft).but(text=self.text)


class SetInDraft(DraftCommand):
    path: TablePath
    value: JsonValue
    """None gives the place back its default."""

    def revised(self, draft: GameDraft, settings: DeclaredSettings) -> GameDraft:
        return _with_tables(draft, with_value(tables_of(draft.text), self.path, self.value))


class AddToDraft(DraftCommand):
    """It goes last in its table, with a key made from its name."""

    table: TablePath
    name: str
    content: JsonValue

    def revised(self, draft: GameDraft, settings: DeclaredSettings) -> GameDraft:
        if not (name := " ".join(self.name.split())):
            raise Refusal("empty_name", "A name is needed.")
        tables: Tables = tables_of(draft.text)
        path = *self.table, new_key(tables, self.table, name)
        tables = with_value(tables, path, self.content)
        return _with_tables(draft, with_value(tables, place, name) if (place := name_path(path)) else tables)


class MoveInDraft(DraftCommand):
    path: TablePath
    position: int

    def revised(self, draft: GameDraft, settings: DeclaredSettings) -> GameDraft:
        return _with_tables(draft, moved(tables_of(draft.text), self.path, self.position))


class RemoveFromDraft(DraftCommand):
    path: TablePath

    def revised(self, draft: GameDraft, settings: DeclaredSettings) -> GameDraft:
        tables = without_thing(tables_of(draft.text), self.path)
        return _with_tables(draft, tables).but(dropped=(*draft.dropped, self.path))


class BringBackToDraft(DraftCommand):
    path: TablePath

    def revised(self, draft: GameDraft, settings: DeclaredSettings) -> GameDraft:
        if (
            removed := next((one for one in restorable(draft, settings) if one.path == self.path), None)
        ) is None:
            raise gone()
        dropped = tuple(path for path in draft.dropped if path != self.path)
        return _with_tables(draft, with_thing_back(tables_of(draft.text), removed)).but(dropped=dropped)


def _with_renames(draft: GameDraft, renames: tuple[Rename, ...]) -> GameDraft:
    dropped = tuple(renamed_path(path, renames) for path in draft.dropped)
    changed = _with_tables(draft, renamed(tables_of(draft.text), renames))
    return changed.but(renames=(*draft.renames, *renames), dropped=dropped)


def _key_in_use(key: str) -> Refusal:
    message = "The key '{key}' is taken, or belongs to something that can be brought back. Choose another."
    return Refusal("declared.key_in_use", message, key=key)


class RenameInDraft(DraftCommand):
    path: TablePath
    key: str

    def revised(self, draft: GameDraft, settings: DeclaredSettings) -> GameDraft:
        tables, table = tables_of(draft.text), self.path[:-1]
        if (key := _KEY.validate_python(self.key.strip().removeprefix("@"))) == self.path[-1]:
            return draft
        if value_at(tables, self.path) is None:
            raise gone()
        # The sheets still hold values under the keys of what was removed.
        if key in taken_keys(tables, table) or any(
            one.path == (*table, key) for one in restorable(draft, settings)
        ):
            raise _key_in_use(key)
        return _with_renames(draft, (Rename(table=table, old=self.path[-1], new=key),))


class MatchInDraft(DraftCommand):
    """The GM's answer to `possible_renames`. What is not renamed is removed."""

    renames: tuple[Rename, ...]

    def revised(self, draft: GameDraft, settings: DeclaredSettings) -> GameDraft:
        asked, given = possible_renames(draft), set[TablePath]()
        for rename in self.renames:
            if rename.new not in asked.pop((*rename.table, rename.old), ()):
                raise gone()
            if (*rename.table, rename.new) in given:
                raise _key_in_use(rename.new)
            given.add((*rename.table, rename.new))
        return _with_renames(draft.but(dropped=(*draft.dropped, *asked)), self.renames)


class UpdateDraft(DraftCommand):
    """Brings in what has been applied since the draft began. `seen` is the game that the GM was shown."""

    seen: str
    mine_win: bool = True

    def revised(self, draft: GameDraft, settings: DeclaredSettings) -> GameDraft:
        if self.seen != settings.source:
            raise gone()
        tables, _ = joined(draft, settings, mine_win=self.mine_win)
        return _with_tables(draft.but(base=settings.source, earlier_renames=len(settings.renames)), tables)
