"""What many plays of one fight add up to, and how far that can be trusted."""

from collections import Counter
from dataclasses import dataclass, field, fields
from math import sqrt

_Z = 1.96
ENOUGH_TO_FIT = 100
"""With fewer fights, too little is known of how wins follow from luck."""


@dataclass
class Tally:
    """A fight's luck is how far the party's dice fell above their average, less the same for the foes.

    In the long run it averages zero, so a sample that had more owes some of its wins to that. Taking those
    out (a control variate) gives the same margin with about a quarter fewer fights.
    """

    fights: int = 0
    wins: int = 0
    stalemates: int = 0
    rounds: int = 0
    luck: float = 0
    luck_squared: float = 0
    luck_in_wins: float = 0
    falls: Counter[str] = field(default_factory=Counter)
    losses: Counter[tuple[str, int]] = field(default_factory=Counter)
    """What each hero lost from each of their gauges, over all the fights."""

    def count(self, *, won: bool, luck: float) -> None:
        self.fights += 1
        self.wins += won
        self.luck += luck
        self.luck_squared += luck**2
        self.luck_in_wins += luck * won

    def __add__(self, other: "Tally") -> "Tally":
        total = Tally(*(getattr(self, one.name) + getattr(other, one.name) for one in fields(self)))
        total.losses = self.losses.copy()
        total.losses.update(other.losses)  # `+` drops the gains, which are negative.
        return total

    def _fit(self) -> tuple[float, float]:
        """The wins that a unit of luck brings, and the part of their variance that it leaves unexplained."""
        share = self.wins / self.fights
        spread = self.luck_squared - self.luck**2 / self.fights
        if self.fights < ENOUGH_TO_FIT or share in (0, 1) or not spread:
            return 0, 1
        together = self.luck_in_wins - self.luck * share
        return together / spread, 1 - together**2 / (spread * self.wins * (1 - share))

    @property
    def chance(self) -> float:
        """That of a win."""
        slope, _ = self._fit()
        return min(1, max(0, (self.wins - slope * self.luck) / self.fights))

    @property
    def margin(self) -> float:
        """How far the 95 % Wilson interval reaches from the chance."""
        chance, spread = self.chance, _Z**2 * self._fit()[1] / self.fights
        centre = (chance + spread / 2) / (1 + spread)
        return abs(centre - chance) + sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
