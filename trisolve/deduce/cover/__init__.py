"""The `Reasoner` of a `Cover`."""

from trisolve.deduce.cover.grading import deducible, fit, grade
from trisolve.deduce.cover.hints import deductions, explain, hint, legal_moves
from trisolve.deduce.cover.lessons import techniques

__all__ = ["deducible", "deductions", "explain", "fit", "grade", "hint", "legal_moves", "techniques"]
