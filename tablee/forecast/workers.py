"""Runs functions in worker processes, so that pages stay responsive."""

import os
import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from subprocess import PIPE, Popen
from typing import Any, TypeVar

T = TypeVar("T")
_Job = tuple[Future[Any], bytes]


class WorkerError(Exception):
    """The worker died, or the function raised something other than a refusal."""


class WorkerPool:
    """The processes start with the first job. They have a low priority, so they use only spare time."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        self._started = threading.Lock()

    def run(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """The function must belong to a module, and its arguments and result must be picklable."""
        future: Future[T] = Future()
        self._jobs.put((future, pickle.dumps((function, arguments))))
        if self._started.acquire(blocking=False):
            for _ in range(self.size):
                threading.Thread(target=self._keep_a_worker, daemon=True).start()
        return future

    def _keep_a_worker(self) -> None:
        command = sys.executable, "-m", "tablee.forecast.worker"
        while True:
            with suppress(BrokenPipeError), Popen(command, stdin=PIPE, stdout=PIPE) as worker:
                while self._serve(worker, *self._jobs.get()):
                    pass

    def _serve(self, worker: Popen[bytes], future: Future[Any], call: bytes) -> bool:
        """False if the worker has died."""
        assert worker.stdin and worker.stdout
        if not future.set_running_or_notify_cancel():
            return True
        try:
            worker.stdin.write(call)
            worker.stdin.flush()
            result, refusal = pickle.load(worker.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            future.set_exception(WorkerError())
            return False
        if refusal:
            future.set_exception(refusal())
        else:
            future.set_result(result)
        return True


WORKERS = WorkerPool(min(4, os.cpu_count() or 1))
