from collections import Counter

import pytest

import trisolve
from trisolve import BadInput, GaveUp
from trisolve.plugin import LEVELS, parts, preset
from trisolve_tiling.tiling.figures import figures
from trisolve_tiling.tiling.outlines import is_compact


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_is_unique_and_honest(level):
    puzzle = trisolve.generate("tiling", level, seed=1)
    assert trisolve.count(puzzle).distinct == 1
    assert trisolve.grade(puzzle).difficulty == level
    assert is_compact(puzzle.data.cells) or puzzle.data.cells in figures()


def test_a_seed_repeats():
    first, again = (trisolve.generate("tiling", "easy", seed=7).to_toml() for _ in range(2))
    assert first == again


def test_outlines_are_never_spidery():
    assert is_compact(preset("hexagon:2"))
    assert not is_compact(preset("parallelogram:1x9"))
    assert not is_compact(preset("hexagon:3").keys() - {(2, 6)})
    assert all(len(parts(shape)) == 1 for shape in figures())


def test_the_users_own_board():
    puzzle = trisolve.generate("tiling", "medium", seed=1, board="triangle:5")
    assert puzzle.data.board == preset("triangle:5")


def test_a_board_too_large_for_the_level_gets_pieces_in_place():
    options = {"pieces": "hexiamonds"}
    puzzle = trisolve.generate("tiling", "easy", seed=1, board="parallelogram:6x6", options=options)
    assert puzzle.data.board.keys() == preset("parallelogram:6x6").keys()
    assert len(set(puzzle.data.board.values()) - {"."}) + len(puzzle.data.pieces) == 12
    assert trisolve.grade(puzzle).difficulty == "easy"


def test_the_users_own_pieces():
    puzzle = trisolve.generate("tiling", "easy", seed=2, options={"pieces": "pentiamonds, Sphinx,sphinx"})
    assert Counter(piece.name for piece in puzzle.data.pieces) <= Counter(
        ["C5", "I5", "L5", "P5", "P6", "P6"]
    )


def test_one_sided_pieces_keep_their_hands_in_the_file():
    options = {"pieces": "one-sided-hexiamonds", "flip": False}
    puzzles = [trisolve.generate("tiling", "easy", seed=seed, options=options) for seed in range(3)]
    assert any("-mirrored" in puzzle.to_toml() for puzzle in puzzles)
    assert all(trisolve.count(trisolve.loads(puzzle.to_toml())).distinct == 1 for puzzle in puzzles)


@pytest.mark.parametrize(
    ("request_", "advice"),
    [
        ({"board": "hexagon:1"}, "another level"),
        ({"board": "hexagon:20"}, "a smaller board"),
        ({"board": "triangle:5", "options": {"pieces": "hexiamonds"}}, "other pieces"),
        ({"board": "triangle:4", "options": {"pieces": ",".join(["D2"] * 8)}}, "other pieces"),
        ({"options": {"pieces": "tetriamonds"}}, "more pieces"),
    ],
)
def test_pitfall_a_level_out_of_reach_ends_with_advice(request_, advice):
    with pytest.raises(GaveUp, match=advice):
        trisolve.generate("tiling", "expert", seed=1, **request_)


def test_a_misspelt_set():
    with pytest.raises(BadInput, match="did you mean 'hexiamonds'"):
        trisolve.generate("tiling", options={"pieces": "hexamonds"})


def test_a_board_a_little_too_large_for_the_level_gets_pieces_in_place():
    puzzle = trisolve.generate("tiling", "hard", seed=1, board="hexagon:3")
    assert len(puzzle.data.cells) < len(puzzle.data.board) == 54
    assert trisolve.grade(puzzle).difficulty == "hard"
