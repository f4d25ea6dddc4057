import os
import subprocess
import sys

import pytest

import trisolve
from trisolve.api.candidates import make
from trisolve.base.deadline import Deadline
from trisolve.plugin import LEVELS, GaveUp, Request, Rng, around, canonical, parts, preset
from trisolve_triominos import Hex, HexCompletion
from trisolve_triominos.hex.boards import random_board
from trisolve_triominos.tiles import DECKS, hexagons

EMPTY_CELLS = dict(
    zip(LEVELS, (range(2, 9), range(8, 16), range(12, 21), range(18, 27), range(22, 99)), strict=True)
)


def assert_keeps_its_promises(puzzle, level):
    grade = trisolve.grade(trisolve.loads(puzzle.to_toml()))
    assert (grade.difficulty, grade.unique) == (level, True)
    assert trisolve.count(puzzle, engine="search").solutions == 1
    assert puzzle.data.blanks
    assert puzzle.data.placed
    assert all(step.cases <= 4 and step.technique != "trial" for step in trisolve.deductions(puzzle))
    in_hexagons = {cell for centre in hexagons(puzzle.data.cells) for cell in around(centre)}
    assert in_hexagons.issuperset(puzzle.data.empty)


@pytest.mark.parametrize(
    ("deck", "level"), [*(("auto", level) for level in LEVELS), *zip(DECKS, LEVELS, strict=True)]
)
def test_pitfall_a_generated_puzzle_is_unique_and_at_its_level(deck, level):
    puzzle = trisolve.generate("hex", level, seed=1, options={"deck": deck})
    assert puzzle.data.deck == (deck if deck != "auto" else "junior" if level == "kids" else "standard")
    assert deck != "auto" or len(puzzle.data.empty) in EMPTY_CELLS[level]
    assert_keeps_its_promises(puzzle, level)


@pytest.mark.parametrize(
    ("board", "level"), [("triangle:4", "kids"), ("triangle:4", "medium"), ("hexagon:1", "easy")]
)
def test_the_users_own_board_is_used(board, level):
    puzzle = trisolve.generate("hex", level, seed=1, board=board)
    assert puzzle.data.cells == sorted(preset(board))
    assert_keeps_its_promises(puzzle, level)


def test_holes_in_the_users_board_stay_holes():
    puzzle = trisolve.generate("hex", "easy", seed=1, board=".....#.\n.......")
    assert puzzle.data.holes == ((0, 5),)
    assert_keeps_its_promises(puzzle, "easy")


@pytest.mark.parametrize(
    ("board", "advice"),
    [("triangle:2", "no hexagon"), ("side-b", "deck=deluxe"), ("hexagon:2", "deck=mirrored")],
)
def test_pitfall_an_impossible_request_ends_with_advice(board, advice):
    with pytest.raises(GaveUp, match=advice):
        trisolve.generate("hex", "medium", seed=1, board=board)


@pytest.mark.parametrize("level", ["kids", "hard"])
def test_a_variant_that_rebuilds_its_candidates_still_generates(level):
    class Rebuilt(HexCompletion):
        name = "rebuilt"

        def propose(self, request, rng):
            draft = super().propose(request, rng)
            return draft and Hex(draft.deck, draft.empty, draft.placed, draft.listed)

    data = make(Rebuilt(), Request(level, None, {"deck": "auto"}), 1, Deadline())
    assert trisolve.grade(trisolve.Puzzle(Rebuilt(), data)).difficulty == level


def test_boards_are_varied_unions_of_hexagons():
    rng = Rng(1)
    boards = {canonical(random_board(range(18, 27), rng)) for _ in range(60)}
    assert len(boards) >= 15
    for board in boards:
        assert len(parts(board)) == 1
        assert {cell for centre in hexagons(board) for cell in around(centre)} == set(board)


@pytest.mark.parametrize("level", ["kids", "easy"])
def test_the_small_levels_do_not_run_out(level):
    assert len({trisolve.fingerprint(trisolve.generate("hex", level, seed=seed)) for seed in range(15)}) == 15


def test_pitfall_the_hash_seed_changes_nothing():
    code = "from trisolve import *; p = generate('hex', seed=5); print(p.to_toml(), fingerprint(p), grade(p))"
    outputs = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
