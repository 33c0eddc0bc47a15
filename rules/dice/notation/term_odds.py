"""The exact distribution of one term. For exploding dice, it is exact through a given value."""

from collections import Counter
from math import comb, log2

from rules.dice.notation.plan import STEPS_TO_STORE, Plan, steps_to_add, steps_to_multiply
from rules.dice.notation.series import Series, jumps, kept_sums, power_of_ratio
from rules.dice.notation.spread import Spread
from rules.dice.notation.term import Condition, Keep, Term


def plan_term(term: Term, through: int) -> Plan:
    if not term.kept:
        return Plan(lambda: Spread({0: 1}, 1), steps=0, size=1, bits=0)
    if term.counted and (term.keep or (term.explosion and term.explosion.compounds)):
        return _plan_ranked_count(term, term.counted)
    if term.keep:
        return _plan_keep(term, term.keep, through)
    return _Chain.of(term).plan(term.count, through)


def _finite_die(term: Term) -> Series:
    """One die after its reroll and its clamp."""
    weights = dict.fromkeys(term.faces, 1)
    if term.reroll:
        rerolled = term.reroll.when.among(term.faces)
        if term.reroll.repeated:
            weights = {face: 1 for face in weights if face not in rerolled}
        else:
            weights = {face: len(rerolled) + (0 if face in rerolled else term.sides) for face in weights}
    if term.minimum is None and term.maximum is None:
        return weights
    clamped: Counter[int] = Counter()
    for face, weight in weights.items():
        clamped[term.clamped(face)] += weight
    return clamped


class _Chain:
    """A die whose throws add up until one stops it: as a series, stops / (all the weight − goes)."""

    def __init__(self, stops: Series, goes: Series) -> None:
        self.stops, self.goes = stops, goes
        self.low = min(stops)
        self.least_gain = min((gain for gain in goes if gain), default=0)
        self.lead = sum(stops.values()) + sum(weight for gain, weight in goes.items() if gain)

    @classmethod
    def of(cls, term: Term, *, counting: bool = True) -> "_Chain":
        stops = _finite_die(term)
        goes = {face: stops.pop(face) for face in term.triggers}
        if counting and term.counted:
            return cls(_tally(stops, term.counted), _tally(goes, term.counted))
        return cls(stops, goes)

    @property
    def mean(self) -> float:
        gains = sum(gain * weight for part in (self.stops, self.goes) for gain, weight in part.items())
        return gains / sum(self.stops.values())

    def _length(self, count: int, through: int) -> int:
        return max(1, (through if self.least_gain else count * max(self.stops)) - count * self.low + 1)

    def _depth(self, count: int, through: int) -> int:
        """The most explosions that a sum can hold without passing `through`."""
        return (self._length(count, through) - 1) // self.least_gain if self.least_gain else 0

    def sums(self, count: int, through: int) -> tuple[Series, int]:
        """The weight of each sum of these dice, and their total."""
        depth = self._depth(count, through)
        top = {value - self.low: weight for value, weight in self.stops.items()}
        bottom = {gain: -weight for gain, weight in self.goes.items()} | {0: self.lead}
        row = power_of_ratio(
            top, bottom, count, top[0] ** count * self.lead**depth, self._length(count, through)
        )
        return {value: w for value, w in enumerate(row, count * self.low) if w}, self.lead ** (count + depth)

    def plan(self, count: int, through: int) -> Plan:
        def run() -> Spread:
            weights, total = self.sums(count, through)
            return Spread({**weights}, total, count * self.mean if self.least_gain else None)

        size = self._length(count, through)
        bits = (count + self._depth(count, through)) * log2(self.lead)
        recurrence = 10 if self.goes else 6
        return Plan(run, size * (recurrence * steps_to_multiply(bits) + STEPS_TO_STORE), size, bits)


def _tally(weights: Series, counted: Condition) -> Series:
    tally: Counter[int] = Counter()
    for value, weight in weights.items():
        tally[int(counted.holds(value))] += weight
    return tally


def _plan_keep(term: Term, keep: Keep, through: int) -> Plan:
    chain = _Chain.of(term)
    top = through if term.endless else keep.count * max(chain.stops)
    length = max(1, top - keep.count * chain.low + 1)
    die_through = chain.low + length - 1

    def run() -> Spread:
        weights, total = chain.sums(1, die_through) if term.endless else (chain.stops, chain.lead)
        die = {value - chain.low: weight for value, weight in weights.items()}
        row = kept_sums(die, total, term.count, keep.count, highest=keep.highest, length=length)
        sums = {value: weight for value, weight in enumerate(row, keep.count * chain.low) if weight}
        if not term.endless:
            return Spread({**sums}, total**term.count)
        # A sum in the tail is taken to pass the last value by one die: at under 1e-11, the error is lost.
        whole, head = total**term.count, sum(value * weight for value, weight in sums.items())
        return Spread({**sums}, whole, head / whole + (whole - sum(row)) / whole * (top + chain.mean))

    die_plan = chain.plan(1, die_through)
    bits = term.count * die_plan.bits
    if term.endless:
        faces = length // keep.count + 1 if keep.highest else length
        die_jumps = 2 * (length // term.sides + 1) if term.triggers == term.faces[-1:] else length
        # Most products fall past `through`, and are not made.
        share, factor_bits = (0.2 if keep.highest else 0.25), die_plan.bits
    else:
        faces, die_jumps = len(chain.stops), len(jumps(chain.stops))
        share, factor_bits = 1 if die_jumps == 2 else 0.6, 0
    terms = sum(min(length, comb(better + die_jumps - 1, better)) for better in range(keep.count))
    per_term = die_jumps * steps_to_multiply(factor_bits * keep.count / 2, factor_bits)
    per_term += steps_to_multiply(bits / 2, bits / 4)
    per_face = share * terms * per_term + keep.count * (10 + 3 * steps_to_multiply(bits, factor_bits))
    steps = faces * per_face + length * (2 * keep.count * steps_to_add(bits) + STEPS_TO_STORE)
    return Plan(run, die_plan.steps + steps, length, bits)


def _plan_ranked_count(term: Term, counted: Condition) -> Plan:
    """A count that looks at whole dice, so that each is below the condition, meets it, or is above it."""
    chain = _Chain.of(term, counting=False)
    die_plan = chain.plan(1, counted.number)

    def run() -> Spread:
        weights, total = chain.sums(1, counted.number)
        below = sum(w for value, w in weights.items() if value < counted.number and counted.sign != "<=")
        up_to = sum(w for value, w in weights.items() if value <= counted.number or counted.sign == ">=")
        above = 0 if counted.sign == ">=" else total - up_to
        first, last = (below, above) if term.keep and not term.keep.highest else (above, below)
        counts = _kept_counts(term.count, term.kept, first, total - below - above, last)
        return Spread({**counts}, total**term.count)

    bits = term.count * die_plan.bits
    pairs = (term.count + 1) * (term.count + 2) / 2
    return Plan(
        run, die_plan.steps + pairs * (5 + 3 * steps_to_multiply(bits / 3, bits / 2)), term.kept + 1, bits
    )


def _kept_counts(count: int, kept: int, first: int, passing: int, last: int) -> Series:
    """The weight of each number of kept dice that pass, when those of weight `first` are kept before them."""
    passing_powers = [passing**n for n in range(count + 1)]
    last_powers = [last**n for n in range(count + 1)]
    counts: Counter[int] = Counter()
    for ahead in range(count + 1 if first else 1):
        scale, others = comb(count, ahead) * first**ahead, count - ahead
        for passed in range(others + 1):
            ways = comb(others, passed) * passing_powers[passed] * last_powers[others - passed]
            counts[min(passed, max(0, kept - ahead))] += scale * ways
    return +counts
