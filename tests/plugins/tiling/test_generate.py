from collections import Counter
from dataclasses import replace

import pytest

import trisolve
from trisolve import BadInput, GaveUp
from trisolve.api.candidates import make
from trisolve.base.deadline import Deadline
from trisolve.plugin import LEVELS, Request, Rng, canonical, parts, preset
from trisolve_tiling import PolyiamondTiling, Tiling
from trisolve_tiling.tiling.outlines import figures, is_compact

OPTIONS = {"pieces": "", "flip": True, "clues": True}
PIECES = dict(zip(LEVELS, (range(2, 5), range(4, 7), range(6, 9), range(8, 13), range(12, 13)), strict=True))


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_is_unique_and_falls_to_a_pencil(level):
    puzzle = trisolve.loads(trisolve.generate("tiling", level, seed=1).to_toml())
    assert trisolve.count(puzzle).solutions == 1
    assert trisolve.grade(puzzle).difficulty == level
    assert len(puzzle.data.letters) <= len(puzzle.data.pieces) in PIECES[level]
    steps = trisolve.deductions(puzzle)
    techniques = Counter(step.technique for step in steps)
    assert max(step.cases for step in steps) <= 4
    assert not techniques["trial"]
    assert techniques["what if"] in ((1, 2, 3) if level == "expert" else (0,))


@pytest.mark.parametrize("level", LEVELS)
def test_without_clues_there_are_no_letters(level):
    puzzle = trisolve.generate("tiling", level, seed=1, options={"clues": False})
    assert not puzzle.data.letters
    assert trisolve.count(puzzle).distinct == 1
    assert trisolve.grade(puzzle).difficulty == level


@pytest.mark.parametrize("level", LEVELS[:4])
def test_outlines_are_compact_and_varied(level):
    drafts = [PolyiamondTiling().propose(Request(level, None, OPTIONS), Rng(seed)) for seed in range(30)]
    assert all(is_compact(draft.cells) or draft.cells in figures() for draft in drafts)
    assert len({canonical(draft.cells) for draft in drafts}) >= 22
    assert min(len(draft.pieces) for draft in drafts) == PIECES[level][0]
    assert all(
        sorted(cell for cells in draft.packing for cell in cells) == list(draft.cells) for draft in drafts
    )


def test_propose_keeps_no_state():
    kind, rng = PolyiamondTiling(), Rng(1)
    sizes = [len(kind.propose(Request(level, None, OPTIONS), rng).pieces) for level in ("kids", "expert")]
    assert sizes[0] <= 4
    assert sizes[1] == 12


class Renamed(PolyiamondTiling):
    name = "renamed"


class OwnReader(Renamed):
    def read(self, table):
        return Tiling(table.board(), super().read(table).pieces)


class OwnProposer(Renamed):
    def propose(self, request, rng):
        draft = super().propose(request, rng)
        return replace(draft, board={(row + 2, col): mark for (row, col), mark in draft.board.items()})


class AwareReader(Renamed):
    keeps_clues = True

    def read(self, table):
        return super().read(table)


@pytest.mark.parametrize(
    ("kind", "options", "lettered"),
    [
        (Renamed, OPTIONS, True),
        (Renamed, {"pieces": "", "flip": True}, False),
        (OwnReader, OPTIONS, False),
        (OwnProposer, OPTIONS, False),
        (AwareReader, OPTIONS, True),
    ],
)
def test_a_variant_gets_letters_only_if_it_keeps_them(kind, options, lettered):
    data = make(kind(), Request("medium", None, options), 1, Deadline())
    assert bool(data.letters) == lettered
    assert trisolve.grade(trisolve.Puzzle(kind(), data)).difficulty == "medium"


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
    puzzle = trisolve.generate("tiling", "kids", seed=1, board="parallelogram:6x6", options=options)
    assert puzzle.data.board.keys() == preset("parallelogram:6x6").keys()
    assert (
        len(set(puzzle.data.board.values()) - {"."}) + len(puzzle.data.pieces) == 12 > len(puzzle.data.pieces)
    )
    assert trisolve.grade(puzzle).difficulty == "kids"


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


def test_a_board_too_small_for_pencil_steps_has_puzzles_without_clues():
    with pytest.raises(GaveUp, match="clues=false"):
        trisolve.generate("tiling", "medium", seed=1, board="triangle:3")
    puzzle = trisolve.generate("tiling", "medium", seed=1, board="triangle:3", options={"clues": False})
    assert trisolve.grade(puzzle).difficulty == "medium"


def test_a_misspelt_set():
    with pytest.raises(BadInput, match="did you mean 'hexiamonds'"):
        trisolve.generate("tiling", options={"pieces": "hexamonds"})


def test_a_board_a_little_too_large_for_the_level_gets_more_letters():
    puzzle = trisolve.generate("tiling", "easy", seed=1, board="hexagon:3")
    assert puzzle.data.board == preset("hexagon:3")
    assert trisolve.grade(puzzle).difficulty == "easy"
