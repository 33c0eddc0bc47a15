"""The balance reports that are under way. They take only the time that forecasts leave."""

import pickle
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from time import monotonic
from typing import Any, TypeVar

from rules.core.refusal import Refusal
from rules.simulation.balance.bench import Bench
from rules.simulation.balance.report import Report, report_in_steps
from tablee.forecast.pool import FORECASTER
from tablee.forecast.report_jobs import run_job, too_slow
from tablee.forecast.workers import WORKERS, WorkerError

T = TypeVar("T")

PAUSE_AFTER, STOP_AFTER = 5, 180
"""The seconds without news of its tab after which a report pauses, and after which it is given up."""
LONGEST = 15 * 60
"""The seconds that a report may spend in the workers."""
MOST_FOR_VISITORS, MOST = 3, 6
"""Reports at once. Those who have a seat keep some places, however many visitors come."""
_POLL = 0.1


class _Stopped(Exception):
    pass


class ReportTask:
    def __init__(self, benches: Sequence[Bench], free_workers: threading.Semaphore) -> None:
        self.benches = tuple(benches)
        self.report: Report | None = None
        self.refusal: Refusal | None = None
        """Why it could not be finished."""
        self._free_workers, self._over = free_workers, threading.Event()
        self._wanted_at, self._spent = monotonic(), 0.0
        self.thread = threading.Thread(target=self._work, daemon=True)

    @property
    def progress(self) -> float:
        return self.report.progress if self.report else 0

    @property
    def is_running(self) -> bool:
        return not self._over.is_set()

    @property
    def is_paused(self) -> bool:
        return monotonic() - self._wanted_at > PAUSE_AFTER

    def keep_going(self) -> None:
        """To be called for as long as someone is looking."""
        self._wanted_at = monotonic()

    def stop(self) -> None:
        self._over.set()

    def _work(self) -> None:
        try:
            for report in report_in_steps(self.benches, self._run):
                if self.is_running:
                    self.report = report
        except _Stopped:
            pass
        except Refusal as refusal:
            self.refusal = refusal.with_traceback(None)
        except WorkerError:
            message = "A fight could not be simulated with these rules. The report stops here."
            self.refusal = Refusal("workbench.failed", message)
        finally:
            self.stop()

    def _run(self, job: Callable[..., T], bench: Bench, calls: Iterable[tuple[Any, ...]]) -> list[T]:
        pickled, jobs = pickle.dumps(bench), []
        for arguments in calls:
            self._wait_for_a_worker()
            jobs.append(self._started(WORKERS.run(run_job, job, pickled, arguments)))
            # A failure ends the report at once, since the next jobs would most likely fail as slowly.
            for recent in jobs[-WORKERS.size - 1 :]:
                if recent.done():
                    recent.result()
        return [one.result() for one in jobs]

    def _started(self, job: Future[T]) -> Future[T]:
        start = monotonic()

        def finished(_: Future[T]) -> None:
            self._spent += monotonic() - start
            self._free_workers.release()

        job.add_done_callback(finished)
        return job

    def _wait_for_a_worker(self) -> None:
        """Nothing is queued ahead, so a forecast waits at most for the jobs that have begun."""
        while self.is_running and monotonic() - self._wanted_at < STOP_AFTER:
            if self._spent > LONGEST:
                raise too_slow()
            self._free_workers.acquire()
            if self.is_running and not (self.is_paused or FORECASTER.is_busy):
                return
            self._free_workers.release()
            self._over.wait(_POLL)
        raise _Stopped


class Reports:
    def __init__(self) -> None:
        self._tasks: list[ReportTask] = []
        self._lock = threading.Lock()
        self._free_workers = threading.Semaphore(WORKERS.size)

    def start(self, benches: Sequence[Bench], *, has_seat: bool) -> ReportTask:
        """When there is no room, a report that nobody is looking at gives up its place."""
        most = MOST if has_seat else MOST_FOR_VISITORS
        with self._lock:
            self._tasks = [one for one in self._tasks if one.is_running]
            for unwatched in [one for one in self._tasks if one.is_paused]:
                if len(self._tasks) >= most:
                    unwatched.stop()
                    self._tasks.remove(unwatched)
            if len(self._tasks) >= most:
                message = "The workbench is already making several reports. Try again in a minute."
                raise Refusal("workbench.busy", message)
            self._tasks.append(task := ReportTask(benches, self._free_workers))
        task.thread.start()
        return task


REPORTS = Reports()
