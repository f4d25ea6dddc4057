"""How the generator is told whether it is getting warmer."""

from typing import NamedTuple

from trisolve.model.problems import Moves


class Fit(NamedTuple):
    """`distance` is 0 for a candidate that is at the level and, where that is promised, unique.

    It grows by about 1 for each level that the candidate is off. `work` is what finding out cost,
    counted in steps of the search and scaled to be roughly milliseconds.
    """

    distance: float
    solution: Moves = ()
    work: float = 1.0
