from collections import Counter

import pytest

from trisolve.base.rng import Rng
from trisolve.geometry.boards import preset, read_drawing
from trisolve.geometry.edges import edges, edges_at, ends, random_loop, random_region, touching
from trisolve.geometry.grid import corners, outlines


@pytest.mark.parametrize("cell", [(0, 0), (0, 1)])
def test_a_cells_edges_join_its_corners(cell):
    assert Counter(point for edge in edges(cell) for point in ends(edge)) == dict.fromkeys(corners(cell), 2)
    assert all(edge in edges_at(point) for edge in edges(cell) for point in ends(edge))
    assert len(touching(cell)) == 12


@pytest.mark.parametrize(
    "board", [preset("hexagon:3"), preset("triangle:1"), read_drawing(".....\n.. ..\n.....")]
)
def test_a_random_loop_is_one_loop_that_never_touches_itself(board):
    for seed in range(20):
        assert len(outlines(random_region(board, Rng(seed)))) == 1
        assert set(
            Counter(point for edge in random_loop(board, Rng(seed)) for point in ends(edge)).values()
        ) == {2}
