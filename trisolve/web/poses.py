"""Poses: the ways that a piece can lie, which the script slides to any place on the board.

The script's move is `[piece, pose, rows, columns]`: two indexes, and how far the pose is shifted.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from trisolve.geometry.grid import Cell, Point, Symmetry, is_up

Numbers = list[int]
_MIRROR = Symmetry(0, mirror=True)


class HomePose(NamedTuple):
    """Sorted cells that start at (0, 0) or (0, 1), and the values that they put on their corners."""

    cells: tuple[Cell, ...]
    corners: tuple[tuple[Point, str], ...] = ()

    @classmethod
    def of(cls, cells: Iterable[Cell], corners: Iterable[tuple[Point, object]] = ()) -> "HomePose":
        cells = sorted(cells)
        rows, cols = shift_of(cells)
        return cls(
            tuple((row - rows, col - cols) for row, col in cells),
            tuple(sorted(((row - rows, col - cols), str(value)) for (row, col), value in corners)),
        )

    def orbit(self, symmetries: Sequence[Symmetry]) -> dict["HomePose", Symmetry]:
        """Each different image, in the order of turning, with the first symmetry that gives it."""
        images: dict[HomePose, Symmetry] = {}
        for symmetry in symmetries:
            images.setdefault(_image(self, symmetry), symmetry)
        return images


@lru_cache(maxsize=16_384)  # a site's puzzles share their pieces
def _image(pose: HomePose, symmetry: Symmetry) -> HomePose:
    corners = [(symmetry.point(point), value) for point, value in pose.corners]
    return HomePose.of(map(symmetry.cell, pose.cells), corners)


def shift_of(cells: Sequence[Cell]) -> tuple[int, int]:
    """How far sorted cells lie from their pose."""
    row, col = cells[0]
    return row, col if is_up(cells[0]) else col - 1


def pose_data(pose: HomePose, symmetry: Symmetry, siblings: Sequence[HomePose] = ()) -> dict[str, Any]:
    """A pose whose art is drawn under the symmetry. Flipping it gives one of the `siblings`."""
    data: dict[str, Any] = {"cells": pose.cells, "turns": symmetry.turns, "mirror": symmetry.mirror}
    if siblings and (flipped := _image(pose, _MIRROR)) in siblings:
        data["flipped"] = siblings.index(flipped)
    if pose.corners:
        data["corners"] = [[*point, value] for point, value in pose.corners]
    return data


def key_of(pair: Sequence[int]) -> str:
    """A cell, a point, a shift or a move as the script writes it."""
    return ",".join(map(str, pair))


def keys_of(pairs: Iterable[Sequence[int]]) -> list[str]:
    return list(map(key_of, pairs))
