"""Prints one figure of a club: the `cost` of an act in milliseconds, or the server's `capacity` in tables.

It measures the checkout on `PYTHONPATH`, which may be an older one, so it imports only `benchmarks.club`.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil

from benchmarks import club

WARM_UP, ROUNDS = 3, 12
SIZES = range(20, 81, 10)
ACTS, PAUSE = 300, 10
"""Each size of club plays about this many acts, with this many seconds between two at a table."""
SECONDS_ALONE = 30
"""For each game."""
SLOWEST = 3
"""The 95th percentile that a club may reach, against a lone table's."""


@contextmanager
def serving(count):
    """The server's process, and its tables. The screens of each connect when it is taken."""
    with ExitStack() as stack:
        server = club.Server(stack.enter_context(TemporaryDirectory()))
        gate = club.Gate(club.database(server.folder))
        cookies = [club.seat_table(gate, system) for system in islice(cycle(club.GAMES), count)]
        gate.store.close()
        stack.callback(server.kill)
        process = psutil.Process(server.start().process.pid)

        def connect(cookie):
            return stack.enter_context(club.Screen(server.url, cookie, recording=False))

        yield process, (club.Table(list(map(connect, six)), seed) for seed, six in enumerate(cookies))


def take_turns(tables, rounds):
    """With no rest but that which keeps two rolls from being a double tap."""
    for _ in range(rounds):
        start = time.monotonic()
        for table in tables:
            table._act()
        time.sleep(max(0, start + 2 * club.SHORTEST_PAUSE - time.monotonic()))


def cost():
    with serving(len(club.GAMES)) as (process, waiting):
        take_turns(tables := list(waiting), WARM_UP)
        before = sum(process.cpu_times()[:2])
        take_turns(tables, ROUNDS)
        assert not any(table.unseen for table in tables)
        return 1000 * (sum(process.cpu_times()[:2]) - before) / ROUNDS / len(tables)


def slow_delay(delays):
    return 1000 * quantiles(delays, n=20, method="inclusive")[-1]


def play_together(tables):
    seconds, pause = ACTS * PAUSE / len(tables), PAUSE - club.SHORTEST_PAUSE
    with ThreadPoolExecutor(len(tables)) as pool:
        return [delay for one in pool.map(lambda table: table.play(seconds, pause), tables) for delay in one]


def capacity():
    """The club grows until it is too slow. The last two sizes give the limit by interpolation."""
    with serving(SIZES[-1]) as (process, waiting):
        take_turns(tables := list(islice(waiting, len(club.GAMES))), WARM_UP)
        alone = [delay for table in tables for delay in table.play(SECONDS_ALONE, club.SHORTEST_PAUSE)]
        print(f"A lone table: {len(alone)} acts, {slow_delay(alone):.0f} ms", file=sys.stderr)
        held, held_ratio = 1, 1
        for size in SIZES:
            tables += islice(waiting, size - len(tables))
            process.cpu_percent()
            slow = slow_delay(play_together(tables))
            assert not any(table.unseen for table in tables)
            ratio, busy = slow / slow_delay(alone), process.cpu_percent()
            print(f"{size} tables: {slow:.0f} ms, {ratio:.2f} ×, {busy:.0f} % of a core", file=sys.stderr)
            if ratio > SLOWEST:
                return held + (size - held) * (SLOWEST - held_ratio) / (ratio - held_ratio)
            held, held_ratio = size, ratio
        return held


if __name__ == "__main__":
    print({"cost": cost, "capacity": capacity}[sys.argv[1]]())
