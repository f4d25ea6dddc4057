"""The `Engine` of a `Clearing`: placements in time, with lines that clear."""

from trisolve.engine.clearing.orientation import fingerprint
from trisolve.engine.clearing.solving import certify, count, solutions, solve

__all__ = ["certify", "count", "fingerprint", "solutions", "solve"]
