"""Plays a batch of fights for each seed on stdin, with the code of the current folder, whichever release."""

import gc
import sys
from importlib import import_module
from time import process_time

BATCH = 20


def main(system):
    sys.path.insert(0, ".")
    checkout = import_module("benchmarks.forecast")
    world = checkout.party_against(system, checkout.EVEN[system])
    gc.set_threshold(50_000)  # As in the server's workers.
    for seed in sys.stdin:
        start = process_time()
        tally = checkout.forecast(checkout.GAMES[system], world, BATCH, int(seed))
        print(tally.fights, tally.rounds, process_time() - start, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
