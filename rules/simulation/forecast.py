"""Forecasts a fight by simulating it many times."""

from itertools import chain

from rules.engine.action import Action
from rules.engine.game import AnyGame
from rules.engine.tactics import Tactics
from rules.simulation.fights import play_fights
from rules.simulation.tally import Tally
from rules.world.world import World

BATCH = 20
"""The fights played between two looks at the margin."""


def forecast(
    game: AnyGame,
    world: World,
    fights: int | range,
    seed: int,
    change: Action | None = None,
    party: Tactics | None = None,
) -> Tally:
    """The totals of `play_fights`, which gets a batch at a time so that memory does not grow."""
    numbers = range(fights) if isinstance(fights, int) else fights
    batches = (numbers[first : first + BATCH] for first in range(0, len(numbers), BATCH))
    played = (play_fights(game, world, batch, seed, party=party, change=change) for batch in batches)
    return Tally.of(chain.from_iterable(played))


def settled_forecast(game: AnyGame, world: World, seed: int, party: Tactics | None = None) -> Tally:
    """As many fights as the margin needs."""
    tally = Tally()
    while tally.progress < 1:
        tally += forecast(game, world, range(tally.fights, tally.fights + BATCH), seed, party=party)
    return tally
