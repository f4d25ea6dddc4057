"""One puzzle of clues, and where its clues stand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal

from trisolve.geometry.grid import Cell, strips_of
from trisolve.geometry.sites import Site, SiteType, sites_of

CluePlace = Site  # where a clue stands: a site of any type, or a Strip
PlaceType = SiteType | Literal["strips"]

STRIPS: Final = "strips"


@dataclass(frozen=True)
class CluePuzzle:
    """What the page shows: the number at each place that has a clue, and the values that are given."""

    cells: tuple[Cell, ...]
    clues: Mapping[CluePlace, int] = field(default_factory=dict)
    givens: Mapping[Site, str] = field(default_factory=dict)
    holes: tuple[Cell, ...] = ()


def places_of(on: PlaceType, board: Sequence[Cell]) -> Sequence[CluePlace]:
    return strips_of(board) if on == STRIPS else sites_of(on, board)
