"""The pencil techniques for an exact cover. They know only numbers and bitsets: no geometry, and no words.

option     one way to place one piece
need       what some option has still to meet: an open cell, or a supply that must be drawn on
fragment   cells that are known to share a piece
pocket     open cells that are walled off from the rest
"""

from trisolve.deduce.ladder.climbing import climb, pruned, steps_of
from trisolve.deduce.ladder.dead_ends import Refutation, refutation
from trisolve.deduce.ladder.incidence import CoverPosition, Incidence, Supply
from trisolve.deduce.ladder.notes import Inference, Notes

__all__ = [
    "CoverPosition",
    "Incidence",
    "Inference",
    "Notes",
    "Refutation",
    "Supply",
    "climb",
    "pruned",
    "refutation",
    "steps_of",
]
