"""Drawing from the campaign's random tables."""

from random import Random

from rules.phrase import Name, say
from rules.play.action import Action
from rules.play.table import AnyTable
from rules.refusal import gone


def draw(table: AnyTable, id_: str, *, secret: bool = False) -> None:
    """Tells the result, or nothing if the campaign has no such table."""
    if source := table.world.random_tables.get(id_):
        result = source.at(table.lot(source.lots))
        table.tell(say("tables.drawn", table=source.name, result=result), secret=secret)


def ideas(table: AnyTable, id_: str, count: int = 1) -> tuple[Name, ...]:
    """Different results, as mere suggestions. No die is thrown, yet each replay finds the same ones."""
    if (source := table.world.random_tables.get(id_)) is None:
        return ()
    generator = Random(table.new_id())
    race = sorted(source.results, key=lambda result: generator.expovariate(result.weight))
    return tuple(result.text for result in race[:count])


class DrawFromTable(Action):
    tag = "draw_from_table"

    source: str

    def run(self, table: AnyTable) -> None:
        if self.source not in table.world.random_tables:
            raise gone()
        draw(table, self.source)
