"""Forecasts a fight by simulating it many times."""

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
    """The totals of `play_fights`."""
    return Tally.of(play_fights(game, world, fights, seed, party=party, change=change))


def settled_forecast(game: AnyGame, world: World, seed: int, party: Tactics | None = None) -> Tally:
    """As many fights as the margin needs."""
    tally = Tally()
    while tally.progress < 1:
        tally += forecast(game, world, range(tally.fights, tally.fights + BATCH), seed, party=party)
    return tally
