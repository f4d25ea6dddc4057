"""The `Reasoner` of a `Cover`."""

from trisolve.deduce.cover.grading import fit, grade
from trisolve.deduce.cover.hints import explain, hint, legal_moves

__all__ = ["explain", "fit", "grade", "hint", "legal_moves"]
