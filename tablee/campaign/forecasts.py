"""Forecasts, refined in a worker process so that the screens keep their pace."""

import pickle
import subprocess
import sys
import threading
from dataclasses import dataclass, field
from time import monotonic

from rules.forecast import Tally
from rules.play.action import Action
from rules.world import World

MARGIN = 0.03
BATCH = 20
"""Fights played between two updates of the estimate."""
PATIENCE = 3
"""Seconds after which a forecast that nobody asks for is put on hold."""
KEPT = 32


@dataclass
class Estimate:
    system: str
    world: World
    change: Action | None
    tally: Tally = field(default_factory=Tally)
    failed: bool = False
    wanted_at: float = 0

    @property
    def progress(self) -> float:
        """The margin shrinks as the square root of the number of fights."""
        return min(1, (MARGIN / self.tally.margin) ** 2) if self.tally.fights else 0

    @property
    def is_settled(self) -> bool:
        return self.failed or self.progress == 1


class Forecaster:
    def __init__(self) -> None:
        self._estimates: dict[str, Estimate] = {}
        self._wanted = threading.Condition()
        self._thread: threading.Thread | None = None

    def estimate(self, system: str, world: World, change: Action | None = None) -> Estimate:
        """As it stands. It improves for as long as it is asked for, until it is settled."""
        world = world._replace(hexes={})
        with self._wanted:
            key = repr((world, change))
            estimate = self._estimates.pop(key, None) or Estimate(system, world, change)
            estimate.wanted_at = monotonic()
            self._estimates = dict([*self._estimates.items(), (key, estimate)][-KEPT:])
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()
            self._wanted.notify()
        return estimate

    def _next(self) -> Estimate | None:
        """The one asked for last."""
        since = monotonic() - PATIENCE
        return next(
            (
                one
                for one in reversed(self._estimates.values())
                if one.wanted_at > since and not one.is_settled
            ),
            None,
        )

    def _work(self) -> None:
        command = sys.executable, "-m", "tablee.campaign.forecast_worker"
        while True:
            with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
                while self._refine(worker):
                    pass

    def _refine(self, worker: "subprocess.Popen[bytes]") -> bool:
        """False if the worker has died, of a fight that the rules cannot play."""
        assert worker.stdin and worker.stdout
        with self._wanted:
            estimate = self._wanted.wait_for(self._next)
        assert estimate
        try:
            worker.stdin.write(
                pickle.dumps((estimate.system, estimate.world, BATCH, estimate.tally.fights, estimate.change))
            )
            worker.stdin.flush()
            estimate.tally += pickle.load(worker.stdout)
        except (EOFError, BrokenPipeError):
            estimate.failed = True
        return not estimate.failed


FORECASTER = Forecaster()
