"""The sets that are made on demand, and pieces that may not turn."""

from hashlib import sha256

import pytest

from trisolve.geometry.boards import preset
from trisolve.geometry.grid import SYMMETRIES, moved
from trisolve.geometry.shapes import canonical, catalogue, find_piece, orientations, placements, polyiamonds


@pytest.mark.parametrize(("size", "number"), [(8, 66), (9, 160)])
def test_the_larger_sets_are_complete(size, number):
    pieces = polyiamonds(size)
    assert len(pieces) == len({canonical(piece.cells) for piece in pieces}) == number
    assert all(len(piece.cells) == size and find_piece(piece.name.upper()) == piece for piece in pieces)
    assert len(catalogue()) == 46


def test_the_ids_and_orientations_that_files_rely_on_never_change():
    pieces = [(piece.name, piece.cells) for piece in polyiamonds(8, 9)]
    assert sha256(repr(pieces).encode()).hexdigest()[:12] == "aed694ac764b"


@pytest.mark.parametrize(("flip", "turn", "ways"), [(True, True, 12), (False, True, 6), (True, False, 1)])
def test_placements_are_every_shift_of_every_allowed_orientation(flip, turn, ways):
    sphinx, board = find_piece("sphinx").cells, set(preset("hexagon:3")) - {(2, 4)}
    shifts = [(rows, cols) for rows in range(-9, 9) for cols in range(-15, 15) if (rows + cols) % 2 == 0]
    images = [moved(sphinx, symmetry).values() for symmetry in SYMMETRIES[:ways]]
    shifted = {
        tuple(sorted((r + rows, c + cols) for r, c in image)) for image in images for rows, cols in shifts
    }
    assert list(placements(sphinx, board, flip, turn)) == sorted(filter(board.issuperset, shifted))
    assert len(orientations(sphinx, flip, turn)) == ways
