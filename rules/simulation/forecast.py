"""Forecasts a fight by simulating it many times."""

from rules.engine.action import Action
from rules.engine.game import AnyGame
from rules.engine.tactics import Tactics
from rules.simulation.fights import play_fights
from rules.simulation.tally import Tally
from rules.world.world import World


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
