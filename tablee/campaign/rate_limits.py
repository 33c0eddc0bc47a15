"""Rate limits on requests from browsers. Scripts and demos are not limited."""

import threading
import time
from collections import deque
from ipaddress import ip_network
from math import ceil

from rules.core.refusal import Refusal

MINUTE, HOUR = 60, 3600


class RateLimit:
    """Allows each client at most `times` requests in any window of `seconds`."""

    def __init__(self, times: int, seconds: int) -> None:
        self.times = times
        self._seconds = seconds
        self._spent: dict[str, deque[float]] = {}
        self._lock = threading.Lock()

    def spend(self, client: str) -> None:
        with self._lock:
            now = time.monotonic()
            spent = self._spent.setdefault(client, deque(maxlen=self.times))
            if len(spent) == self.times and (wait := spent[0] + self._seconds - now) > 0:
                message = "That is too many in a short time. Try again in {minutes} min."
                raise Refusal("too_often", message, minutes=ceil(wait / MINUTE))
            spent.append(now)

    def prune(self) -> None:
        with self._lock:
            since = time.monotonic() - self._seconds
            self._spent = {client: spent for client, spent in self._spent.items() if spent[-1] > since}


class RateLimits:
    """The limits by address are generous, because a whole club may share one address."""

    def __init__(self) -> None:
        self.commands = RateLimit(300, MINUTE)
        self.joins = RateLimit(200, HOUR)
        self.starts = RateLimit(40, HOUR)
        self.all_starts = RateLimit(400, HOUR)
        self.keys = RateLimit(30, HOUR)
        self.uploads = RateLimit(100, HOUR)
        self.pictures = RateLimit(400, HOUR)

    def prune(self) -> None:
        for limit in vars(self).values():
            limit.prune()


def client_network(address: str | None) -> str:
    """The key to rate-limit an address by. An IPv6 subscriber controls a whole /64."""
    try:
        network = ip_network((address or "").removeprefix("::ffff:"))
    except ValueError:
        return ""
    return str(network.supernet(new_prefix=64) if network.version == 6 else network)
