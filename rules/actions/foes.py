"""Bringing foes in, numbering them and revealing them."""

from collections.abc import Iterator
from itertools import count

from pydantic import Field

from rules.actions.turns import catch_up, enlist
from rules.character import Role, Template
from rules.phrase import say
from rules.play.action import Action
from rules.play.table import AnyTable
from rules.typed import ProperName


def dismiss_foes(table: AnyTable) -> None:
    for character in list(table.world.characters.values()):
        if character.role is Role.FOE:
            table.remove(character.id)


def stem_of(name: str) -> str:
    """A foe's name without its number."""
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdigit() else name


def _free_names(table: AnyTable, name: str, *, numbered: bool, hidden: bool) -> Iterator[str]:
    """Visible foes are numbered as if the hidden did not exist, since a gap would give them away."""
    taken = {one.name for one in table.world.characters.values() if hidden or not one.hidden}
    if not numbered and not taken & {name, f"{name} 1"}:
        yield name
    yield from (free for n in count(2 if name in taken else 1) if (free := f"{name} {n}") not in taken)


class AddFoes(Action):
    tag = "add_foes"

    name: ProperName
    template: Template
    count: int = Field(1, ge=1, le=30)
    hidden: bool = False
    one_initiative: bool = True
    group: str = ""
    """That of foes already waiting, whose initiative these will share."""

    def run(self, table: AnyTable) -> None:
        names = _free_names(table, self.name, numbered=self.count > 1, hidden=self.hidden)
        kind = self.template.embodied(table.new_id(), self.name, Role.FOE).but(hidden=self.hidden)
        group = (self.group or kind.id) if self.one_initiative else ""
        foes = [kind.but(id=table.new_id(), name=next(names), origin=group) for _ in range(self.count)]
        for foe in foes:
            table.put(foe)
        table.tell(say("fight.arrive", count=self.count, who=tuple(foe.who for foe in foes)))
        if table.world.fight:
            enlist(table, foes)


class RevealFoe(Action):
    tag = "reveal_foe"

    foe: str

    def run(self, table: AnyTable) -> None:
        foe = table.character(self.foe)
        if not foe.hidden:
            return
        names = _free_names(table, stem_of(foe.name), numbered=False, hidden=False)
        table.change(foe.id, hidden=False, name=next(names))
        table.tell(say("fight.revealed", who=table.who(foe.id)))
        fight = table.world.fight
        if fight and fight.marker.active == foe.id:
            table.set_fight(fight.but(shown=fight.marker))
            catch_up(table)
