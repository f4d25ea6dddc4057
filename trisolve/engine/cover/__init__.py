"""The `Engine` of a `Cover`: exact cover, with counted and spare pieces, marks that must agree, and sums."""

from trisolve.engine.cover.fingerprint import fingerprint
from trisolve.engine.cover.solving import certify, count, solutions, solve

__all__ = ["certify", "count", "fingerprint", "solutions", "solve"]
