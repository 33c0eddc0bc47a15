"""What the workers do for a forecast."""

import pickle
from functools import lru_cache
from typing import cast

from rules.engine.action import Action
from rules.engine.tactics import Tactics
from rules.games.registry import GAMES
from rules.simulation import sizing
from rules.simulation.forecast import BATCH, forecast
from rules.simulation.tally import Tally
from rules.world.character import Character
from rules.world.world import World


@lru_cache(maxsize=8)
def _world(pickled: bytes) -> World:
    """The same objects for every batch of a forecast, since the rules' caches go by identity."""
    return cast(World, pickle.loads(pickled))


def batch(system: str, world: bytes, first: int, change: Action | None, party: Tactics | None) -> Tally:
    return forecast(GAMES[system], _world(world), range(first, first + BATCH), 0, change, party)


def chance_against(system: str, world: bytes, foe: Character, count: int) -> float:
    return sizing.chance_against(GAMES[system], _world(world), foe, count)
