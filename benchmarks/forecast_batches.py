"""Plays a batch of fights for each seed on stdin, with the rules of the current folder, whichever release."""

import gc
import sys
from time import process_time
from types import SimpleNamespace

BATCH = 20


def main(system, *pairs):
    sys.path.insert(0, ".")
    from rules.engine.context import ActionContext
    from rules.games.content import game_content
    from rules.games.registry import GAMES
    from rules.simulation.forecast import forecast
    from rules.world.character import Role
    from rules.world.world import Party, World

    game, stock = GAMES[system], game_content(system)
    characters = [hero.to_character(key, key, Role.HERO) for key, hero in stock.heroes.items()]
    for key, _, count in (pair.partition("=") for pair in pairs):
        foe = stock.foes[key].to_character(key, key, Role.FOE).but(origin=key)
        characters += [foe.but(id=f"{key} {n}") for n in range(int(count))]
    world = World(stock.settings, Party(stores=game.stores()), {one.id: one for one in characters}, {})
    ctx = ActionContext(game, world, SimpleNamespace(wants_messages=False), "benchmark")
    for hero in stock.heroes:
        game.on_joining(ctx, hero)
    gc.set_threshold(50_000)  # As in the server's workers.
    for seed in sys.stdin:
        start = process_time()
        tally = forecast(game, ctx.world, BATCH, int(seed))
        print(tally.fights, tally.rounds, process_time() - start, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
