"""A fight made of templates, with no campaign around it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from random import Random

from rules.engine.context import ActionContext
from rules.engine.game import AnyGame
from rules.simulation.dice import AutoResponder
from rules.world.character import Character, Role, Template
from rules.world.world import Party, Settings, World


def lineup(
    game: AnyGame,
    settings: Settings,
    party: Mapping[str, Template | Character],
    foes: Iterable[tuple[Template, int]],
) -> World:
    """`party` is by id, and its templates join as new heroes. Foes of one kind share an initiative."""
    characters = [
        one.but(id=id_) if isinstance(one, Character) else one.to_character(id_, str(one.name), Role.HERO)
        for id_, one in party.items()
    ]
    for kind, (foe, count) in enumerate(foes, 1):
        first = foe.to_character("", str(foe.name), Role.FOE).but(origin=f"foe {kind}")
        characters += [first.but(id=f"foe {kind}.{n + 1}") for n in range(count)]
    world = World(settings, Party(stores=game.stores()), {one.id: one for one in characters}, {})
    ctx = ActionContext(game, world, AutoResponder(Random(0), defaultdict(float)), "lineup")
    for id_, one in party.items():
        if isinstance(one, Template):
            game.on_joining(ctx, id_)
    return ctx.world
