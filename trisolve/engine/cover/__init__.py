"""Exact cover, with counted and spare pieces, marks that must agree, and sums."""

from trisolve.engine.cover.fingerprint import fingerprint
from trisolve.engine.cover.grade import fit, grade
from trisolve.engine.cover.hints import explain, hint, legal_moves
from trisolve.engine.cover.solving import certify, count, solutions, solve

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
