"""Taking a list of foes into the bestiary."""

from collections.abc import Iterable, Mapping

from pydantic import Field

from rules.character import Template
from rules.phrase import Name, say
from rules.play.facts import Told
from tablee.campaign.work import Command, Work
from tablee.records.ids import new_id
from tablee.records.state import Kind


def _key(name: str) -> str:
    return name.casefold().replace("’", "'")


def _keys(name: Name) -> set[str]:
    return {_key(name)} if isinstance(name, str) else {_key(name.fr), _key(name.en)}


def replaced_by(foes: Iterable[Template], bestiary: Mapping[str, Template]) -> dict[Name, str]:
    """By a foe's name, the entry that has it in either language. No entry is replaced twice."""
    entries = {key: id_ for id_, entry in bestiary.items() for key in _keys(entry.name)}
    heirs: dict[str, Name] = {}
    for foe in foes:
        if id_ := entries.get(_key(str(foe.name))):
            heirs.setdefault(id_, foe.name)
    return {name: id_ for id_, name in heirs.items()}


class ImportFoes(Command):
    foes: tuple[Template, ...] = Field(min_length=1)

    def run(self, work: Work) -> None:
        campaign = work.state.campaign
        replaced = replaced_by(self.foes, campaign.bestiary)
        entries = {replaced.get(foe.name) or new_id(): foe for foe in self.foes}
        work.put(Kind.CAMPAIGNS, campaign.id, campaign.but(bestiary=campaign.bestiary | entries))
        told = Told(phrase=say("imports.done", count=len(entries)), secret=True)
        work.journal("import_foes", [told], secret=True)
