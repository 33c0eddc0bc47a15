"""Turns integer weights into fractions, which is most of the time that large odds take.

`Fraction` reduces by the greatest common divisor of two long numbers. But a total of dice has only a few
small primes, so a weight is compared with a short multiple of those instead.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import gcd, prod

_SMALL_PRIMES = prod(n for n in range(2, 100) if all(n % divisor for divisor in range(2, n)))
_SHORT_BITS = 60


def chances_of(weights: Iterable[int], total: int) -> dict[int, Fraction]:
    """The chance of each distinct weight. Sums of dice are symmetric, so that halves the work."""
    short, margin = _short_divisor(total)
    chances: dict[int, Fraction] = {}
    denominators: dict[int, int] = {}
    for weight in weights:
        if weight in chances:
            continue
        common = gcd(weight, short)
        if margin % common:  # The weight may hold more of some prime than `short` does.
            common = gcd(weight, total)
        if common not in denominators:
            denominators[common] = total // common
        # Python has no public way to say that a fraction is already reduced.
        chance = chances[weight] = object.__new__(Fraction)
        chance._numerator, chance._denominator = weight // common, denominators[common]  # type: ignore[attr-defined]
    return chances


def _short_divisor(total: int) -> tuple[int, int]:
    """A divisor of the total with all of its primes, and a divisor of that with fewer of each, or all."""
    if total.bit_length() <= 2 * _SHORT_BITS:
        return total, total
    primes = gcd(total, _SMALL_PRIMES)
    if pow(primes, total.bit_length(), total):
        return total, total
    margin = gcd(total, primes ** max(1, _SHORT_BITS // primes.bit_length()))
    return gcd(total, margin * primes), margin
