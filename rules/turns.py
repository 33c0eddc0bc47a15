"""The turn order of a fight, in any game."""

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
    rounds_owed: int = Field(0, ge=0)
    """Rounds that have begun and whose effects are still to come."""
    departed: dict[str, int] = {}
    """The `acted_in` of those who left, so that coming back gives no second turn."""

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
        acted_in = self.marker.round if too_late else self.departed.get(combatant, 0)
        fight = self.placed(combatant, Place(rank=rank, acted_in=acted_in))
        return fight.but(departed=without(self.departed, combatant))

    def left_by(self, combatant: str) -> "Fight":
        departed = self.departed | {combatant: self.places[combatant].acted_in}
        return self.but(places=without(self.places, combatant), departed=departed)

    def advanced(self) -> "Fight":
        """With the marker on the next combatant, whether they can act or not."""
        order, round_ = self.order, self.marker.round
        following = next((one for one in order if self.places[one].acted_in < round_), None)
        if following is None:
            following, round_ = order[0], round_ + 1
        fight = self.placed(following, self.places[following].but(acted_in=round_))
        owed = self.rounds_owed + round_ - self.marker.round
        return fight.but(marker=Marker(round=round_, active=following), rounds_owed=owed)

    def swapped(self, one: str, other: str) -> "Fight":
        """Two combatants exchange their places in the order."""
        first, second = self.places[one], self.places[other]
        fight = self.placed(one, first.but(rank=second.rank))
        return fight.placed(other, second.but(rank=first.rank))

    def slipped_past(self, mover: str, neighbour: str) -> "Fight":
        """As `swapped`, but the mover ties with their neighbour, whose initiative stays what it was."""
        tie, order = self.places[neighbour].rank[:-1], self.swapped(mover, neighbour).order
        tied = [one for one in order if one == mover or self.places[one].rank[:-1] == tie]
        places = {one: self.places[one].but(rank=(*tie, -n)) for n, one in enumerate(tied)}
        return self.but(places=self.places | places)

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
