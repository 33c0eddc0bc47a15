"""The order in which to work out formulas that name one another."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from rules.core.refusal import Refusal
from rules.formulas.formula import Formula


def in_dependency_order(formulas: Mapping[str, Formula]) -> list[str]:
    """Each name comes after those that its formula uses. A cycle is refused, with its first `name`."""
    uses = {name: [one for one in formula.names if one in formulas] for name, formula in formulas.items()}
    try:
        return list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
        message = "'{name}' is worked out from itself: {cycle}."
        raise Refusal("formula_cycle", message, name=cycle[0], cycle=" → ".join(cycle)) from None
