from collections import Counter
from dataclasses import replace

import pytest

import trisolve
from trisolve import LEVELS
from trisolve.api.solving import deductions
from trisolve_tripuzzle.zen.rules import replay

CARDS = {"kids": (1, 2), "easy": (3,), "medium": (4,), "hard": (5, 6), "expert": (7, 8, 9)}


@pytest.mark.parametrize(
    ("level", "seed"), [*((level, n) for level in LEVELS[:4] for n in range(3)), ("expert", 1)]
)
def test_a_puzzle_meets_its_row_of_the_table_of_levels(level, seed):
    puzzle = replace(trisolve.generate("zen", level, seed=seed), generated={})
    zen, steps = puzzle.data, deductions(puzzle)
    widest, wide = max(step.cases for step in steps), sum(step.cases > 1 for step in steps)
    what_ifs = sum(step.technique == "what if" for step in steps)
    assert len(zen.deck) == len(zen.clears)
    assert len(zen.deck) in CARDS[level]
    assert trisolve.grade(puzzle).difficulty == level
    assert trisolve.count(puzzle).solutions == 1
    assert all(step.technique != "trial" for step in steps)
    assert {
        "kids": widest == 1,
        "easy": widest <= 2,
        "medium": widest in (3, 4) and wide < 4,
        "hard": widest in (3, 4) and 4 <= wide < 8,
        "expert": widest <= 4 and (what_ifs or wide >= 8),
    }[level]
    assert what_ifs <= (3 if level == "expert" else 0)

    turns = replay(zen, trisolve.solve(puzzle).moves)[0]
    laid = Counter(cell for turn in turns for cell in turn.move.cells)
    refilled = [cell for cell, times in laid.items() if times > 1 or cell in zen.start.tiles]
    assert max(laid.values()) <= 2
    if level in ("kids", "easy"):
        assert not refilled
        assert set(zen.numbers.values()) == {move for move, lines in enumerate(zen.clears, 1) if lines}
    if level in ("hard", "expert"):
        assert refilled
        assert max(zen.clears) > 1


@pytest.mark.parametrize(
    ("level", "board", "cells"),
    [("kids", "parallelogram:2x2", 8), ("medium", "side-a", 36), ("medium", "side-b-hex", 150)],
)
def test_the_users_board_and_options_are_kept(level, board, cells):
    puzzle = trisolve.generate("zen", level, seed=1, board=board, options={"flip": "no"})
    assert (len(puzzle.data.start.cells), puzzle.data.flip) == (cells, False)
    assert trisolve.count(puzzle).solutions == 1


def test_a_board_with_room_for_the_levels_cards_gets_them_all():
    decks = [trisolve.generate("zen", "medium", seed=seed, board="side-a").data.deck for seed in range(4)]
    assert [len(deck) for deck in decks] == [4] * 4


def test_boards_vary():
    boards = {trisolve.generate("zen", "easy", seed=seed).data.start.cells for seed in range(8)}
    assert len(boards) >= 4
