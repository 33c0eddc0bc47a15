"""The turn order of a fight, in any game."""

from collections.abc import Callable

from pydantic import Field

from rules.model import Frozen, without

Rank = tuple[int, ...]
"""An initiative, then whatever settles its ties. The highest acts first."""


class Place(Frozen):
    rank: Rank
    acted_in: int = 0
    """The last round in which this combatant had their turn, so that reordering never gives or steals one."""


class Marker(Frozen):
    round: int = 1
    active: str | None = None


class Moment(Frozen):
    """The start of a combatant's turn in some round. It keeps their rank in case they leave the fight."""

    round: int
    combatant: str | None
    rank: Rank


class Fight(Frozen):
    places: dict[str, Place] = Field({}, max_length=100)
    marker: Marker = Marker()
    shown: Marker = Marker()
    """The players' marker, which stays behind during the turn of a hidden foe."""

    @property
    def order(self) -> list[str]:
        return sorted(self.places, key=lambda combatant: self.places[combatant].rank, reverse=True)

    @property
    def _active_rank(self) -> Rank | None:
        place = self.places.get(self.marker.active or "")
        return place.rank if place else None

    def placed(self, combatant: str, place: Place) -> "Fight":
        return self.but(places=self.places | {combatant: place})

    def joined_by(self, combatant: str, rank: Rank) -> "Fight":
        """A tie goes to whoever was there first. Above the active combatant, one waits for the next round."""
        tied = [place.rank[-1] for place in self.places.values() if place.rank[:-1] == rank]
        rank = (*rank, min(tied, default=1) - 1)
        too_late = self._active_rank is not None and rank > self._active_rank
        return self.placed(combatant, Place(rank=rank, acted_in=self.marker.round if too_late else 0))

    def left_by(self, combatant: str) -> "Fight":
        return self.but(places=without(self.places, combatant))

    def advanced(self, can_act: Callable[[str], bool]) -> "Fight":
        """The next turn. Those who cannot act lose theirs as the marker passes them."""
        places, order, round_ = dict(self.places), self.order, self.marker.round
        while True:
            for combatant in order:
                if (place := places[combatant]).acted_in < round_:
                    places[combatant] = place.but(acted_in=round_)
                    if can_act(combatant):
                        return self.but(places=places, marker=Marker(round=round_, active=combatant))
            if not any(map(can_act, order)):
                return self.but(marker=self.marker.but(active=None))
            round_ += 1

    def swapped(self, one: str, other: str) -> "Fight":
        """Two combatants exchange their places in the order."""
        first, second = self.places[one], self.places[other]
        fight = self.placed(one, first.but(rank=second.rank))
        return fight.placed(other, second.but(rank=first.rank))

    def in_rounds(self, rounds: int) -> Moment:
        return Moment(
            round=self.marker.round + rounds, combatant=self.marker.active, rank=self._active_rank or ()
        )

    def has_reached(self, moment: Moment) -> bool:
        if self.marker.round != moment.round:
            return self.marker.round > moment.round
        if place := self.places.get(moment.combatant or ""):
            return place.acted_in >= moment.round
        return (self._active_rank or ()) <= moment.rank
