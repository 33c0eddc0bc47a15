"""Drawing from the campaign's random tables."""

from functools import partial
from random import Random

from rules.core.phrase import Name, msg
from rules.core.refusal import gone
from rules.engine.action import Action
from rules.engine.context import AnyContext
from rules.random_tables.drawing import drawn, worked_out


def draw(ctx: AnyContext, id_: str, *, secret: bool = False) -> None:
    """Draw from a table and log the result. Does nothing if the table does not exist."""
    if table := ctx.world.random_tables.get(id_):
        result = drawn(table, ctx.world.random_tables, ctx.draw_number)
        ctx.log(msg("tables.drawn", table=table.name, result=result), secret=secret)


def draw_ideas(ctx: AnyContext, id_: str, count: int = 1) -> tuple[Name, ...]:
    """Draw distinct results as suggestions. No die is recorded, but each replay gives the same ones."""
    if (table := ctx.world.random_tables.get(id_)) is None:
        return ()
    generator = Random(ctx.new_id())
    shuffled = sorted(table.results, key=lambda result: generator.expovariate(result.weight))
    tables, draw_number = ctx.world.random_tables, partial(generator.randint, 1)
    return tuple(worked_out(result.text, tables, draw_number) for result in shuffled[:count])


class DrawFromTable(Action):
    tag = "draw_from_table"

    source: str

    def run(self, ctx: AnyContext) -> None:
        if self.source not in ctx.world.random_tables:
            raise gone()
        draw(ctx, self.source)
