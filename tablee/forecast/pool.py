"""The forecasts that pages are waiting for, refined in the background."""

import pickle
import threading
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from time import monotonic
from typing import TypeVar, cast

from rules.core.refusal import Refusal, gone
from rules.engine.action import Action
from rules.engine.tactics import Careless
from rules.simulation.forecast import BATCH
from rules.simulation.sizing import next_count
from rules.simulation.tally import Tally
from rules.world.character import Character
from rules.world.world import World
from tablee.forecast import jobs
from tablee.forecast.workers import WORKERS, WorkerError

IDLE_TIMEOUT = 3
"""A forecast is paused when nobody has requested it for this many seconds."""
CACHE_SIZE = 32


@dataclass
class _Task(ABC):
    system: str
    world: World
    failed: bool = field(default=False, init=False)
    wanted_at: float = field(default=0, init=False)

    @cached_property
    def pickled_world(self) -> bytes:
        return pickle.dumps(self.world)

    @property
    @abstractmethod
    def is_settled(self) -> bool: ...

    @abstractmethod
    def refine(self) -> None:
        """One short step."""


@dataclass
class Estimate(_Task):
    """A fight as the party plays it well, and carelessly. Foes play well in both."""

    change: Action | None
    tally: Tally = field(default_factory=Tally)
    careless: Tally = field(default_factory=Tally)

    @property
    def progress(self) -> float:
        return min(self.tally.progress, self.careless.progress)

    @property
    def is_settled(self) -> bool:
        return self.failed or self.progress == 1

    def refine(self) -> None:
        is_careless = self.careless.progress < self.tally.progress
        tally, party = (self.careless, Careless()) if is_careless else (self.tally, None)
        batches = [
            WORKERS.run(jobs.batch, self.system, self.pickled_world, first, self.change, party)
            for first in range(tally.fights, tally.fights + WORKERS.size * BATCH, BATCH)
        ]
        for batch in batches:
            # Drop surplus batches, so that the result does not depend on the number of workers.
            if tally.progress < 1:
                tally += batch.result()
        if is_careless:
            self.careless = tally
        else:
            self.tally = tally


@dataclass
class Sizing(_Task):
    """The party's chance against different numbers of a foe."""

    foe: Character
    chances: dict[int, float] = field(default_factory=dict)

    @property
    def is_settled(self) -> bool:
        return self.failed or next_count(self.chances) is None

    def refine(self) -> None:
        if count := next_count(self.chances):
            chance = WORKERS.run(
                jobs.chance_against, self.system, self.pickled_world, self.foe, count
            ).result()
            self.chances = self.chances | {count: chance}


T = TypeVar("T", bound=_Task)


class Forecaster:
    """Gives the current state of a forecast, and refines it for as long as callers keep requesting it."""

    def __init__(self) -> None:
        self._tasks: dict[str, _Task] = {}
        self._wanted = threading.Condition()
        self._thread: threading.Thread | None = None

    def estimate(self, system: str, world: World, change: Action | None = None) -> Estimate:
        return self._request(Estimate(system, _without_scenery(world), change))

    def sizing(self, system: str, world: World, foe: str) -> Sizing:
        """Varies the number of the staged foes who are of this one's kind. The others stay."""
        if (kind := world.characters.get(foe)) is None:
            raise gone()
        others = {
            id_: one
            for id_, one in world.characters.items()
            if (one.role, one.plain_name) != (kind.role, kind.plain_name)
        }
        world = _without_scenery(world)._replace(characters=others)
        return self._request(Sizing(system, world, kind.but(id="", name=kind.plain_name)))

    @property
    def is_busy(self) -> bool:
        """Whether a page is waiting for a forecast. Longer work leaves the workers alone meanwhile."""
        with self._wanted:
            return self._next() is not None

    def _request(self, fresh: T) -> T:
        key = repr(fresh)
        with self._wanted:
            task = self._tasks.pop(key, fresh)
            task.wanted_at = monotonic()
            self._tasks = dict([*self._tasks.items(), (key, task)][-CACHE_SIZE:])
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()
            self._wanted.notify()
        return cast(T, task)

    def _next(self) -> _Task | None:
        """The most recently requested task that still needs work."""
        since = monotonic() - IDLE_TIMEOUT
        newest_first = reversed(self._tasks.values())
        return next((one for one in newest_first if one.wanted_at > since and not one.is_settled), None)

    def _work(self) -> None:
        while True:
            with self._wanted:
                task = self._wanted.wait_for(self._next)
            assert task
            try:
                task.refine()
            except (WorkerError, Refusal):
                task.failed = True


def _without_scenery(world: World) -> World:
    return world._replace(hexes={}, maps={}, random_tables={})


FORECASTER = Forecaster()
