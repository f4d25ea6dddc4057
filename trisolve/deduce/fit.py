"""How far a candidate is from the puzzle that was asked for."""

from typing import NamedTuple

from trisolve.model.moves import Moves


class Fit(NamedTuple):
    """`distance` is 0 for a candidate that is at the level and, where that is promised, unique.

    It grows by about 1 for each level that the candidate is off. `work` is what finding out cost, in the
    unit of `Budget`. `cause` says why it is not 0, as in "too easy" or "several solutions".
    """

    distance: float
    solution: Moves = ()
    work: float = 1.0
    cause: str = ""
