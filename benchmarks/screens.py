"""How quickly screens answer, against the bare page: `python -m benchmarks.screens`."""

import time
from contextlib import ExitStack
from itertools import cycle
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.odds import slowest_sheet_roll
from benchmarks.stopwatch import PAUSE_MS, WARM_UP, BarePage, BareServer, delays
from tests.browser.harness import LAPTOP, Person, Server, chromium

TAPS = 11
IDLE_SECONDS = 20
MASTERIES = cycle([[5], [6], [7], *([8, face] for face in range(1, 8))])


def report(what, figure, baseline, target):
    print(f"{what:44}{figure:6.0f} ms {figure / baseline:6.2f} × (target {target})", flush=True)


def rolls(server, player, others, between):
    """The median delays of a roll, on its own screen and then on each other one."""
    times = []
    for _ in range(WARM_UP + TAPS):
        between()
        mastery = next(MASTERIES)
        server.load(*mastery, 5, 5)
        total = sum(mastery) + 5 + 3
        player.page.wait_for_timeout(PAUSE_MS)
        watched = [
            (player, ".annotation-text", f"▼ {total}"),
            *((other, ".st-key-latest .total", str(total)) for other in others),
        ]
        times.append(delays(player.control("Lancer"), watched))
    return [median(column) for column in zip(*times[WARM_UP:], strict=True)]


def turns(gm):
    """The median delay of passing the turn."""
    names, times = gm.main.locator(".combatant strong"), []
    for _ in range(WARM_UP + TAPS):
        gm.page.wait_for_timeout(PAUSE_MS)
        order = names.all_inner_texts()
        after = next(order[(n + 1) % len(order)] for n, name in enumerate(order) if name.startswith("▶"))
        times += delays(gm.control("Au suivant"), [(gm, ".combatant.active strong", f"▶ {after}")])
    return median(times[WARM_UP:])


def keep_forecasting(gm):
    """A new turn is a new fight to forecast."""
    gm.tap("Au suivant").main.locator(".fill.other").wait_for(state="attached")


def idle_share(server):
    process = psutil.Process(server.process.pid)
    process.cpu_percent()
    time.sleep(IDLE_SECONDS)
    return process.cpu_percent()


def measure(server, links, browser, bare):
    player = Person(browser, server).open(links["player"]).go("Dés")
    # Bare taps and real ones alternate, so that both meet the same load on the machine.
    (alone,) = rolls(server, player, [], bare.tap)
    print(f"{'Bare page':44}{bare.median:6.0f} ms")
    report("Tap to result", alone, bare.median, 2)
    other = Person(browser, server).open(links["player"])
    bare.restart()
    own, seen = rolls(server, player, [other], bare.tap)
    report("Tap to result, with a second screen", own, bare.median, 2)
    report("Seen on another screen", seen, bare.median, 3)

    gm = Person(browser, server, LAPTOP).open(links["gm"]).go("Combat")
    idlers = [
        Person(browser, server).open(links["player"]).go(page) for page in ("Fiches", "Carte", "Journal")
    ]
    print(f"{'An idle table of six':44}{idle_share(server):6.1f} % of a core (target 3)", flush=True)
    for idler in idlers:
        idler.context.close()

    six = turns(gm)
    gm.tap("Renforts").type("Nombre", 24).tap("Ajouter au combat").tap("Renforts")
    report("Next turn with 30, against 6", turns(gm), six, 2)

    _, usual = rolls(server, player, [other], lambda: None)
    gm.tap("Pronostic")
    _, meanwhile = rolls(server, player, [other], lambda: keep_forecasting(gm))
    report("Seen elsewhere in a forecast, against usual", meanwhile, usual, 2)


def main():
    with ExitStack() as stack:
        server, baseline = (kind(stack.enter_context(TemporaryDirectory())) for kind in (Server, BareServer))
        links = server.demo()
        for one in server, baseline:
            stack.callback(one.kill)
            one.start()
        browser = stack.enter_context(chromium())
        bare = BarePage(browser, baseline)
        measure(server, links, browser, bare)
    roll, seconds = slowest_sheet_roll()
    report("The slowest cold roll of a sheet", 1000 * seconds, bare.median, 0.25)
    print(f"  which is {roll}")


if __name__ == "__main__":
    main()
