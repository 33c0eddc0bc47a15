"""The exact distribution of one term. For exploding dice, it is exact through a given value."""

from collections import Counter
from itertools import accumulate
from math import comb, log2

from rules.dice.notation.distribution import Distribution
from rules.dice.notation.keeps import kept_counts, kept_sums
from rules.dice.notation.plan import STEPS_TO_STORE, Plan, steps_to_add, steps_to_multiply, values_over
from rules.dice.notation.series import (
    Series,
    jumps,
    plus_multiple,
    power_of_ratio,
    product,
    sparse,
    uniform_sums,
)
from rules.dice.notation.term import ExplosionKind, FaceCondition, Keep, Term


def plan_term(term: Term, through: int) -> Plan:
    if not term.kept:
        return Plan(lambda: Distribution({0: 1}, 1), steps=0, size=1, bits=0)
    if term.plain:
        return _plan_plain(term.count, term.face_range)
    stops = _clamped(term, _rerolled(term))
    explodes = {face: stops.pop(face) for face in term.triggers}
    if term.explodes_once:
        return _ExplodingDie(_exploded_once(term), {}).plan(term.count, through)
    if term.explosion and term.explosion.kind is ExplosionKind.PENETRATING:
        explodes = {face - 1: weight for face, weight in explodes.items()}
    if term.counted and (term.keep or term.compounds):
        return _plan_ranked_count(term, term.counted, _ExplodingDie(stops, explodes))
    if term.counted:
        return _ExplodingDie(_scored(stops, term), _scored(explodes, term)).plan(term.count, through)
    if term.keep:
        return _plan_keep(term, term.keep, _ExplodingDie(stops, explodes), through)
    return _ExplodingDie(stops, explodes).plan(term.count, through)


def _plan_plain(count: int, faces: range) -> Plan:
    sides = len(faces)
    length, bits = count * (sides - 1) + 1, count * log2(sides)
    steps = length * (2 * steps_to_multiply(bits) + STEPS_TO_STORE)

    def run() -> Distribution:
        return Distribution(dict(enumerate(uniform_sums(count, sides), count * faces[0])), sides**count)

    return Plan(run, steps, length, bits)


def _rerolled(term: Term) -> Series:
    if not term.reroll:
        return Counter(term.faces) if term.listed else dict.fromkeys(term.faces, 1)
    again = term.reroll.when.among(term.face_range)
    if term.reroll.repeated:
        return {face: 1 for face in term.faces if face not in again}
    return {face: len(again) + (0 if face in again else term.sides) for face in term.faces}


def _clamped(term: Term, die: Series) -> Series:
    if term.minimum is None and term.maximum is None:
        return die
    clamped: Counter[int] = Counter()
    for face, weight in die.items():
        clamped[term.clamped(face)] += weight
    return clamped


def _scored(die: Series, term: Term) -> Series:
    """Replace each face with what it adds to the term."""
    scored: Counter[int] = Counter()
    for face, weight in die.items():
        scored[term.score(face)] += weight
    return scored


def _exploded_once(term: Term) -> Series:
    die = _scored(dict.fromkeys(term.faces, 1), term)
    again = _scored(dict.fromkeys(term.triggers, 1), term)
    stops = {score: (weight - again.get(score, 0)) * term.sides for score, weight in die.items()}
    steps, low = product(jumps(again), dict(sorted(die.items())), below=3 * term.sides), 2 * min(die)
    totals = accumulate(steps.get(total, 0) for total in range(low, 2 * max(die) + 1))
    return plus_multiple(stops, sparse(totals), 1, low)


class _ExplodingDie:
    """A die that is rerolled and added on the faces of `explodes`, until one of `stops` comes up.

    As a series, it is stops / (total weight − goes): `top` over `bottom`, once shifted to start at 0.
    """

    def __init__(self, stops: Series, explodes: Series) -> None:
        gains = {gain: weight for gain, weight in explodes.items() if gain}
        stopping = sum(stops.values())
        self.low = min(stops)
        self.top = {value - self.low: weight for value, weight in stops.items()}
        self.bottom = {0: stopping + sum(gains.values())} | {gain: -weight for gain, weight in gains.items()}
        # The length of the recurrence. Dice with a few runs of equally likely faces need 6 terms at most.
        is_uniform = len(self.top) > max(self.top) and len(set(self.top.values())) < 3
        self.terms = 6 if is_uniform else max(6, len(jumps(self.top)))
        self.least_gain = min(gains, default=0)
        self.unbounded_mean = (
            sum(gain * weight for gain, weight in [*stops.items(), *gains.items()]) / stopping
            if gains
            else None
        )

    def length(self, count: int, through: int) -> int:
        """How many values the sum of `count` dice can take, up to `through` if they explode."""
        return values_over(through - count * self.low if self.least_gain else count * max(self.top))

    def sums(self, count: int, length: int) -> tuple[list[int], int]:
        """The weight of each sum of some dice from the lowest up, and the total of all weights."""
        scale = self.bottom[0] ** self._explosions(length)
        row = power_of_ratio(self.top, self.bottom, count, self.top[0] ** count * scale, length)
        return row, self.bottom[0] ** count * scale

    def _explosions(self, length: int) -> int:
        return (length - 1) // self.least_gain if self.least_gain else 0

    def plan(self, count: int, through: int) -> Plan:
        length = self.length(count, through)
        mean = None if self.unbounded_mean is None else count * self.unbounded_mean
        bits = (count + self._explosions(length)) * log2(self.bottom[0])
        steps = length * (self.terms * steps_to_multiply(bits) + STEPS_TO_STORE)
        return Plan(
            lambda: Distribution.of_row(count * self.low, *self.sums(count, length), mean),
            steps,
            length,
            bits,
        )


def _plan_keep(term: Term, keep: Keep, base: _ExplodingDie, through: int) -> Plan:
    low, length = keep.dice * base.low, base.length(keep.dice, through)

    def run() -> Distribution:
        if base.unbounded_mean is None:
            total = base.bottom[0]
            return Distribution.of_row(
                low, kept_sums(base.top, total, None, term.count, keep, length), total**term.count
            )
        die, total = base.sums(1, length)
        row = kept_sums(sparse(die), total, base.bottom, term.count, keep, length)
        head = Distribution.of_row(low, row, total**term.count)
        # The tail, of under 1e-11, is taken to lie one die past the head.
        mean = head.mean + (head.total - sum(row)) / head.total * (through + base.unbounded_mean)
        return Distribution(head.weights, head.total, mean)

    die_plan = base.plan(1, base.low + length - 1)
    bits = term.count * die_plan.bits
    steps = _steps_to_keep(term, keep, base, length, die_plan.bits)
    return Plan(run, die_plan.steps + steps, length, bits)


def _steps_to_keep(term: Term, keep: Keep, base: _ExplodingDie, length: int, die_bits: float) -> float:
    """Estimate the cost of `kept_sums` from its loops, with factors set by measurement."""
    bits = term.count * die_bits
    if term.unbounded:
        faces = length // keep.dice + 1 if keep.highest else length
        terms = 4 if term.triggers == term.face_range[-1:] else term.triggers[-1] + 2
        factor = 0.3
    else:
        worst = 0 if keep.highest else max(base.top)
        faces = len(base.top)
        terms = max(2, len(jumps({face: weight for face, weight in base.top.items() if face != worst})))
        factor = 1 if terms == 2 else 2
    in_powers = sum(min(length, comb(better + terms - 1, better)) for better in range(keep.dice))
    per_term = steps_to_multiply(bits / 2, keep.dice * die_bits / 8)
    if terms > 2:
        per_term += terms * steps_to_multiply(keep.dice * die_bits / 2, die_bits)
    per_face = 200 + factor * in_powers * per_term + keep.dice * (30 + 3 * steps_to_multiply(bits, die_bits))
    per_value = steps_to_add(bits) + (len(base.bottom) * 2 * steps_to_multiply(bits) if term.unbounded else 0)
    return faces * per_face + length * (keep.dice * per_value + STEPS_TO_STORE)


def _plan_ranked_count(term: Term, counted: FaceCondition, base: _ExplodingDie) -> Plan:
    """Plan a count of kept or compounded dice. Each die is below the condition, meets it, or is above it."""
    die_plan = base.plan(1, counted.number)

    def run() -> Distribution:
        die = die_plan.run()
        under = sum(weight for value, weight in die.weights.items() if value < counted.number)
        over = die.total - under - die.weights.get(counted.number, 0)
        below, above = 0 if counted.sign == "<=" else under, 0 if counted.sign == ">=" else over
        ahead, behind = (below, above) if term.keep and not term.keep.highest else (above, below)
        row = kept_counts(
            term.count, term.kept, ahead=ahead, passing=die.total - below - above, behind=behind
        )
        return Distribution.of_row(0, row, die.total**term.count)

    bits = term.count * die_plan.bits
    steps = comb(term.count + 2, 2) * (5 + 3 * steps_to_multiply(bits / 3, bits / 2))
    return Plan(run, die_plan.steps + steps, term.kept + 1, bits)
