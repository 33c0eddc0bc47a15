"""How fast the odds are: beside icepool, at the limits, and for the rolls that a sheet can produce.

Run `python -m benchmarks.odds [limits] [peer] [sheets]`. Each measurement has a fresh interpreter, so that no
cache is warm, and its clock starts after the imports.
"""

import gc
import multiprocessing
import resource
import sys
from collections.abc import Callable
from fractions import Fraction
from statistics import geometric_mean, median
from time import perf_counter
from typing import Any, TypeVar

import rules
from rules.lookup import SYSTEMS

T = TypeVar("T")
Question = tuple[str, str, dict[str, Any]]

REPEATS = 5
LEAST_SPEED_UP, LEAST_OF_ANY = 100, 5
MOST_SECONDS = 1.5
MOST_MEGABYTES = 200

# Each builds a die from `icepool.d`. It explodes just deep enough to be exact as far as our last value.
PEER_CASES: dict[str, Callable[[Any], Any]] = {
    "3d6": lambda d: 3 @ d(6),
    "4d6kh3": lambda d: d(6).highest(4, 3),
    "20d6": lambda d: 20 @ d(6),
    "100d6": lambda d: 100 @ d(6),
    "100d100": lambda d: 100 @ d(100),
    "10d10kh3": lambda d: d(10).highest(10, 3),
    "50d10kh10": lambda d: d(10).highest(50, 10),
    "100d20kh50": lambda d: d(20).highest(100, 50),
    "30d6>=5": lambda d: 30 @ (d(6) >= 5),
    "10d6!": lambda d: 10 @ d(6).explode(depth=23),
    "5d10!!kh3": lambda d: d(10).explode(depth=12).highest(5, 3),
}

AT_THE_LIMITS: list[Question] = [
    *(
        ("dice", text, {})
        for text in (
            "100d100",
            "100d100kh99",
            "100d100ro1kh80",
            "100d100ro=50min3max90",
            "100d100+50d20",
            "100d20!1",
            "20d10!!kh10",
            "20d5!!kl19",
            "10d6!+10d8!+10d10!",
            "1d1000*1d150",
            "1d300/3+1d300/7",
        )
    ),
    ("dice", "1d6!", {"target": 8000}),
    ("aossyale", "opposed", {"attacker": 100, "defender": 100}),
    ("aossyale", "rescue", {"dice": 100, "required": 50, "rounds": 30}),
    ("praedonis", "pool", {"dice": 100, "second_chance": True}),
    ("runeterra", "attack", {"ac": 15, "damage": "100d100", "hp": 5000}),
    ("soulstack", "test", {"soul": 8, "cap": 4, "overdrive": 4, "extra": 8, "circumstance": 3}),
    ("soulstack", "extended", {"dice": 16, "required": 100, "rounds": 50}),
]

# The largest hand of each roll that a legal sheet gives, with every help that the game offers.
FROM_SHEETS: list[Question] = [
    ("aossyale", "test", {"dice": 10, "required": 4}),
    ("aossyale", "skill", {"rank": "master", "stat_a": 5, "stat_b": 5, "extra": 2}),
    ("aossyale", "opposed", {"attacker": 10, "defender": 10}),
    ("aossyale", "risk", {"dice": 10, "required": 7}),
    ("aossyale", "rescue", {"dice": 10}),
    ("oltree", "vocation", {"score": 5, "difficulty": 26}),
    ("oltree", "save", {"score": 5}),
    ("oltree", "patrol", {"target": 13}),
    ("oltree", "attack", {"score": 5, "difficulty": 17, "hp": 12}),
    ("praedonis", "simple", {"stat": 5, "second_chance": True}),
    ("praedonis", "pool", {"dice": 16, "required": 7, "second_chance": True}),
    ("praedonis", "craft", {"dice": 14, "level": 10, "second_chance": True}),
    ("praedonis", "defence", {"dice": 14, "required": 10, "second_chance": True}),
    ("praedonis", "duel", {"attacker": 21, "defender": 21}),
    ("runeterra", "check", {"dc": 15, "modifier": 11, "mode": "advantage"}),
    ("runeterra", "attack", {"ac": 15, "damage": "10d10+5", "hp": 60, "mode": "advantage"}),
    ("soulstack", "test", {"soul": 4, "cap": 4, "extra": 3, "circumstance": 1}),
    ("soulstack", "test", {"soul": 4, "cap": 1, "overdrive": 3, "extra": 3, "circumstance": 1}),
    ("soulstack", "effect", {"dice": 4, "critical": True}),
    ("soulstack", "extended", {"dice": 8, "required": 20, "rounds": 10}),
    ("soulstack", "failure", {"critical_wounds": 3}),
]


def _cold(measure: Callable[..., T], *arguments: object) -> T:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(measure, arguments)


def _start() -> float:
    """Collects first what the imports left behind, which would otherwise be billed to the first roll."""
    gc.collect()
    return perf_counter()


def _ours(question: Question) -> tuple[float, float, dict[int, Fraction]]:
    """Seconds, the process's peak megabytes, and the distribution."""
    system, name, parameters = question
    start = _start()
    odds = rules.odds(system, name, **parameters)
    seconds = perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), odds.distribution


def _icepool(text: str) -> tuple[float, dict[int, Fraction]]:
    import icepool  # type: ignore[import-untyped]

    start = _start()
    die = PEER_CASES[text](icepool.d)
    chances = dict(zip(die.outcomes(), die.probabilities(), strict=True))
    return perf_counter() - start, chances


def _seconds(question: Question) -> float:
    return median(_cold(_ours, question)[0] for _ in range(REPEATS))


def _describe(question: Question) -> str:
    system, name, parameters = question
    return " ".join([system, name, *(f"{key}={value}" for key, value in parameters.items())])


def slowest_sheet_roll() -> tuple[str, float]:
    """The slowest game roll that a sheet can produce, and its cold time in seconds."""
    first_pass = sorted(FROM_SHEETS, key=lambda question: _cold(_ours, question)[0])
    seconds, description = max((_seconds(question), _describe(question)) for question in first_pass[-3:])
    return description, seconds


def beside_icepool() -> bool:
    print("| Expression | Tablée (ms) | icepool (ms) | Times faster |\n| --- | ---: | ---: | ---: |")
    ratios = []
    for text in PEER_CASES:
        runs = []
        peer_runs: list[tuple[float, dict[int, Fraction]]] = []
        # In turns, so that a busy moment of the machine slows both.
        for _ in range(REPEATS):
            runs.append(_cold(_ours, ("dice", text, {})))
            if not peer_runs or peer_runs[0][0] < 1:
                peer_runs.append(_cold(_icepool, text))
        distribution = runs[0][2]
        last = max(distribution)
        if distribution != {value: chance for value, chance in peer_runs[0][1].items() if value <= last}:
            raise SystemExit(f"The odds of {text} differ from icepool's.")
        ours, theirs = median(run[0] for run in runs), median(run[0] for run in peer_runs)
        ratios.append(theirs / ours)
        print(f"| `{text}` | {ours * 1e3:.2f} | {theirs * 1e3:,.1f} | {ratios[-1]:.1f} |", flush=True)
    print(f"\nGeometric mean: {geometric_mean(ratios):.0f} times faster, and at least {min(ratios):.1f}.\n")
    return geometric_mean(ratios) >= LEAST_SPEED_UP and min(ratios) >= LEAST_OF_ANY


def at_the_limits() -> bool:
    print("| Question | Seconds | Peak MB |\n| --- | ---: | ---: |")
    within = True
    for question in AT_THE_LIMITS:
        seconds, megabytes, _ = _cold(_ours, question)
        within &= seconds <= MOST_SECONDS and megabytes <= MOST_MEGABYTES
        print(f"| `{_describe(question)}` | {seconds:.2f} | {megabytes:.0f} |", flush=True)
    print()
    return within


def from_sheets() -> bool:
    description, seconds = slowest_sheet_roll()
    print(f"The slowest roll from a sheet is `{description}`: {seconds * 1e3:.1f} ms.")
    games = {kind.tag for system, rolls in SYSTEMS.items() if system != "dice" for kind in rolls}
    if unmeasured := games - {f"{system}.{name}" for system, name, _ in FROM_SHEETS}:
        print(f"Not measured: {', '.join(sorted(unmeasured))}.")
    return not unmeasured


if __name__ == "__main__":
    # A child's peak memory starts at its parent's, so the limits come before the large results of the peer.
    parts = {"limits": at_the_limits, "peer": beside_icepool, "sheets": from_sheets}
    passed = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(not all(passed))
