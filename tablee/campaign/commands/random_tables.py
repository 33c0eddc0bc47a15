"""Commands that add, edit, delete and reset the GM's random tables."""

from collections.abc import Container, Mapping

from rules.core.phrase import Name, Phrase, msg
from rules.engine.facts import Message
from rules.games.content import game_content
from rules.random_tables.drawing import refuse_loops
from rules.random_tables.reader import editable_text, read_table
from rules.random_tables.table import RandomTable
from tablee.campaign.commands.bin import edited_tables_in_bin
from tablee.campaign.commands.form_edit import FormEdit
from tablee.campaign.commands.record_limits import check_record_limits
from tablee.campaign.commands.unit_of_work import Command, UnitOfWork, existing
from tablee.records.campaign import Seat
from tablee.records.state import RecordKind, State
from tablee.text.translator import Translator, translator_for


def table_form_fields(table: RandomTable, translator: Translator) -> dict[str, str]:
    """The table as the text fields of its edit form."""
    return {"name": translator.of(table.name), "results": editable_text(table, translator.of)}


def missing_tables(system: str, kept: Container[str]) -> dict[str, RandomTable]:
    return {id_: table for id_, table in game_content(system).random_tables.items() if id_ not in kept}


def _save_tables(uow: UnitOfWork, tables: Mapping[str, RandomTable | None], phrase: Phrase) -> None:
    before = uow.state
    uow.state = before.with_records(RecordKind.RANDOM_TABLES, tables)
    check_record_limits(before, uow.state)
    if any(tables.values()):
        refuse_loops(uow.state.random_tables)
    uow.journal("random_table", [Message(phrase=phrase, secret=True)], secret=True)


class AddTable(Command):
    """The table takes the command's id. If `name` is empty, the text's title line is used."""

    name: str = ""
    text: str

    def run(self, uow: UnitOfWork) -> None:
        table = read_table(self.text, self.name)
        _save_tables(uow, {uow.command_id: table}, msg("tables.added", table=table.name))


class EditTable(FormEdit):
    """Edits the fields given by `table_form_fields`. An unchanged line keeps its translation."""

    language: str

    def allowed(self, seat: Seat, state: State) -> bool:
        return False

    def run(self, uow: UnitOfWork) -> None:
        old, translator = existing(uow.state.random_tables, self.id), translator_for(self.language)
        texts = self.revised(table_form_fields(old, translator))
        new = read_table(texts["results"], texts["name"])
        known: dict[Name, Name] = {translator.of(one.text): one.text for one in old.results}
        table = RandomTable(
            name=old.name if new.name == translator.of(old.name) else new.name,
            results=tuple(one.but(text=known.get(one.text, one.text)) for one in new.results),
        )
        if table != old:
            _save_tables(uow, {self.id: table}, msg("tables.rewritten", table=table.name))


class DeleteTable(Command):
    id: str

    def run(self, uow: UnitOfWork) -> None:
        table = existing(uow.state.random_tables, self.id)
        _save_tables(uow, {self.id: None}, msg("tables.deleted", table=table.name))


class AddStartingTables(Command):
    """Adds the shipped tables that the campaign lacks, except those that the GM edited and then deleted."""

    def run(self, uow: UnitOfWork) -> None:
        kept = {*uow.state.random_tables, *edited_tables_in_bin(uow.store, uow.state)}
        if missing := missing_tables(uow.state.campaign.system, kept):
            _save_tables(uow, missing, msg("tables.stocked", count=len(missing)))


class ResetTable(Command):
    """Puts an edited starting table back as it was shipped."""

    id: str

    def run(self, uow: UnitOfWork) -> None:
        old = existing(uow.state.random_tables, self.id)
        if (table := game_content(uow.state.campaign.system).random_tables.get(self.id, old)) != old:
            _save_tables(uow, {self.id: table}, msg("tables.rewritten", table=table.name))
