"""Importing foes into the bestiary."""

from collections.abc import Iterable, Mapping

from pydantic import Field

from rules.core.phrase import Name, msg
from rules.engine.facts import Message
from rules.world.character import Template
from tablee.campaign.commands.unit_of_work import Command, UnitOfWork
from tablee.records.ids import new_id


def _key(name: str) -> str:
    return name.casefold().replace("’", "'")


def _keys(name: Name) -> set[str]:
    return {_key(name)} if isinstance(name, str) else {_key(name.fr), _key(name.en)}


def matching_entries(foes: Iterable[Template], bestiary: Mapping[str, Template]) -> dict[Name, str]:
    """Maps each foe's name to the id of the entry with that name in either language, at most once an id."""
    entries = {key: id_ for id_, entry in bestiary.items() for key in _keys(entry.name)}
    replacements: dict[str, Name] = {}
    for foe in foes:
        if id_ := entries.get(_key(str(foe.name))):
            replacements.setdefault(id_, foe.name)
    return {name: id_ for id_, name in replacements.items()}


def merged_entry(entry: Template, foe: Template) -> Template:
    """Overwrites only the fields that the file gave. The entry keeps its bilingual name."""
    given = {field: getattr(foe.sheet, field) for field in foe.sheet.model_fields_set}
    given |= {
        field: getattr(entry.sheet, field) | more for field, more in given.items() if isinstance(more, dict)
    }
    lists = {item.key.partition(".")[0] for item in foe.items.values()}
    items = {id_: item for id_, item in entry.items.items() if item.key.partition(".")[0] not in lists}
    return entry.but(sheet=entry.sheet.but(**given), items=items | foe.items, notes=foe.notes or entry.notes)


class ImportFoes(Command):
    foes: tuple[Template, ...] = Field(min_length=1)

    def run(self, uow: UnitOfWork) -> None:
        campaign = uow.state.campaign
        replaced = matching_entries(self.foes, campaign.bestiary)
        entries = {}
        for foe in self.foes:
            id_ = replaced.get(foe.name)
            entries[id_ or new_id()] = merged_entry(campaign.bestiary[id_], foe) if id_ else foe
        uow.update_campaign(bestiary=campaign.bestiary | entries)
        message = Message(phrase=msg("imports.done", count=len(entries)), secret=True)
        uow.journal("import_foes", [message], secret=True)
