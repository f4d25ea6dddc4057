from itertools import pairwise
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trisolve.base.rng import Rng
from trisolve.geometry.boards import preset, read_drawing, write_drawing
from trisolve.geometry.grid import (
    SYMMETRIES,
    around,
    centre,
    corners,
    is_up,
    locate,
    neighbours,
    outlines,
    parts,
    position,
    self_symmetries,
    shape_of,
    strips_of,
)
from trisolve.geometry.shapes import canonical, orientations, placements, polyiamonds

cells = st.tuples(st.integers(-4, 4), st.integers(-6, 6))


@given(cells, st.sampled_from(SYMMETRIES))
def test_a_symmetry_moves_a_cell_with_its_corners_and_neighbours(cell, symmetry):
    image = symmetry.cell(cell)
    assert set(corners(image)) == set(map(symmetry.point, corners(cell)))
    assert set(neighbours(image)) == set(map(symmetry.cell, neighbours(cell)))


@given(cells)
def test_corners_are_a_unit_triangle_and_six_cells_meet_at_each(cell):
    for before, point in zip(corners(cell), corners(cell)[1:] + corners(cell)[:1], strict=True):
        assert dist(position(before), position(point)) == pytest.approx(1)
        assert dist(position(point), centre(cell)) == pytest.approx(3**-0.5)
        assert sum(point in corners(other) for other in set(around(point))) == 6


@given(st.sets(cells, min_size=1, max_size=40))
def test_outlines_trace_each_border_edge_once(region):
    border = sum(other not in region for cell in region for other in neighbours(cell))
    assert sum(map(len, outlines(region))) == border
    assert len(outlines(region)) >= len(parts(region))


@given(st.sets(st.tuples(st.integers(0, 3), st.integers(0, 9)), min_size=1))
def test_a_drawing_round_trips(region):
    board = dict.fromkeys(shape_of(region), ".")
    assert read_drawing(write_drawing(board), first_up=is_up(min(board))) == board


def test_the_catalogue_holds_every_polyiamond_once():
    grown = {canonical([(0, 0)])}
    for size, expected in enumerate((1, 1, 1, 3, 4, 12, 24), 1):
        assert len(polyiamonds(size)) == expected
        assert {canonical(piece.cells) for piece in polyiamonds(size)} == grown
        grown = {canonical([*s, n]) for s in grown for cell in s for n in neighbours(cell) if n not in s}


def test_the_hexiamonds_lie_in_94_ways():
    assert sum(len(orientations(piece.cells)) for piece in polyiamonds(6)) == 94


def test_a_diamond_lies_across_each_inner_edge():
    assert len(placements(polyiamonds(2)[0].cells, preset("hexagon:2"))) == (24 * 3 - 12) // 2


@pytest.mark.parametrize(
    ("name", "size", "lines", "symmetries"),
    [
        ("side-a", 36, 18, 6),
        ("side-b", 100, 30, 6),
        ("Side-B-Hex", 150, 30, 12),
        ("parallelogram:2x6", 24, 16, 2),
        ("hexagon : 1", 6, 6, 12),
    ],
)
def test_presets(name, size, lines, symmetries):
    board = preset(name)
    assert (len(board), len(strips_of(board)), len(self_symmetries(board))) == (size, lines, symmetries)
    assert is_up(min(board))


@pytest.mark.parametrize("name", ["triangle:4", "hexagon:2", "parallelogram:3x2"])
def test_a_strip_runs_from_neighbour_to_neighbour_and_ends_outside_the_board(name):
    board = preset(name)
    for strip in strips_of(board):
        assert all(after in neighbours(before) for before, after in pairwise(strip.cells))
        left, right = strip.ends(0)
        assert left[0] < right[0]
        assert dist(left, right) == pytest.approx(len(strip.cells) / 2)


def test_coordinates_start_at_the_top_row_and_column_0_or_1():
    assert list(read_drawing(" .\n...")) == [(0, 2), (1, 1), (1, 2), (1, 3)]
    assert list(read_drawing("...\n .", first_up=False)) == [(0, 1), (0, 2), (0, 3), (1, 2)]


def test_cells_are_located_in_words():
    board = preset("triangle:3")
    assert [locate(cell, board) for cell in ((0, 2), (1, 2), (2, 4))] == [
        "cell 1 of row 1",
        "cell 2 of row 2",
        "cell 5 of row 3",
    ]


def test_random_choices_follow_from_the_key():
    assert (
        Rng("a", 1).shuffled(range(20)) == Rng("a", 1).shuffled(range(20)) != Rng("a", 2).shuffled(range(20))
    )
    rng = Rng(0)
    assert {rng.between(2, 4) for _ in range(50)} == {2, 3, 4}
