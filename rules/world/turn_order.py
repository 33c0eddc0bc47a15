"""The turn order of a fight, in any game."""

from pydantic import Field

from rules.core.model import Model, without

Initiative = tuple[int, ...]
"""The initiative followed by its tie-breakers. The highest acts first."""


class TurnSlot(Model):
    rank: Initiative
    acted_in: int = 0
    """The last round in which this combatant had their turn, so that reordering never gives or steals one."""
    skipped: bool = False
    """Their last turn was passed over, because they could not act."""


class TurnMarker(Model):
    round: int = 1
    active: str | None = None


class TurnTime(Model):
    """The start of a combatant's turn in some round. It keeps their rank in case they leave the fight."""

    round: int
    combatant: str | None
    rank: Initiative


class Fight(Model):
    places: dict[str, TurnSlot] = Field({}, max_length=100)
    marker: TurnMarker = TurnMarker()
    shown: TurnMarker = TurnMarker()
    """The marker that players see. It lags during the turn of a hidden foe that follows another foe."""
    extra_turns: tuple[str, ...] = ()
    """Who acts before the marker's combatant: hidden foes it has passed, and anyone given a turn back."""
    rounds_owed: int = Field(0, ge=0)
    """Rounds that have begun but whose effects have not been applied yet."""
    departed: dict[str, int] = {}
    """The `acted_in` of those who left, so that coming back gives no second turn."""
    departed_ranks: dict[str, Initiative] = {}
    """The initiative of those who left, reused if they return."""
    actions_taken: dict[str, TurnMarker] = {}
    """The turn in which each hero's action was taken, by action id. Entries stay, so each undoes alone."""

    @property
    def active(self) -> str | None:
        """Whose turn it is, as the GM sees it."""
        return self.extra_turns[0] if self.extra_turns else self.marker.active

    @property
    def has_begun(self) -> bool:
        """False while the first turn waits for initiatives."""
        return any(slot.acted_in for slot in self.places.values()) or any(self.departed.values())

    @property
    def order(self) -> list[str]:
        return sorted(self.places, key=lambda combatant: self.places[combatant].rank, reverse=True)

    @property
    def _active_rank(self) -> Initiative | None:
        slot = self.places.get(self.marker.active or "")
        return slot.rank if slot else None

    def placed(self, combatant: str, slot: TurnSlot) -> "Fight":
        return self.but(places=self.places | {combatant: slot})

    def joined_by(self, combatant: str, rank: Initiative) -> "Fight":
        """Add a combatant, last among ties. Anyone above the active one waits for the next round."""
        tied = [slot.rank[-1] for slot in self.places.values() if slot.rank[:-1] == rank]
        rank = (*rank, min(tied, default=1) - 1)
        too_late = self._active_rank is not None and rank > self._active_rank
        acted_in = self.marker.round if too_late else self.departed.get(combatant, 0)
        fight = self.placed(combatant, TurnSlot(rank=rank, acted_in=acted_in))
        return fight.but(
            departed=without(self.departed, combatant), departed_ranks=without(self.departed_ranks, combatant)
        )

    def left_by(self, combatant: str) -> "Fight":
        slot = self.places[combatant]
        return self.without_extra_turn(combatant).but(
            places=without(self.places, combatant),
            departed=self.departed | {combatant: slot.acted_in},
            departed_ranks=self.departed_ranks | {combatant: slot.rank[:-1]},
        )

    def with_extra_turn(self, combatant: str) -> "Fight":
        return self.but(extra_turns=tuple(dict.fromkeys((*self.extra_turns, combatant))))

    def without_extra_turn(self, combatant: str) -> "Fight":
        return self.but(extra_turns=tuple(one for one in self.extra_turns if one != combatant))

    def advanced(self) -> "Fight":
        """Move the marker to the next combatant, whether they can act or not."""
        places, round_, owed = self.places, self.marker.round, self.rounds_owed
        if not (waiting := [one for one, slot in places.items() if slot.acted_in < round_]):
            waiting, round_, owed = list(places), round_ + 1, owed + 1
        following = max(waiting, key=lambda one: places[one].rank)
        return self.but(
            places=places | {following: places[following].but(acted_in=round_, skipped=False)},
            marker=TurnMarker(round=round_, active=following),
            rounds_owed=owed,
        )

    def swapped(self, one: str, other: str) -> "Fight":
        """Two combatants exchange their places in the order."""
        first, second = self.places[one], self.places[other]
        fight = self.placed(one, first.but(rank=second.rank))
        return fight.placed(other, second.but(rank=first.rank))

    def moved_past(self, mover: str, other: str) -> "Fight":
        """Move `mover` just past `other`, at the same initiative. Nobody else moves."""
        is_ahead = self.places[mover].rank > self.places[other].rank
        tie = self.places[other].rank[:-1]
        tied = [one for one in self.order if one != mover and self.places[one].rank[:-1] == tie]
        tied.insert(tied.index(other) + is_ahead, mover)
        places = {one: self.places[one].but(rank=(*tie, -n)) for n, one in enumerate(tied)}
        return self.but(places=self.places | places)

    def in_rounds(self, rounds: int) -> TurnTime:
        return TurnTime(
            round=self.marker.round + rounds, combatant=self.marker.active, rank=self._active_rank or ()
        )

    def has_reached(self, time: TurnTime) -> bool:
        if self.marker.round != time.round:
            return self.marker.round > time.round
        if slot := self.places.get(time.combatant or ""):
            return slot.acted_in >= time.round
        return (self._active_rank or ()) <= time.rank
