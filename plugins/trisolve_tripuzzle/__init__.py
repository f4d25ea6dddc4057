"""Tri Puzzle: pieces leave tiles, and full lines clear."""

from trisolve.plugin import hookimpl
from trisolve_tripuzzle.zen import ZenMosaic
from trisolve_tripuzzle.zen_rules import Zen

__all__ = ["Zen", "ZenMosaic"]


@hookimpl
def trisolve_kinds() -> list[ZenMosaic]:
    return [ZenMosaic()]
