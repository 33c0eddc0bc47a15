"""Tap to result, seen on another screen, and an idle table: `python -m benchmarks.screens`."""

import time
from contextlib import ExitStack
from itertools import cycle
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.odds import slowest_sheet_roll
from benchmarks.stopwatch import PAUSE_MS, WARM_UP, BarePage, BareServer, delays
from tests.browser.harness import LAPTOP, Person, Server, chromium

TAPS = 24
IDLE_SECONDS = 30
MASTERIES = [5], [6], [7], [8, 1], [8, 2], [8, 3], [8, 4], [8, 5], [8, 6], [8, 7]


def rolls(server, bare, player, gm):
    """Bare taps and real ones alternate, so that both meet the same load on the machine."""
    times = []
    for _, mastery in zip(range(WARM_UP + TAPS), cycle(MASTERIES)):
        bare.tap()
        server.load(*mastery, 5, 5)
        total = sum(mastery) + 5 + 3
        player.page.wait_for_timeout(PAUSE_MS)
        watched = [(player, ".annotation-text", f"▼ {total}"), (gm, ".st-key-latest .total", str(total))]
        times.append(delays(player.control("Lancer"), watched))
    return [median(column) for column in zip(*times[WARM_UP:], strict=True)]


def idle_share(server):
    process = psutil.Process(server.process.pid)
    process.cpu_percent()
    time.sleep(IDLE_SECONDS)
    return process.cpu_percent()


def main():
    with ExitStack() as stack:
        server, bare_server = (
            kind(stack.enter_context(TemporaryDirectory())) for kind in (Server, BareServer)
        )
        links = server.demo()
        for one in server, bare_server:
            stack.callback(one.kill)
            one.start()
        browser = stack.enter_context(chromium())
        bare = BarePage(browser, bare_server)
        player = Person(browser, server).open(links["player"]).go("Dés")
        gm = Person(browser, server, LAPTOP).open(links["gm"])
        own, elsewhere = rolls(server, bare, player, gm)
        for page in "Fiches", "Combat", "Carte", "Journal":
            Person(browser, server).open(links["player"]).go(page)
        idle = idle_share(server)
    roll, seconds = slowest_sheet_roll()
    print(f"Bare page               {bare.median:6.0f} ms")
    print(f"Tap to result           {own:6.0f} ms  {own / bare.median:.2f} × (target 2)")
    print(f"Seen on another screen  {elsewhere:6.0f} ms  {elsewhere / bare.median:.2f} × (target 3)")
    print(
        f"Slowest cold roll       {1000 * seconds:6.1f} ms  {1000 * seconds / bare.median:.2f} × (target 0.25): {roll}"
    )
    print(f"Idle table of six       {idle:6.1f} % of a core (target 3)")


if __name__ == "__main__":
    main()
