"""How many of a foe make an easy, an even or a deadly fight.

The search is driven from outside, so that it can pause: `next_count` says what to simulate next, given
`chances`, the party's chance of a win against each count tried so far.
"""

from collections.abc import Mapping
from typing import NamedTuple

from rules.engine.game import AnyGame
from rules.simulation.fights import play_fights
from rules.world.character import Character
from rules.world.world import World

MOST_FOES = 20
EASY, EVEN, DEADLY = 0.9, 0.5, 0.25
"""The party's chance of a win with good play: at least, about and less than."""
GLANCE, FIGHTS = 16, 100


class Sizes(NamedTuple):
    """None where no count up to `MOST_FOES` makes such a fight."""

    easy: int | None
    even: int | None
    deadly: int | None


def chance_against(game: AnyGame, world: World, foe: Character, count: int) -> float:
    """With that many of the foe added to the world. A count that is plainly one-sided gets only a glance."""
    added = {f"sized {n}": foe.but(id=f"sized {n}") for n in range(count)}
    world = world._replace(characters={**world.characters, **added})
    wins = sum(fight.won for fight in play_fights(game, world, GLANCE, seed=0))
    # A chance just short of easy often wins every fight of a glance, so only defeats cut the look short.
    if not wins:
        return 0
    return (wins + sum(fight.won for fight in play_fights(game, world, range(GLANCE, FIGHTS), 0))) / FIGHTS


def next_count(chances: Mapping[int, float]) -> int | None:
    """Doubles the count, then bisects around each threshold. None once they are all located."""
    for threshold in EASY, EVEN, DEADLY:
        above = max((count for count, chance in chances.items() if chance >= threshold), default=0)
        below = min((count for count in chances if count > above), default=None)
        if below is None and above < MOST_FOES:
            return min(max(2, 2 * above), MOST_FOES)
        if below is not None and below > above + 1:
            return (above + below) // 2
    return None


def sizes(chances: Mapping[int, float]) -> Sizes:
    between = [count for count, chance in chances.items() if abs(chance - EVEN) <= EVEN - DEADLY]
    return Sizes(
        easy=max((count for count, chance in chances.items() if chance >= EASY), default=None),
        even=min(between, key=lambda count: abs(chances[count] - EVEN), default=None),
        deadly=min((count for count, chance in chances.items() if chance < DEADLY), default=None),
    )
