"""Background threads for work on an outside service, which may hang and must not keep the server alive."""

import logging
import threading
import time
from collections.abc import Callable


class Workers:
    """Runs `work(key)` for each key that is added, never twice at once for the same key."""

    def __init__(self, work: Callable[[str], None], most: int) -> None:
        self._work, self._free = work, most
        self._waiting: dict[str, float] = {}
        self._running: dict[str, float] = {}
        self._changed = threading.Condition()

    def add(self, key: str, *, first: bool = False) -> None:
        """A key that is being worked on is run once more afterwards."""
        with self._changed:
            since = self._waiting.setdefault(key, time.monotonic())
            if first:
                self._waiting = {key: since} | self._waiting
            if self._free and key not in self._running:
                self._free -= 1
                threading.Thread(target=self._run, daemon=True).start()

    def delay(self, key: str) -> float:
        """Seconds since the key was added, or 0 once its work is done."""
        with self._changed:
            since = self._running.get(key) or self._waiting.get(key)
        return time.monotonic() - since if since else 0.0

    def wait(self, seconds: float, key: str | None = None) -> bool:
        """Whether the work for this key, or all of it, was done in time."""

        def is_done() -> bool:
            left = self._waiting.keys() | self._running.keys()
            return not left if key is None else key not in left

        with self._changed:
            return self._changed.wait_for(is_done, seconds)

    def _run(self) -> None:
        key = None
        while (key := self._next(key)) is not None:
            try:
                self._work(key)
            except Exception:
                logging.getLogger(__name__).exception("A background job failed.")

    def _next(self, done: str | None) -> str | None:
        with self._changed:
            if done is not None:
                del self._running[done]
            key = next((one for one in self._waiting if one not in self._running), None)
            if key is None:
                self._free += 1
            else:
                self._running[key] = self._waiting.pop(key)
            self._changed.notify_all()
            return key
