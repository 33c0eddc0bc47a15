"""The formulas of a declared game. They are parsed into trees, and never reach `eval`."""

from rules.formulas.dependencies import in_dependency_order
from rules.formulas.formula import DiceFormula, Formula

__all__ = ["DiceFormula", "Formula", "in_dependency_order"]
