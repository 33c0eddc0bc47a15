"""The speed of forecasts in every game: `python -m benchmarks.forecast [CHECKOUT]`.

With the path of another checkout, the two play the same fights in turn, so that they meet the same load.
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE, Popen
from time import process_time

from rules.games.content import game_content
from rules.games.registry import GAMES
from rules.simulation.forecast import BATCH, forecast
from rules.simulation.lineup import lineup
from rules.simulation.tally import Tally

EVEN = {
    "oltree": {"dead": 4, "pack": 1},
    "aossyale": {"deserter": 4, "poacher": 1},
    "praedonis": {"captain": 2, "gunner": 3},
    "runeterra": {"wolf": 5},
    "soulstack": {"mercenary": 5},
}
"""Five foes that are a match for the ready-made heroes, unless those play well."""
BATCHES = 10
HERE = Path(__file__).parent


def party_against(system, foes):
    stock = game_content(system)
    kinds = [(stock.foes[key], count) for key, count in foes.items()]
    return lineup(GAMES[system], stock.settings, stock.heroes, kinds)


def speeds(system, checkouts):
    """For each checkout, fights and rounds a second of CPU time, from cold caches."""
    command = [sys.executable, HERE / "forecast_batches.py", system]
    with ExitStack() as stack:
        players = [
            stack.enter_context(Popen(command, cwd=checkout, stdin=PIPE, stdout=PIPE, text=True))
            for checkout in checkouts
        ]
        batches = [[] for _ in players]
        for seed in range(BATCHES):
            for player, played in zip(players, batches, strict=True):
                print(seed, file=player.stdin, flush=True)
                played.append([float(figure) for figure in player.stdout.readline().split()])
    totals = [[sum(column) for column in zip(*played, strict=True)] for played in batches]
    return [(fights / seconds, rounds / seconds) for fights, rounds, seconds in totals]


def settling(system, foes):
    world, tally, start = party_against(system, foes), Tally(), process_time()
    while tally.progress < 1:
        tally += forecast(GAMES[system], world, BATCH, seed=tally.fights)
    return f"{tally.chance:.0%} in {tally.fights} fights, {process_time() - start:.1f} s"


def main():
    checkouts = [HERE.parent, *sys.argv[1:2]]
    titles = ["Game", "Fights a second", "±3 points"]
    titles += ["The other's fights a second", "Ratio", "Ratio of rounds"] if checkouts[1:] else []
    print("|", " | ".join(titles), "|\n| --- |" + " ---: |" * (len(titles) - 1))
    for system, foes in EVEN.items():
        (fights, rounds), *others = speeds(system, checkouts)
        cells = [system, f"{fights:.0f}", settling(system, foes)]
        for other_fights, other_rounds in others:
            cells += [f"{other_fights:.0f}", f"{fights / other_fights:.1f}", f"{rounds / other_rounds:.1f}"]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
