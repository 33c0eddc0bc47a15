"""Forecasts of four against five, and the length of duels, in every game: `python -m benchmarks.forecast`."""

from itertools import combinations
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from rules.character import Role
from rules.forecast import forecast
from rules.games import GAMES
from rules.world import Party, World
from tablee.campaign.shelf import shelf
from tests.evening import Table

DUELS = 100


def four_against_five(folder, system):
    """The ready-made heroes against five of the demo's most numerous foe."""
    table, stock = Table(Path(folder) / f"{system}.duckdb", system), shelf(system)
    for key in stock.heroes:
        table.join(key, key)
    table.answer_everything()
    foe = stock.foes[max(stock.demo.foes, key=stock.demo.foes.get)]
    table.gm.add_foe("Foe", foe.sheet, count=5, items=foe.items)
    start, first = perf_counter(), None
    while not (estimate := table.gm.seat.forecast()).is_settled:
        first = first or (estimate.tally.fights and perf_counter() - start)
        sleep(0.05)
    seconds, tally = perf_counter() - start, estimate.tally
    table.gate.store.close()
    return f"{tally.wins / tally.fights:.0%} | {first:.1f} | {seconds:.1f} | {tally.fights / seconds:.0f}"


def duel_lengths(system):
    """The mean number of rounds of each pair of ready-made heroes."""
    game, stock = GAMES[system], shelf(system)
    for one, other in combinations(stock.heroes.values(), 2):
        sides = one.embodied("a", "A", Role.HERO), other.embodied("b", "B", Role.FOE)
        world = World(stock.settings, Party(stores=game.stores()), {side.id: side for side in sides}, {})
        yield forecast(game, world, DUELS, seed=0).rounds / DUELS


def main():
    print("| Game | Party wins | First estimate (s) | ±3 points (s) | Fights a second | Rounds of a duel |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    with TemporaryDirectory() as folder:
        for system in GAMES:
            figures, rounds = four_against_five(folder, system), list(duel_lengths(system))
            print(f"| {system} | {figures} | {fmean(rounds):.1f} ({min(rounds):.1f} to {max(rounds):.1f}) |")


if __name__ == "__main__":
    main()
