"""Proposing tiling puzzles."""

from trisolve.plugin import Request, Rng
from trisolve_tiling.rules import Tiling


def propose(request: Request, rng: Rng) -> Tiling | None:
    return None
