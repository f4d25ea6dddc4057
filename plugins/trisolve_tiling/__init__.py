"""Polyiamond tiling: cover an outline with the pieces given."""

from trisolve.plugin import hookimpl
from trisolve_tiling.tiling.kind import PolyiamondTiling
from trisolve_tiling.tiling.rules import Tiling

__all__ = ["PolyiamondTiling", "Tiling"]


@hookimpl
def trisolve_kinds() -> list[PolyiamondTiling]:
    return [PolyiamondTiling()]
