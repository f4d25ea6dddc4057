"""The `Engine` of an `Assignment`: counts, sums, all different, connected groups and single loops."""

from trisolve.engine.assignment.solving import certify, count, fingerprint, solutions, solve

__all__ = ["certify", "count", "fingerprint", "solutions", "solve"]
