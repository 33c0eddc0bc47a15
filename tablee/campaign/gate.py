"""The one way in which a campaign changes."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from rules.dice.source import FaceSource, random_faces
from rules.refusal import Refusal, not_allowed
from tablee.campaign.work import Command, Work
from tablee.records.campaign import Seat
from tablee.records.ids import new_id
from tablee.records.journal import Entry
from tablee.records.state import State
from tablee.store.campaigns import SeatKey, Store

RECENT = 200
"""How many entries, and how many command ids, a campaign keeps in memory."""

Listener = Callable[[str], None]
"""Told which screen has changed a campaign."""


@dataclass(frozen=True)
class Snapshot:
    state: State
    recent: tuple[Entry, ...] = ()
    """The newest first."""
    commands: tuple[str, ...] = ()
    version: int = 0

    def seat(self, id_: str) -> Seat:
        seat = self.state.seats.get(id_)
        if seat is None or seat.removed:
            raise Refusal("no_seat", "You no longer have a seat at this table.")
        return seat


class Gate:
    def __init__(self, database: Path, faces: FaceSource | None = None) -> None:
        self.store = Store(database)
        self._listeners: dict[str, set[Listener]] = defaultdict(set)
        self._faces = faces or random_faces()
        self._open: dict[str, Snapshot] = {}
        self._lock = threading.RLock()

    def snapshot(self, campaign: str) -> Snapshot:
        if campaign not in self._open:
            with self._lock:
                if campaign not in self._open:
                    recent = tuple(self.store.entries(campaign, limit=RECENT))
                    state = self.store.load(campaign)
                    done = (*state.pending, *(entry.id for entry in recent))
                    self._open[campaign] = Snapshot(state, recent, done)
        return self._open[campaign]

    def submit(self, key: SeatKey, command: Command, command_id: str = "", screen: str = "") -> None:
        """Checks the seat's right, drops a repeat, runs the command, commits, then tells the screens."""
        with self._lock:
            snapshot = self.snapshot(key.campaign)
            seat = snapshot.seat(key.seat)
            if command_id in snapshot.commands:
                return
            if not (seat.is_gm or command.allowed(seat, snapshot.state)):
                raise not_allowed()
            self._carry_out(snapshot, snapshot.state, seat, command, command_id)
        self._ring(key.campaign, screen)

    def admit(self, campaign: str | State, seat: Seat, command: Command) -> None:
        """For someone who has no seat yet: the caller has checked their link, or the campaign is new."""
        with self._lock:
            if isinstance(campaign, State):
                snapshot, state = Snapshot(State()), campaign
            else:
                snapshot = self.snapshot(campaign)
                state = snapshot.state
            self._carry_out(snapshot, state, seat, command, "")
        self._ring(state.campaign.id, "")

    def _carry_out(
        self, snapshot: Snapshot, state: State, seat: Seat, command: Command, command_id: str
    ) -> None:
        last_number = snapshot.recent[0].number if snapshot.recent else 0
        work = Work(state, seat, command_id or new_id(), last_number, self.store, self._faces)
        try:
            command.run(work)
            # Rules copy records unchecked, and what is stored must load again.
            for kind, _, _, record in work.state.changed_since(snapshot.state):
                if record is not None:
                    kind.model.model_validate(record.model_dump(mode="json", warnings=False))
        except ValidationError as error:
            raise Refusal.of(error) from error
        self.store.save(snapshot.state, work.state, work.entries, work.undone, work.seated)
        kept = (entry.but(undone=True) if entry.id in work.undone else entry for entry in snapshot.recent)
        self._open[state.campaign.id] = Snapshot(
            work.state,
            (*reversed(work.entries), *kept)[:RECENT],
            (work.command_id, *snapshot.commands)[:RECENT],
            snapshot.version + 1,
        )

    @contextmanager
    def listening(self, campaign: str, listener: Listener) -> Iterator[None]:
        self._listeners[campaign].add(listener)
        try:
            yield
        finally:
            self._listeners[campaign].discard(listener)

    def _ring(self, campaign: str, screen: str) -> None:
        for listener in self._listeners[campaign].copy():
            listener(screen)
