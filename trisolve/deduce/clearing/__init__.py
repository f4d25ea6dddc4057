"""The `Reasoner` of a `Clearing`."""

from trisolve.deduce.clearing.grading import fit, grade
from trisolve.deduce.clearing.hints import explain, hint
from trisolve.engine.clearing.solving import legal_moves

__all__ = ["explain", "fit", "grade", "hint", "legal_moves"]
