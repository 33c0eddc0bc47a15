"""What the workers do for a balance report."""

import pickle
import signal
import threading
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from time import process_time
from typing import Any, NoReturn, TypeVar, cast

from rules.core.refusal import Refusal
from rules.simulation.balance.bench import Bench

T = TypeVar("T")

LONGEST_JOB = 5
"""In seconds of the processor. A job takes a fraction of one, unless a game file was written to be slow."""


class _OutOfTime(BaseException):
    """Not a refusal, which a simulated fight would take for an action that is not allowed."""


def too_slow() -> Refusal:
    return Refusal(
        "workbench.too_slow", "With these rules, fights take too long to simulate. The report stops here."
    )


@lru_cache(maxsize=8)
def _bench(pickled: bytes) -> Bench:
    """The same objects for every job of a report, since the rules' caches go by identity."""
    return cast(Bench, pickle.loads(pickled))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Interrupts the main thread. Timers that send a signal do not exist on Windows."""
    deadline, done = process_time() + seconds, threading.Event()

    def give_up(*_: object) -> NoReturn:
        raise _OutOfTime

    def watch() -> None:
        while not done.wait(seconds / 10):
            if process_time() > deadline:
                interrupt_main(signal.SIGABRT)
                return

    watcher, usual = threading.Thread(target=watch), signal.signal(signal.SIGABRT, give_up)
    try:
        try:
            watcher.start()
            yield
        finally:
            done.set()
            watcher.join()
    except _OutOfTime:
        raise too_slow() from None
    finally:
        signal.signal(signal.SIGABRT, usual)


def run_job(job: Callable[..., T], bench: bytes, arguments: tuple[Any, ...]) -> T:
    with time_limit(LONGEST_JOB):
        return job(_bench(bench), *arguments)
