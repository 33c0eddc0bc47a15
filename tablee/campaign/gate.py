"""The gate: every change to a campaign is checked, run and committed here."""

import threading
import time
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from weakref import WeakValueDictionary

from pydantic import ValidationError

from rules.core.refusal import Refusal, not_allowed
from rules.dice.notation import check_typed_dice
from rules.dice.source import FaceSource, random_faces
from tablee.campaign.commands.pending_actions import refresh_pending
from tablee.campaign.commands.sketch import follow_fight
from tablee.campaign.commands.unit_of_work import Command, UnitOfWork
from tablee.campaign.notifications import seats_to_notify
from tablee.campaign.rate_limits import RateLimits
from tablee.campaign.views.caches import open_campaigns
from tablee.records.campaign import Seat
from tablee.records.ids import new_id
from tablee.records.journal import Entry
from tablee.records.state import State
from tablee.store.campaign_list import erase
from tablee.store.campaigns import SeatKey, Store

RECENT = 200
"""How many entries, and how many command ids, a campaign keeps in memory."""

Listener = Callable[[str], None]
"""Called with the id of the screen that changed a campaign."""


@dataclass(frozen=True)
class Snapshot:
    state: State
    recent: tuple[Entry, ...] = ()
    """The newest first, without their changes."""
    commands: tuple[str, ...] = ()
    versions: Mapping[str, int] = field(default_factory=dict)
    """For each seat, the number of commands that changed what it can see."""

    def version_for(self, seat: Seat) -> int:
        """Players' browsers receive this number, so secret actions must not increase it."""
        return self.versions.get(seat.id, 0)

    def seat(self, id_: str) -> Seat:
        if any(campaign.deleted_at for campaign in self.state.campaigns.values()):
            message = "This campaign has been deleted. Its GM can bring it back from the welcome page."
            raise Refusal("campaign_deleted", message)
        seat = self.state.seats.get(id_)
        if seat is None or seat.removed:
            raise Refusal("no_seat", "You no longer have a seat at this table.")
        return seat


class Gate:
    def __init__(self, database: Path, faces: FaceSource | None = None) -> None:
        self.store = Store(database)
        self.limits = RateLimits()
        self.observers: list[Callable[[State, Sequence[Entry]], None]] = []
        """Given each commit's state and new entries, in order. They must neither wait nor raise."""
        self._faces = faces or random_faces()
        self._open: dict[str, Snapshot] = {}
        self._closed: dict[str, Snapshot] = {}
        self._used_at: dict[str, float] = {}
        self._listeners: dict[Listener, tuple[str, str | None]] = {}
        self._locks: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._locking = threading.Lock()

    def snapshot(self, campaign: str) -> Snapshot:
        self._used_at[campaign] = time.monotonic()
        if snapshot := self._open.get(campaign):
            return snapshot
        with self._lock_of(campaign):
            if campaign not in self._open:
                recent = tuple(self.store.journal(campaign).latest(RECENT))
                state = self.store.load(campaign)
                done = (*state.pending, *(entry.id for entry in recent))
                last = self._closed.pop(campaign, Snapshot(state))
                self._open[campaign] = Snapshot(state, recent, done, last.versions)
                open_campaigns.add(campaign)
            return self._open[campaign]

    def submit(self, key: SeatKey, command: Command, command_id: str = "", screen: str = "") -> None:
        """Checks permission, ignores a duplicate, runs and commits the command, then notifies screens."""
        if screen:
            self.limits.commands.spend(f"{key.campaign} {key.seat}")
        with self._lock_of(key.campaign):
            snapshot = self.snapshot(key.campaign)
            seat = snapshot.seat(key.seat)
            if command_id in snapshot.commands:
                return
            if seat.is_display or not (seat.is_gm or command.allowed(seat, snapshot.state)):
                raise not_allowed()
            notified = self._run_and_commit(snapshot, snapshot.state, seat, command, command_id)
        self._notify(key.campaign, notified, screen)

    def admit(self, campaign: str | State, seat: Seat, command: Command) -> None:
        """Runs a command with no permission check: the caller checked a link, or the campaign is new."""
        id_ = campaign.campaign.id if isinstance(campaign, State) else campaign
        with self._lock_of(id_):
            if isinstance(campaign, State):
                snapshot, state = Snapshot(State()), campaign
            else:
                snapshot = self.snapshot(campaign)
                state = snapshot.state
            notified = self._run_and_commit(snapshot, state, seat, command, "")
        self._notify(id_, notified, "")

    def _lock_of(self, campaign: str) -> threading.RLock:
        """One lock for each campaign, so that a slow command blocks no other campaign."""
        with self._locking:
            return self._locks.setdefault(campaign, threading.RLock())

    def _run_and_commit(
        self, snapshot: Snapshot, state: State, seat: Seat, command: Command, command_id: str
    ) -> set[str]:
        """Returns the ids of the seats to notify."""
        last_number = snapshot.recent[0].number if snapshot.recent else 0
        uow = UnitOfWork(state, seat, command_id or new_id(), last_number, self.store, self._faces)
        try:
            command.run(uow)
            refresh_pending(uow, snapshot.state)
            follow_fight(uow, snapshot.state)
            # Rules copy records without validation, so check that each can be loaded again.
            for kind, _, old, record in uow.state.changed_since(snapshot.state):
                if record is not None:
                    kind.model.model_validate(record.model_dump(mode="json", warnings=False))
                    check_typed_dice(old, record)
        except ValidationError as error:
            raise Refusal.of(error) from error
        notified = seats_to_notify(snapshot.state, uow)
        self.store.save(snapshot.state, uow.state, uow.entries, uow.undone, uow.seated)
        kept = (entry.but(undone=True) if entry.id in uow.undone else entry for entry in snapshot.recent)
        open_campaigns.add(state.campaign.id)
        self._open[state.campaign.id] = Snapshot(
            uow.state if any(uow.state.changed_since(snapshot.state)) else snapshot.state,
            (*(entry.but(changes=()) for entry in reversed(uow.entries)), *kept)[:RECENT],
            (uow.command_id, *snapshot.commands)[:RECENT],
            {id_: snapshot.versions.get(id_, 0) + (id_ in notified) for id_ in uow.state.seats},
        )
        for observer in self.observers:
            observer(uow.state, uow.entries)
        return notified

    @contextmanager
    def listening(self, campaign: str, listener: Listener, seat: str | None = None) -> Iterator[None]:
        """Subscribes to a campaign's changes or, given a seat, to those that it can see."""
        self._listeners[listener] = campaign, seat
        try:
            yield
        finally:
            del self._listeners[listener]

    def _notify(self, campaign: str, notified: Container[str], screen: str) -> None:
        for listener, (subscribed, seat) in self._listeners.copy().items():
            if subscribed == campaign and (seat is None or seat in notified):
                listener(screen)

    def notify_gms(self, campaign: str | None = None) -> None:
        """Redraws the GMs' screens for a change that is not stored. By default, in every open campaign."""
        for id_ in [campaign] if campaign else self._open.copy():
            with self._lock_of(id_):
                if (snapshot := self._open.get(id_)) is None:
                    continue
                gms = {seat.id for seat in snapshot.state.seats.values() if seat.is_gm}
                raised = {seat: snapshot.versions.get(seat, 0) + 1 for seat in gms}
                self._open[id_] = replace(snapshot, versions={**snapshot.versions, **raised})
            self._notify(id_, gms, "")

    def is_open(self, campaign: str) -> bool:
        return campaign in self._open

    def close_idle(self, seconds: float) -> None:
        """Evicts from memory the campaigns that have no listener and were unused for this long."""
        for campaign in self._open.copy():
            with self._lock_of(campaign):
                has_listener = any(
                    subscribed == campaign for subscribed, _ in self._listeners.copy().values()
                )
                now = time.monotonic()
                if not has_listener and now - self._used_at.setdefault(campaign, now) >= seconds:
                    self._close(campaign)

    def erase(self, campaign: str) -> None:
        with self._lock_of(campaign):
            erase(self.store.database, campaign)
            self._close(campaign)
            self._closed.pop(campaign, None)

    @contextmanager
    def replacing(self, campaign: str) -> Iterator[None]:
        """Holds back commands while the caller rewrites the campaign's rows, then redraws every screen."""
        with self._lock_of(campaign):
            yield
            self._close(campaign)
            last = self._closed.get(campaign, Snapshot(State()))
            versions = {seat: last.versions.get(seat, 0) + 1 for seat in self.store.load(campaign).seats}
            self._closed[campaign] = Snapshot(State(), versions=versions)
        self._notify(campaign, versions, "")

    def _close(self, campaign: str) -> None:
        """Keeps the version counters on eviction, or reconnecting clients would miss updates."""
        open_campaigns.discard(campaign)
        if last := self._open.pop(campaign, None):
            self._closed[campaign] = Snapshot(State(), versions=last.versions)
        self._used_at.pop(campaign, None)
