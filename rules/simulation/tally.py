"""The totals of many simulated fights, and the margin of error of the win rate."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from itertools import product
from math import sqrt

from rules.engine.tactics import Cost
from rules.simulation.fights import FightResult

Z_95 = 1.96
MARGIN = 0.03
"""A forecast goes on until its chance of a win is this precise."""
ENOUGH_TO_FIT = 100
"""Below this many fights, the regression of wins on luck is unreliable and is skipped."""
_ONE, _WON = "one", "won"


@dataclass
class Tally:
    """Totals over simulated fights, with the win rate corrected for luck.

    Luck is how far each kind of roll fell from its mean, so it averages zero in the long run. Removing its
    effect by least squares (control variates) gives the same margin with about a third fewer fights.
    """

    fights: int = 0
    wins: int = 0
    stalemates: int = 0
    rounds: int = 0
    products: Counter[tuple[Hashable, Hashable]] = field(default_factory=Counter)
    """The sums of pairwise products of the constant 1, the win and each kind of luck."""
    falls: Counter[str] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    with_a_fall: int = 0
    with_a_death: int = 0
    losses: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By member of the party and name of the cost, over all the fights."""
    costs: dict[str, Cost] = field(default_factory=dict)
    """An example of each cost, by name, for its label."""

    @classmethod
    def of(cls, results: Iterable[FightResult]) -> "Tally":
        tally = cls()
        for fight in results:
            tally.count(won=fight.won, luck=fight.luck)
            tally.stalemates += fight.stalled
            tally.rounds += fight.rounds
            tally.falls.update(fight.fallen)
            tally.deaths.update(fight.dead)
            tally.with_a_fall += bool(fight.fallen)
            tally.with_a_death += bool(fight.dead)
            for id_, costs in fight.costs.items():
                for cost in costs:
                    tally.losses[id_, cost.name] += cost.amount
                    tally.costs[cost.name] = cost
        return tally

    def count(self, *, won: bool, luck: Mapping[Hashable, float]) -> None:
        self.fights += 1
        self.wins += won
        pairs = product({_ONE: 1, _WON: won, **luck}.items(), repeat=2)
        self.products.update({(one, other): x * y for (one, x), (other, y) in pairs})

    def __add__(self, other: "Tally") -> "Tally":
        total = Tally(costs=self.costs | other.costs)
        for name in (one.name for one in fields(self) if one.name != "costs"):
            for part in getattr(self, name), getattr(other, name):
                if isinstance(part, Counter):
                    getattr(total, name).update(part)  # `+` would drop what is negative.
                else:
                    setattr(total, name, getattr(total, name) + part)
        return total

    def _fit(self) -> tuple[float, float]:
        """The chance of a win at zero luck, and its variance relative to that of the raw win rate."""
        share = self.wins / self.fights
        if self.fights < ENOUGH_TO_FIT or not self.products or share in (0, 1):
            return share, 1
        import numpy as np  # Here, so that `import rules` stays light.

        predictors = [one for one, other in self.products if other == _ONE and one != _WON]
        inverse = np.linalg.pinv([[self.products[one, other] for other in predictors] for one in predictors])
        with_wins = np.array([self.products[one, _WON] for one in predictors])
        weights = inverse @ with_wins
        unexplained = (self.wins - weights @ with_wins) / max(1, self.fights - len(predictors))
        variance_ratio = float(unexplained * inverse[0, 0] * self.fights / (share * (1 - share)))
        return (min(1, max(0, float(weights[0]))), variance_ratio) if 0 < variance_ratio < 1 else (share, 1)

    @property
    def members(self) -> list[str]:
        """The ids of the party's members."""
        return list(dict.fromkeys(id_ for id_, _ in self.losses))

    def mean_cost(self, name: str, member: str | None = None) -> float:
        """For one member, or for the whole party."""
        return sum(self.losses[one, name] for one in ([member] if member else self.members)) / self.fights

    @property
    def progress(self) -> float:
        """How near `MARGIN` is, from 0 to 1. A margin shrinks as the square root of the number of fights."""
        return min(1, (MARGIN / self.margin) ** 2) if self.fights else 0

    @property
    def chance(self) -> float:
        """The chance of a win."""
        return self._fit()[0]

    @property
    def margin(self) -> float:
        chance, variance_ratio = self._fit()
        return wilson_margin(chance, self.fights / variance_ratio)


def wilson_margin(share: float, trials: float) -> float:
    """How far the 95 % Wilson interval reaches from the share."""
    spread = Z_95**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    return abs(centre - share) + sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
