"""The `Reasoner` of an `Assignment`: each named rule has its own techniques and words."""

from trisolve.deduce.assignment.grading import deducible, fit, grade
from trisolve.deduce.assignment.hints import deductions, explain, hint, legal_moves
from trisolve.deduce.assignment.lessons import techniques

__all__ = ["deducible", "deductions", "explain", "fit", "grade", "hint", "legal_moves", "techniques"]
