import re
from dataclasses import replace

import pytest

import trisolve
from deduce.cover.graded_covers import (
    all_solutions,
    hex_cover,
    loose_tiling,
    random_tiling,
    ruled_tiling,
    sums,
    tiling,
)
from trisolve.base.deadline import Deadline
from trisolve.base.errors import Unsolvable
from trisolve.deduce import cover
from trisolve.plugin import LEVELS, Linear, Move, Rng, find_piece, polyiamonds, preset

SAMPLES = {
    **{f"hex {level}": lambda level=level: hex_cover(level) for level in LEVELS[:4]},
    **{f"tiling {seed}": lambda seed=seed: random_tiling(seed, 4) for seed in range(6)},
    **{f"sums {seed}": lambda seed=seed: sums(seed) for seed in range(3)},
    **{f"lettered {seed}": lambda seed=seed: random_tiling(seed, 5, letters=2) for seed in range(3)},
    **{f"loose {seed}": lambda seed=seed: loose_tiling(seed) for seed in range(6)},
    "ruled": lambda: ruled_tiling(1),
    "raw": lambda: sums(1, side=2, raw=True),
    "symmetric": lambda: tiling(preset("hexagon:1"), [*polyiamonds(1), find_piece("C5")]),
    "diamonds": lambda: tiling(preset("hexagon:2"), polyiamonds(2) * 12),
}


def hint(problem, moves=()):
    return cover.hint(problem, tuple(moves), Deadline())


@pytest.mark.parametrize("name", SAMPLES)
def test_hints_win_from_any_part_of_any_solution(name):
    problem, rng = SAMPLES[name](), Rng(name)
    solutions = all_solutions(problem)
    for start in ([], rng.sample(sorted(rng.choice(solutions)), 2)):
        moves = list(start)
        while (given := hint(problem, moves)).move:
            assert given.move in cover.legal_moves(problem, tuple(moves))
            assert len(given.reason) <= 320 and given.reason.count(".") in (1, 2)
            moves.append(given.move)
        assert given.mistake is None
        assert set(moves) in solutions
    assert {step.move for step in cover.explain(problem, Deadline())} in solutions


@pytest.mark.parametrize("name", SAMPLES)
def test_the_first_mistake_of_random_play_is_found(name):
    problem, rng = SAMPLES[name](), Rng(name)
    solutions = all_solutions(problem)
    for _ in range(3):
        moves = rng.sample(sorted(rng.choice(solutions)), rng.below(2))
        while legal := cover.legal_moves(problem, tuple(moves)):
            moves.append(rng.choice(legal))
        lost = (n for n in range(1, len(moves) + 1) if not any(s.issuperset(moves[:n]) for s in solutions))
        assert hint(problem, moves).mistake == next(lost, None)


def two_tiles():
    text = 'format = 1\nkind = "hex"\nplaced = ["1-2-3"]\ntray = ["1-1-2", "1-2-2", "2-2-2"]\nboard = "x.."'
    return trisolve.loads(text).problem


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([("1-1-2", 0)], "cell 1 of row 1, at [0, 0], is not empty"),
        ([("5-5-5", 1)], "'5-5-5' cannot lie like that at cell 2 of row 1"),
        ([("1-2-2", 1), ("1-2-2", 1)], "cell 2 of row 1, at [0, 1], is not empty"),
        ([("1-2-2", 1), ("2-1-2", 2)], "1-2-2 is used up"),
        ([("1-2-2", 1), ("1-1-2", 2)], "1-1-2 does not match what is next to cell 3 of row 1"),
        ([("1-2-2", 9)], "[0, 9] is not on the board"),
    ],
)
def test_an_illegal_move_is_a_mistake(moves, words):
    given = hint(two_tiles(), [Move(piece, ((0, col),)) for piece, col in moves])
    assert given.mistake == len(moves)
    assert words in given.reason


def test_a_losing_move_comes_before_a_later_illegal_one():
    problem = hex_cover("medium")
    (solution,) = all_solutions(problem)
    wrong = next(move for move in cover.legal_moves(problem, ()) if move not in solution)
    assert hint(problem, [wrong, Move("nonsense", ((9, 9),))]).mistake == 1


def test_a_hint_names_the_piece_and_the_place():
    problem = tiling({*preset("triangle:2"), (3, 1), (3, 2)}, [find_piece("T4"), find_piece("D2")])
    problem = replace(
        problem, placements=[p for p in problem.placements if p.uses == "T4" or (3, 1) in p.move.cells]
    )
    assert hint(problem).reason.endswith("the diamond covers cells 1 and 2 of row 3.")


def test_a_move_against_a_letter_is_told_so():
    problem = random_tiling(1, 4, letters=1)
    ((cell, key),) = problem.letters.items()
    wrong = next(p.move for p in problem.placements if cell in p.move.cells and p.uses != key)
    given = hint(problem, [wrong])
    assert given.mistake == 1
    assert f"has the letter of {problem.names[key]}" in given.reason


def test_symmetry_is_given_as_the_reason():
    assert "By symmetry" in hint(SAMPLES["symmetric"]()).reason


def test_rules_are_named():
    problem = sums(1)
    first = hint(problem)
    assert re.search(r"the sum of line \d", first.reason)
    other = Move(str(int(first.move.piece) % 9 + 1), first.move.cells)
    assert "breaks the sum of line" in hint(problem, [other]).reason
    assert "the puzzle's own rule" in hint(sums(1, side=2, raw=True)).reason


def test_pieces_that_may_not_both_be_placed_are_not_both_legal():
    problem = SAMPLES["diamonds"]()
    one, other = problem.placements[0].move, problem.placements[-1].move
    problem = replace(problem, linear=[Linear({one: 3, other: 3}, 0, 5)])
    assert other in cover.legal_moves(problem, ())
    assert other not in cover.legal_moves(problem, (one,))


def test_an_unsolvable_puzzle_has_no_hint_and_no_mistake():
    kids = hex_cover("kids")
    right, other = sorted(all_solutions(kids)[0])[:2]
    problem = replace(kids, linear=[Linear({right: 1}, 0, 0)])
    for moves in ([], [other], [right]):
        with pytest.raises(Unsolvable):
            hint(problem, moves)
    with pytest.raises(Unsolvable):
        cover.explain(problem, Deadline())


def test_reasons_work_on_paper_which_has_no_coordinates():
    reasons = [
        step.reason for seed in range(12) for step in cover.explain(random_tiling(seed, 5), Deadline())
    ]
    assert all(re.search(r"cells? \d.* of row \d", reason) for reason in reasons)
    assert not [reason for reason in reasons if re.search(r"\[\d+, \d+\]", reason)]
