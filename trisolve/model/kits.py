"""What a game needs on a table, as plain data. The host lays it out at true scale on any paper."""

from collections.abc import Sequence
from typing import NamedTuple

from trisolve.model.scene import Figure


class Cutouts(NamedTuple):
    """Figures at the kit's scale, without their captions. One too large for a sheet is spread over several.

    With `cut`, a dashed line goes round each: round its cells, its first `Spot`, or else its bounds.
    """

    title: str
    figures: Sequence[Figure]
    note: str = ""
    cut: bool = True


class Chart(NamedTuple):
    """A table of words, such as a reference card. With no `rows`, it is a sheet of blank ones to write in."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]] = ()
    note: str = ""


class Kit(NamedTuple):
    parts: Sequence[Cutouts | Chart]
    edge: float = 18.0
    """The length of a cell's edge on paper, in mm."""
