"""The `Form` of a `Clearing`: placements in time, with lines that clear."""

from trisolve.engine.clearing.answers import certify, count, legal_moves, solutions, solve
from trisolve.engine.clearing.grading import fingerprint, fit, grade
from trisolve.engine.clearing.hints import explain, hint

__all__ = [
    "certify",
    "count",
    "explain",
    "fingerprint",
    "fit",
    "grade",
    "hint",
    "legal_moves",
    "solutions",
    "solve",
]
