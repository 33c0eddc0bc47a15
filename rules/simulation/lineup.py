"""A fight made of templates, with no campaign around it."""

from collections.abc import Iterable, Mapping

from rules.engine.game import AnyGame
from rules.world.character import Character, Role, Template
from rules.world.world import Party, Settings, World


def lineup(
    game: AnyGame,
    settings: Settings,
    party: Mapping[str, Template | Character],
    foes: Iterable[tuple[Template, int]],
) -> World:
    """`party` is by id, and its templates become heroes. Foes of one kind share an initiative."""
    characters = [
        one.but(id=id_) if isinstance(one, Character) else one.to_character(id_, str(one.name), Role.HERO)
        for id_, one in party.items()
    ]
    for kind, (foe, count) in enumerate(foes, 1):
        first = foe.to_character("", str(foe.name), Role.FOE).but(origin=f"foe {kind}")
        characters += [first.but(id=f"foe {kind}.{n + 1}") for n in range(count)]
    return World(settings, Party(stores=game.stores()), {one.id: one for one in characters}, {})
