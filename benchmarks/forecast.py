"""The speed of forecasts in every game: `python -m benchmarks.forecast [CHECKOUT]`.

With the path of another checkout, the two play the same fights in turn, so that they meet the same load.
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE, Popen
from time import process_time

import rules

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


def speeds(system, checkouts):
    """For each checkout, fights and rounds a second of CPU time, from cold caches."""
    command = [sys.executable, HERE / "forecast_batches.py", system]
    command += [f"{foe}={count}" for foe, count in EVEN[system].items()]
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
    start = process_time()
    fight = rules.forecast(system, foes=foes, seed=0)
    return f"{fight.wins:.0%} in {fight.fights} fights, {process_time() - start:.1f} s"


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
