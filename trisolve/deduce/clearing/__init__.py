"""The `Reasoner` of a `Clearing`."""

from trisolve.deduce.clearing.fitting import deducible, fit
from trisolve.deduce.clearing.grading import grade
from trisolve.deduce.clearing.hints import explain, hint
from trisolve.deduce.clearing.steps import deductions, techniques
from trisolve.engine.clearing.solving import legal_moves

__all__ = ["deducible", "deductions", "explain", "fit", "grade", "hint", "legal_moves", "techniques"]
