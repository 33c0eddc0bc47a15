"""A club's evening on one server: `python -m benchmarks.club [--tables 10] [--minutes 15]`."""

import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from itertools import count, cycle, islice
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory

import psutil
import typer

from rules.dice.notation.expression import Expression
from rules.games.registry import GAMES
from tablee.campaign.commands.heroes import AssignHero
from tablee.campaign.demo import create_demo
from tablee.campaign.gate import Gate
from tablee.campaign.lobby import Lobby
from tablee.paths import database
from tablee.records.ids import new_token
from tablee.store.database import Database
from tablee.text.translator import translator_for
from tests.browser.harness import ROOT, Server
from tests.protocol import Screen

SCREENS = 6
PAGES = "/", "/characters", "/roll", "/combat", "/explore", "/journal"
SHORTEST_PAUSE = 0.6
"""Longer than a double tap."""
LONGEST_ALONE = 100
"""In seconds."""
FRENCH = translator_for("fr")


def seat_table(gate, system):
    """A demo's GM and five players, who share out its heroes. Returns their cookies."""
    demo, browsers = create_demo(gate, system, FRENCH), [new_token() for _ in range(SCREENS)]
    gm = Lobby(gate, browsers[0]).take_seat(demo.gm)
    Lobby(gate, browsers[1]).take_seat(demo.player)
    spare = [hero.id for hero in gate.snapshot(gm.campaign).state.world.heroes if not hero.player]
    for n, browser in enumerate(browsers[2:]):
        key = Lobby(gate, browser).join(demo.invitation, f"Player {n}")
        if spare:
            gate.submit(gm, AssignHero(character=spare.pop(), seat=key.seat))
    return browsers


class Table:
    """An act: someone goes to the dice, types a new roll, throws it, and wanders off to another page."""

    def __init__(self, screens, seed):
        self.screens, self.thrown, self.unseen = screens, 0, 0
        self._random, self._numbers = random.Random(seed), count(1000)
        for screen, page in zip(screens, PAGES, strict=True):
            screen.open(page)

    def play(self, seconds, pause):
        """The delays, from each tap until the last of the six screens has drawn its roll."""
        delays, end = [], time.monotonic() + seconds
        while (rest := SHORTEST_PAUSE + self._random.expovariate(1 / pause)) < end - time.monotonic():
            time.sleep(rest)
            delays.append(self._act())
        return delays

    def _act(self):
        roller = self._random.choice(self.screens)
        roll = Expression(expression=f"{self._random.randint(1, 6)}d6+{next(self._numbers)}").canonical
        roller.open("/roll").choose(FRENCH("roll.tab.free")).enter(FRENCH("dice.parameter.expression"), roll)
        versions = [screen.version for screen in self.screens]
        start = time.monotonic()
        roller.press(FRENCH("roll.roll"))
        self.thrown += 1
        for screen, version in zip(self.screens, versions, strict=True):
            self.unseen += not screen.comes_to(
                lambda one=screen, was=version: one.version > was and one.shows(roll)
            )
        delay = time.monotonic() - start
        roller.open(self._random.choice(PAGES))
        return delay


def megabytes(server):
    process = psutil.Process(server.process.pid)
    return sum(one.memory_info().rss for one in (process, *process.children(recursive=True))) / 1e6


def evening(server, tables, seconds, pause):
    """The delays, and the server's memory twenty times along the way."""
    with ThreadPoolExecutor(len(tables)) as pool:
        playing, memory = [pool.submit(table.play, seconds, pause) for table in tables], []
        for step in range(1, 21):
            time.sleep(seconds / 20)
            memory.append(megabytes(server))
            print(f"{step * seconds / 1200:6.1f} min {memory[-1]:6.0f} MB", flush=True)
        wait(playing)
        return [delay for one in playing for delay in one.result()], memory


def stored_rolls(folder):
    with closing(Database(database(folder))) as stored:
        return len(stored.select("(SELECT entry FROM rolls)"))


def report(what, delays):
    usual, slow = 1000 * median(delays), 1000 * quantiles(delays, n=20, method="inclusive")[-1]
    print(f"{what}: {len(delays)} acts, median {usual:.0f} ms, 95th percentile {slow:.0f} ms")
    return slow


def measure(figure, checkout):
    command = sys.executable, Path(__file__).with_name("club_measures.py"), figure
    return float(
        subprocess.check_output(command, cwd=checkout, env=os.environ | {"PYTHONPATH": str(checkout)})
    )


def compare(older):
    """The cost is measured twice on each checkout, in turn."""
    pairs = [(measure("cost", ROOT), measure("cost", older)) for _ in range(2)]
    now, before = map(mean, zip(*pairs, strict=True))
    print(f"An act costs the server {now:.0f} ms against {before:.0f} ms: {now / before:.2f} × (target 0.5)")
    now, before = measure("capacity", ROOT), measure("capacity", older)
    print(f"It holds {now:.0f} tables against {before:.0f}: {now / before:.2f} × (target 2)")


def main(tables: int = 10, minutes: float = 15, pause: float = 10, against: Path | None = None):
    """A table acts every `pause` seconds on average. The lone one hurries, and takes a third as long at most.

    With `--against` an older checkout, it compares the cost of an act and the number of tables held instead.
    """
    if against:
        compare(against.resolve())
        return
    with ExitStack() as stack:
        server = Server(stack.enter_context(TemporaryDirectory()))
        gate = Gate(database(server.folder))
        cookies = [seat_table(gate, system) for system in islice(cycle(GAMES), tables)]
        gate.store.close()
        before = stored_rolls(server.folder)
        stack.callback(server.kill)
        server.start()

        def sit_down(n):
            screens = [stack.enter_context(Screen(server.url, one, recording=False)) for one in cookies[n]]
            return Table(screens, seed=n)

        club, alone = [], []
        # Each game plays alone in turn, so that the baseline has the club's mix of them.
        for n in range(games := min(tables, len(GAMES))):
            club.append(sit_down(n))
            alone += club[n].play(min(20 * minutes, LONGEST_ALONE) / games, SHORTEST_PAUSE)[1:]
        club += map(sit_down, range(games, tables))
        (process := psutil.Process(server.process.pid)).cpu_percent()
        together, memory = evening(server, club, 60 * minutes, pause - SHORTEST_PAUSE)
        print(f"The server used {process.cpu_percent():.0f} % of a core")
        server.kill()
        thrown, unseen = sum(table.thrown for table in club), sum(table.unseen for table in club)
        lost = thrown - (stored_rolls(server.folder) - before)
        print(server.complaints(), end="")
    print(
        f"Of {thrown} rolls: {lost} missing from the database, {unseen} missed by a screen (target 0 and 0)"
    )
    baseline, slow = report("A lone table", alone), report(f"{tables} tables", together)
    print(f"95th percentile against a lone table's: {slow / baseline:.2f} × (target 3)")
    growth = mean(memory[-5:]) - mean(memory[-10:-5])
    print(f"Memory: at most {max(memory):.0f} MB, {growth:+.0f} MB in the last quarter (target 600, level)")


if __name__ == "__main__":
    typer.run(main)
