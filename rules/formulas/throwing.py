"""Formulas that read named throws: their results for one roll, and the exact chance of each result."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from math import floor
from typing import NamedTuple, cast

from rules.core.refusal import Refusal
from rules.dice.notation import tree as notation
from rules.dice.notation.bounds import Bounds, bounds
from rules.formulas.hand import Hand
from rules.formulas.hand_odds import Budget, Readings, reading_weights
from rules.formulas.tree import (
    Node,
    Variable,
    is_ready,
    next_needed,
    simplify,
    variables_in,
    walk,
    within_limit,
)

Throws = Callable[[str], notation.Node]
"""Gives a throw's dice by its name. It may refuse, so it is asked only about throws that fall."""

FARTHEST_TARGET = 300
"""Odds of exploding dice are exact for formulas whose numbers add up to this much."""


def results(formulas: Sequence[Node], throw: Callable[[str], Hand]) -> list[int]:
    """Each throw falls once, when a formula first needs it."""
    hands: dict[str, Hand] = {}

    def lookup(variable: Variable) -> int | None:
        return hands[variable.name].read(variable) if variable.name in hands else None

    def result(formula: Node) -> int:
        while not isinstance(formula := simplify(formula, lookup), int):
            name = next_needed(formula, lambda variable: variable.name not in hands).name
            hands[name] = throw(name)
        return within_limit(formula)

    return [result(formula) for formula in formulas]


class _State(NamedTuple):
    formulas: tuple[Node, ...]
    """What is left of each."""
    known: tuple[tuple[Variable, int], ...]
    """The readings of throws that these formulas will read again, as in `count(@a, highest(@a), 6)`."""
    total: int
    """The denominator of this state's weight."""


class Chances(NamedTuple):
    by_result: dict[tuple[int, ...], Fraction]
    explodes: bool
    """Whether endless totals were counted together, past a cutoff that they pass with a negligible chance."""


def chances_of(formulas: Sequence[Node], throws: Throws) -> Chances:
    """Reads one throw at a time, and merges the cases that leave the same formulas to work out."""
    budget, limits = Budget(), _bounds_of_throws(formulas, throws)
    through = _cutoff(formulas, limits)

    @cache
    def weights(variables: tuple[Variable, ...]) -> Mapping[Readings, int]:
        return reading_weights(throws(variables[0].name), variables, through, budget)

    found: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
    states = {_State(tuple(formulas), (), 1): 1}
    while states:
        after: dict[_State, int] = defaultdict(int)
        for state, weight in states.items():
            if all(isinstance(formula, int) for formula in state.formulas):
                budget.spend(5)
                result = tuple(map(within_limit, cast(tuple[int, ...], state.formulas)))
                found[result] += Fraction(weight, state.total)
                continue
            for reached, ways in _after_next_throw(state, weights, budget):
                after[reached] += weight * ways
        states = after
    return Chances(found, any(one.unbounded for one in limits))


def _after_next_throw(
    state: _State, weights: Callable[[tuple[Variable, ...]], Mapping[Readings, int]], budget: Budget
) -> list[tuple[_State, int]]:
    name = next(next_needed(one, is_ready) for one in state.formulas if not isinstance(one, int)).name
    nodes = [node for formula in state.formulas for node in walk(formula)]
    on_throw = {node for node in nodes if isinstance(node, Variable) and node.name == name}
    known = {variable: value for variable, value in state.known if variable.name == name}
    others = tuple(one for one in state.known if one[0].name != name)
    variables = (*known, *sorted(filter(is_ready, on_throw - known.keys())))
    given, is_read_again = tuple(known.values()), not all(map(is_ready, on_throw))
    possible = [one for one in weights(variables).items() if one[0][: len(given)] == given]
    budget.spend(len(weights(variables)) // 4 + (len(possible) + 4) * len(nodes) // 3)
    total = state.total * sum(weight for _, weight in possible)
    reached = []
    for readings, weight in possible:
        values = dict(zip(variables, readings, strict=True))
        formulas = tuple([simplify(formula, values.get) for formula in state.formulas])
        reached.append(
            (_State(formulas, (*others, *values.items()) if is_read_again else others, total), weight)
        )
    return reached


def _bounds_of_throws(formulas: Sequence[Node], throws: Throws) -> list[Bounds]:
    found = []
    for name in {variable.name for formula in formulas for variable in variables_in(formula)}:
        with suppress(Refusal):
            found.append(bounds(throws(name)))
    return found


def _cutoff(formulas: Sequence[Node], limits: list[Bounds]) -> int:
    """A total past which exploding dice need not be told apart, since no comparison reaches so far."""
    numbers = max(sum(abs(node) for node in walk(formula) if isinstance(node, int)) for formula in formulas)
    finite = sum(max(one.high, -one.low) for one in limits if not one.unbounded)
    endless = max((one.high for one in limits if one.unbounded), default=0)
    return floor(max(endless + finite, min(numbers + finite, FARTHEST_TARGET)))
